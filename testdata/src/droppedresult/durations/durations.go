package durations

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/droppedresult/durations/steps"
)

type Drops struct{ client.Client }

func (r *Drops) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if delay, err := steps.Default(ctx, r.Client, widget); err != nil { // want `Default.*beside an error`
		return ctrl.Result{RequeueAfter: delay}, err
	}
	return ctrl.Result{}, r.Create(ctx, &appsv1.Deployment{})
}

type Keeps struct{ client.Client }

func (r *Keeps) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if delay, err := steps.Default(ctx, r.Client, widget); err != nil || delay > 0 {
		return ctrl.Result{RequeueAfter: delay}, err
	}
	_, err := steps.Age(ctx, r.Client, client.ObjectKeyFromObject(widget))
	return ctrl.Result{}, err
}
