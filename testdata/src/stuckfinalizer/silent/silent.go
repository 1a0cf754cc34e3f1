package silent

import (
	"context"
	"net/http"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Tolerates struct{ client.Client }

func (r *Tolerates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	if err := r.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Races deletes only what it has just found, so the next pass gets past a NotFound.
type Races struct{ client.Client }

func (r *Races) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	for i := range pods.Items {
		if err := r.Delete(ctx, &pods.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
	}
	var gadget api.Gadget
	err := r.Get(ctx, req.NamespacedName, &gadget)
	if err == nil {
		if err := r.Delete(ctx, &gadget); err != nil {
			return ctrl.Result{}, err
		}
	} else if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Starts makes the Job that it does not find.
type Starts struct{ client.Client }

func (r *Starts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var job batchv1.Job
	if err := r.Get(ctx, req.NamespacedName, &job); apierrors.IsNotFound(err) {
		return ctrl.Result{Requeue: true}, r.Create(ctx, &job)
	} else if err != nil || job.Status.Succeeded == 0 {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Credentials cannot clean up without its Secret, and would leak if it let go.
type Credentials struct{ client.Client }

func (r *Credentials) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var secret corev1.Secret
	if err := r.Get(ctx, req.NamespacedName, &secret); err != nil {
		return ctrl.Result{}, err
	}
	if _, err := http.PostForm(string(secret.Data["url"]), nil); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Owned reads its owner, which outlives it.
type Owned struct{ client.Client }

func (r *Owned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, owner := range widget.OwnerReferences {
		if err := r.Get(ctx, client.ObjectKey{Name: owner.Name}, new(api.Gadget)); err != nil {
			return ctrl.Result{}, err
		}
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Overridable needs the Gadget for its cleanup, and offers a way to do without both.
type Overridable struct{ client.Client }

func (r *Overridable) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Annotations["example.com/orphan"] != "true" {
		var gadget api.Gadget
		if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); err != nil {
			return ctrl.Result{}, err
		}
		if _, err := http.PostForm(gadget.Spec.Ref, nil); err != nil {
			return ctrl.Result{}, err
		}
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Consults asks its parent whether to act at all.
type Consults struct{ client.Client }

func (r *Consults) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, parent := new(api.Widget), new(api.Gadget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, parent); err != nil {
		return ctrl.Result{}, err
	}
	if parent.Spec.Paused || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

// Remembers forgets its names before it uses them, so the next pass has none to stumble on.
type Remembers struct {
	client.Client
	members map[string][]string
}

func (r *Remembers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	names := r.members[req.Name]
	delete(r.members, req.Name)
	for _, name := range names {
		if err := r.Get(ctx, client.ObjectKey{Name: name}, new(api.Gadget)); err != nil {
			return ctrl.Result{}, err
		}
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}
