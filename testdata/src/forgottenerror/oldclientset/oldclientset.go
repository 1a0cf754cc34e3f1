// Package oldclientset writes through a clientset from before requests had a context.
package oldclientset

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type GadgetInterface interface {
	Get(name string, options metav1.GetOptions) (*api.Gadget, error)
	Create(*api.Gadget) (*api.Gadget, error)
	UpdateStatus(*api.Gadget) (*api.Gadget, error)
	Patch(name string, kind types.PatchType, data []byte, subresources ...string) (*api.Gadget, error)
	Watch(options metav1.ListOptions) (watch.Interface, error)
}

type Creates struct {
	client.Client
	gadgets GadgetInterface
}

func (r *Creates) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Creates) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.gadgets.Create(&api.Gadget{}); err != nil { // want `the error of the Create of the Gadget is only logged`
		ctrl.LoggerFrom(ctx).Error(err, "no gadget")
	}
	return ctrl.Result{}, nil
}

type Patches struct {
	client.Client
	gadgets GadgetInterface
}

func (r *Patches) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Patches) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.gadgets.Patch(widget.Spec.Ref, types.MergePatchType, []byte(widget.Spec.Image)); err != nil { // want `the Patch of the Gadget`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

type Returns struct {
	client.Client
	gadgets GadgetInterface
}

func (r *Returns) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Returns) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.gadgets.UpdateStatus(&api.Gadget{})
	return ctrl.Result{}, err
}
