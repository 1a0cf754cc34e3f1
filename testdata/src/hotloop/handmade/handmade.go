// Package handmade saves the reconciled object by a request that it puts together itself.
package handmade

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	rest rest.Interface
}

type Stamps struct{ base }

func (r *Stamps) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Stamps) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Time = metav1.Now() // want `Status.Time`
	return ctrl.Result{}, r.rest.Put().Namespace(widget.Namespace).Resource("widgets").Name(widget.Name).SubResource("status").Body(widget).Do(ctx).Error()
}

func (b base) saveStatus(ctx context.Context, widget *api.Widget) error {
	request := b.rest.Put().Namespace(widget.Namespace).Resource("widgets").Name(widget.Name)
	return request.Body(widget).SubResource("status").Do(ctx).Into(&api.Widget{})
}

type InHelper struct{ base }

func (r *InHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Message = "seen at " + time.Now().String() // want `Status.Message`
	return ctrl.Result{}, r.saveStatus(ctx, widget)
}

type Once struct{ base }

func (r *Once) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Once) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.ObservedGeneration == widget.Generation {
		return ctrl.Result{}, nil
	}
	widget.Status.ObservedGeneration, widget.Status.Time = widget.Generation, metav1.Now()
	return ctrl.Result{}, r.saveStatus(ctx, widget)
}
