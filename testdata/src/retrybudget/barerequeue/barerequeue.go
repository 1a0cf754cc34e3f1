// Package barerequeue waits by a Result that has Requeue and no delay.
package barerequeue

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func gadgetOf(ctx context.Context, c client.Client, widget *api.Widget) (*api.Gadget, error) {
	gadget := &api.Gadget{}
	return gadget, c.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}, gadget)
}

func start(ctx context.Context, c client.Client, widget *api.Widget) (ctrl.Result, error) {
	widget.Status.Ready = true
	return ctrl.Result{}, c.Status().Update(ctx, widget)
}

type Direct struct{ client.Client }

func (r *Direct) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Direct) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget, err := gadgetOf(ctx, r.Client, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{Requeue: true}, nil // want `retrybudget/waiting: .*a Requeue with no delay`
	}
	return start(ctx, r.Client, widget)
}

var again = ctrl.Result{Requeue: true}

func admit(gadget *api.Gadget) (bool, ctrl.Result) {
	if gadget.Status.Phase == api.Pending {
		return false, again // want `retrybudget/waiting: .*a Requeue with no delay`
	}
	return true, ctrl.Result{}
}

type ByHelper struct{ client.Client }

func (r *ByHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget, err := gadgetOf(ctx, r.Client, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if isAdmitted, result := admit(gadget); !isAdmitted {
		return result, nil
	}
	return start(ctx, r.Client, widget)
}

type Delayed struct{ client.Client }

func (r *Delayed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Delayed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget, err := gadgetOf(ctx, r.Client, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{Requeue: true, RequeueAfter: time.Minute}, nil
	}
	return start(ctx, r.Client, widget)
}

func toUsers(context.Context, client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: "system", Name: "only"}}}
}

type Watched struct{ client.Client }

func (r *Watched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&api.Gadget{}, handler.EnqueueRequestsFromMapFunc(toUsers)).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Watched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget, err := gadgetOf(ctx, r.Client, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		return ctrl.Result{Requeue: true}, nil
	}
	return start(ctx, r.Client, widget)
}

type NextStep struct{ client.Client }

func (r *NextStep) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *NextStep) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Status.Phase == api.Failed {
		return ctrl.Result{}, nil
	}
	gadget, err := gadgetOf(ctx, r.Client, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if !gadget.Status.Ready {
		widget.Status.Phase = api.Failed
		return ctrl.Result{Requeue: true}, r.Status().Update(ctx, widget)
	}
	return start(ctx, r.Client, widget)
}
