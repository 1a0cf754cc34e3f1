package archive

import (
	"context"
	"errors"
	"net/http"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	backupv1 "example.com/backup-operator/api/v1"
)

const finalizer = "backup.example.com/archive"

type Store interface {
	DeleteArchive(ctx context.Context, name string) error
}

type Remote struct{}

func (Remote) DeleteArchive(ctx context.Context, name string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodDelete, "https://archive.example.com/"+name, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

type Reconciler struct {
	client.Client
	Store Store
}

func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	b := ctrl.NewControllerManagedBy(mgr).
		Named("archive").
		For(&backupv1.Backup{}).
		Owns(&batchv1.Job{})
	b.Owns(&corev1.Service{})
	return b.Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var backup backupv1.Backup
	if err := r.Get(ctx, req.NamespacedName, &backup); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !backup.DeletionTimestamp.IsZero() {
		if err := r.Store.DeleteArchive(ctx, backup.Name); err != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(&backup, finalizer)
		return ctrl.Result{}, r.Update(ctx, &backup)
	}
	if controllerutil.AddFinalizer(&backup, finalizer) {
		return ctrl.Result{}, r.Update(ctx, &backup)
	}
	var key corev1.Secret
	if err := r.Get(ctx, client.ObjectKey{Namespace: backup.Namespace, Name: backup.Spec.CredentialsSecret}, &key); apierrors.IsNotFound(err) {
		return later()
	} else if err != nil {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	job := &batchv1.Job{}
	if err := r.Get(ctx, req.NamespacedName, job); apierrors.IsNotFound(err) {
		job.Namespace, job.Name = backup.Namespace, backup.Name
		if err := controllerutil.SetControllerReference(&backup, job, r.Scheme()); err != nil {
			return ctrl.Result{}, err
		}
		err = r.Create(ctx, job)
		if err != nil {
			return ctrl.Result{RequeueAfter: time.Minute}, err
		}
	} else if err != nil {
		return ctrl.Result{}, err
	}
	delay := 10 * time.Second
	if job.Status.Succeeded == 0 {
		return ctrl.Result{RequeueAfter: delay}, nil
	}
	backup.Status.Completed = true
	if err := r.Status().Update(ctx, &backup); err != nil {
		return ctrl.Result{}, errors.Join(errors.New("recording the archive"), err)
	}
	return ctrl.Result{}, nil
}

func later() (ctrl.Result, error) { return ctrl.Result{RequeueAfter: time.Minute}, nil }

// Purge is called by nothing.
func (r *Reconciler) Purge(ctx context.Context, job *batchv1.Job) error { return r.Delete(ctx, job) }

// Retired is made by nothing.
type Retired struct{ client.Client }

func (r *Retired) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&backupv1.Backup{}).Owns(&batchv1.Job{}).Complete(r)
}

func (r *Retired) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.Status().Update(ctx, &backupv1.Backup{})
}
