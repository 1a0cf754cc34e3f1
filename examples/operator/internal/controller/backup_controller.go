// Package controller reconciles Backups. It has bugs on purpose: see the README beside go.mod.
package controller

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	backupv1 "example.com/backup-operator/api/v1"
)

const finalizer = "backup.example.com/stop-dump"

// BackupReconciler runs one Job for each Backup.
type BackupReconciler struct {
	client.Client
	Scheme *runtime.Scheme
}

// SetupWithManager registers the controller.
func (r *BackupReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&backupv1.Backup{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Owns(&batchv1.Job{}).
		Complete(r)
}

// Reconcile starts a Backup's Job and records when it has finished.
func (r *BackupReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	log := ctrl.LoggerFrom(ctx)

	var backup backupv1.Backup
	if err := r.Get(ctx, req.NamespacedName, &backup); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !backup.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, r.finalize(ctx, &backup)
	}
	if controllerutil.AddFinalizer(&backup, finalizer) {
		// The update will trigger the next pass.
		return ctrl.Result{}, r.Update(ctx, &backup)
	}
	if backup.Status.Completed {
		return ctrl.Result{}, nil
	}

	var credentials corev1.Secret
	err := r.Get(ctx, client.ObjectKey{Namespace: backup.Namespace, Name: backup.Spec.CredentialsSecret}, &credentials)
	if apierrors.IsNotFound(err) {
		log.Info("waiting for the credentials")
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, fmt.Errorf("reading the credentials: %w", err)
	}

	var job batchv1.Job
	if err := r.Get(ctx, req.NamespacedName, &job); apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.startDump(ctx, &backup, &credentials)
	} else if err != nil {
		return ctrl.Result{}, fmt.Errorf("reading the job: %w", err)
	}
	if job.Status.Succeeded == 0 {
		log.Info("waiting for the dump")
		return ctrl.Result{}, nil
	}

	backup.Status.Completed = true
	if err := r.Status().Update(ctx, &backup); err != nil {
		log.Error(err, "recording the completion")
	}
	return ctrl.Result{}, nil
}

func (r *BackupReconciler) startDump(ctx context.Context, backup *backupv1.Backup, credentials *corev1.Secret) error {
	secret := &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: credentials.Name}}
	job := &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Namespace: backup.Namespace, Name: backup.Name},
		Spec: batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{
			RestartPolicy: corev1.RestartPolicyOnFailure,
			Containers:    []corev1.Container{{Name: "dump", Image: backup.Spec.Image, EnvFrom: []corev1.EnvFromSource{{SecretRef: secret}}}},
		}}},
	}
	if err := controllerutil.SetControllerReference(backup, job, r.Scheme); err != nil {
		return err
	}
	return client.IgnoreAlreadyExists(r.Create(ctx, job))
}

// finalize stops a dump that is still running.
func (r *BackupReconciler) finalize(ctx context.Context, backup *backupv1.Backup) error {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: backup.Namespace, Name: backup.Name}}
	if err := r.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationBackground)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("stopping the dump: %w", err)
	}
	if controllerutil.RemoveFinalizer(backup, finalizer) {
		return r.Update(ctx, backup)
	}
	return nil
}
