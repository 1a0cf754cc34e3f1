// Package marked notes in the status that a child is made, and takes the note back when it misses that child.
package marked

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func service(c client.Client, widget *api.Widget) (*corev1.Service, error) {
	made := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	return made, controllerutil.SetControllerReference(widget, made, c.Scheme())
}

type Flag struct{ client.Client }

func (r *Flag) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Flag) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	made, err := service(r.Client, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !widget.Status.Ready {
		if err := r.Create(ctx, made); err != nil { // want `unwatchedchild/unwatched: .*Services`
			return ctrl.Result{}, err
		}
		widget.Status.Ready = true
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	err = r.Get(ctx, client.ObjectKeyFromObject(made), &corev1.Service{})
	if apierrors.IsNotFound(err) {
		widget.Status.Ready = false
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, err
}

type Name struct{ client.Client }

func (r *Name) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Name) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ExternalID == "" {
		made, err := service(r.Client, widget)
		if err != nil {
			return ctrl.Result{}, err
		}
		if err := r.Create(ctx, made); err != nil { // want `unwatchedchild/unwatched: .*Services`
			return ctrl.Result{}, err
		}
		widget.Status.ExternalID = made.Name
	} else if err := r.check(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Name) check(ctx context.Context, widget *api.Widget) error {
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &corev1.Service{}); err != nil {
		if !apierrors.IsNotFound(err) {
			return err
		}
		widget.Status = api.Status{}
	}
	return nil
}

type Once struct{ client.Client }

func (r *Once) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Once) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Ready {
		return ctrl.Result{}, nil
	}
	made, err := service(r.Client, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, made); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
