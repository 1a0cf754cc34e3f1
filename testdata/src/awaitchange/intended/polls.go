package intended

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

// InLoop follows the Gadget within the pass.
type InLoop struct{ base }

func (r *InLoop) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InLoop) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	for range 10 {
		if err := r.Get(ctx, referred(widget), &gadget); err != nil {
			return ctrl.Result{}, err
		}
		widget.Status.Ready = gadget.Status.Ready
		time.Sleep(time.Second)
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// InPoll does so through the library.
type InPoll struct{ base }

func (r *InPoll) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *InPoll) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(ctx context.Context) (bool, error) {
		var gadget api.Gadget
		err := r.Get(ctx, referred(widget), &gadget)
		widget.Status.Ready = gadget.Status.Ready
		return gadget.Status.Ready, err
	})
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Once looks only once.
type Once struct{ base }

func (r *Once) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Once) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, referred(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = gadget.Status.Ready // want `awaitchange/mirror`
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Drains asks for another pass for each member, so the last return is never taken.
type Drains struct{ base }

func (r *Drains) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Drains) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets, client.MatchingLabels{"widget": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	if len(gadgets.Items) == 0 {
		controllerutil.RemoveFinalizer(widget, api.Finalizer)
		return ctrl.Result{}, r.Update(ctx, widget)
	}
	again := false
	for i := range gadgets.Items {
		if err := r.Delete(ctx, &gadgets.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
		again = true
	}
	if again {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, nil
}
