// Package skipped varies the work that a wait skips.
package skipped

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

// Announces has nothing left to do but to say that it is ready.
type Announces struct{ base }

func (r *Announces) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Announces) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, named(widget), &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/object: waits while the Secret is missing`
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Explains says why it is not ready, and still does not come back.
type Explains struct{ base }

func (r *Explains) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Explains) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Get(ctx, named(widget), &corev1.Secret{})
	if apierrors.IsNotFound(err) {
		meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse})
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/object`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue})
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Installed reads what came with the controller.
type Installed struct{ base }

func (r *Installed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Installed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, client.ObjectKey{Namespace: "system", Name: "defaults"}, &corev1.ConfigMap{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

// Copies keeps a second object of the kind that it waits for.
type Copies struct{ base }

func (r *Copies) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Copies) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var source corev1.ConfigMap
	if err := r.Get(ctx, named(widget), &source); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/object`
	}
	copied := &corev1.ConfigMap{ObjectMeta: like(widget)}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, copied, func() error {
		copied.Data = source.Data
		return nil
	})
	return ctrl.Result{}, err
}

// Scrubs has nothing to do for an object that is not there.
type Scrubs struct{ base }

func (r *Scrubs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Scrubs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, named(widget), &corev1.ConfigMap{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Update(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Spec.Ref}})
}

// Makes leaves the rest to a pass that nothing starts.
type Makes struct{ base }

func (r *Makes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Makes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &appsv1.Deployment{}); apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.Create(ctx, &appsv1.Deployment{ObjectMeta: like(widget)}) // want `awaitchange/object: waits for the Deployment that it has just made`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

// MakesAndSays gets one more pass from the status, which may come before the cache has the Deployment.
type MakesAndSays struct{ base }

func (r *MakesAndSays) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *MakesAndSays) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &appsv1.Deployment{}); apierrors.IsNotFound(err) {
		if err := r.Create(ctx, &appsv1.Deployment{ObjectMeta: like(widget)}); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Phase = api.Pending
		return ctrl.Result{}, r.Status().Update(ctx, widget) // want `awaitchange/onepass: .*one more pass`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

// Restarts acts only on a difference, which a new object does not have.
type Restarts struct{ base }

func (r *Restarts) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Restarts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var config corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &config); apierrors.IsNotFound(err) {
		return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{ObjectMeta: like(widget)})
	} else if err != nil || config.Data["image"] == widget.Spec.Image {
		return ctrl.Result{}, err
	}
	config.Data["image"] = widget.Spec.Image
	if err := r.Update(ctx, &config); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Delete(ctx, &corev1.Pod{ObjectMeta: like(widget)})
}

// Removes deletes its claim, and does not hear when that is gone.
type Removes struct{ base }

func (r *Removes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Removes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var claim corev1.PersistentVolumeClaim
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &claim); err == nil {
		return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, &claim)) // want `awaitchange/object: waits while the PersistentVolumeClaim still exists`
	} else if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// RemovesDeaf watches its Job for all but its end.
type RemovesDeaf struct{ base }

func (r *RemovesDeaf) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}, builder.WithPredicates(predicate.Funcs{DeleteFunc: func(event.DeleteEvent) bool { return false }})).
		Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *RemovesDeaf) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.Delete(ctx, &batchv1.Job{ObjectMeta: like(widget)}); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err // want `awaitchange/object: .*every watch on Jobs drops that change`
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

type RemovesOwned struct{ base }

func (r *RemovesOwned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *RemovesOwned) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.Delete(ctx, &batchv1.Job{ObjectMeta: like(widget)}); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Resizes changes the machine that it waits for, once that runs.
type Resizes struct{ base }

func (r *Resizes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Resizes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" {
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, 2)
}

// GivesUp records a state that it does not expect, and no later pass gets past that.
type GivesUp struct{ base }

func (r *GivesUp) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&batchv1.Job{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *GivesUp) Reconcile(ctx context.Context, job *batchv1.Job) (ctrl.Result, error) {
	if job.Status.CompletionTime != nil {
		return ctrl.Result{}, nil
	}
	machine, err := r.cloud.Describe(ctx, job.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if machine.State != "running" {
		job.Status.CompletionTime = job.CreationTimestamp.DeepCopy()
		return ctrl.Result{}, r.Status().Update(ctx, job)
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, machine.ID, 2)
}

// GoesOn does its other work without the certificate.
type GoesOn struct{ base }

func (r *GoesOn) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *GoesOn) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.publish(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

func (r *GoesOn) publish(ctx context.Context, widget *api.Widget) error {
	if err := r.Get(ctx, named(widget), &corev1.Secret{}); err != nil {
		return client.IgnoreNotFound(err) // want `awaitchange/step`
	}
	return client.IgnoreAlreadyExists(r.Create(ctx, &corev1.ConfigMap{ObjectMeta: like(widget)}))
}

// NoToken finds the Secret before its issuer has filled it in.
type NoToken struct{ base }

func (r *NoToken) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NoToken) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, named(widget), &secret); err != nil {
		return ctrl.Result{}, err
	}
	if len(secret.Data["token"]) == 0 {
		return ctrl.Result{}, nil // want `awaitchange/object: waits on the Secret's Data`
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

type NoPods struct{ base }

func (r *NoPods) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NoPods) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.MatchingLabels{"app": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if len(pods.Items) == 0 {
		return ctrl.Result{}, nil // want `awaitchange/empty: waits while it finds no Pods`
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

func named(widget *api.Widget) client.ObjectKey {
	return client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
}

func like(widget *api.Widget) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}
}

func (b *base) expose(ctx context.Context, widget *api.Widget) error {
	return client.IgnoreAlreadyExists(b.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}))
}
