// Package arms holds passes whose timers are spread over several helpers.
package arms

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func ensureService(ctx context.Context, c client.Client, widget *api.Widget) error {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Namespace: widget.Namespace}}
	_, err := ctrl.CreateOrUpdate(ctx, c, service, func() error { return ctrl.SetControllerReference(widget, service, c.Scheme()) })
	return err
}

func converge(ctx context.Context, c client.Client, widget *api.Widget) (ctrl.Result, error) {
	if err := ensureService(ctx, c, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: 30 * time.Second}, nil
}

// EveryArm comes back whichever arm it takes, and its last return is an error.
type EveryArm struct{ client.Client }

func (r *EveryArm) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *EveryArm) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	switch widget.Status.Phase {
	case "":
		return converge(ctx, r.Client, widget)
	case api.Running:
		return ctrl.Result{RequeueAfter: 2 * time.Minute}, nil
	}
	return ctrl.Result{}, errors.New("no such phase")
}

// OneArmRests has no period.
type OneArmRests struct{ client.Client }

func (r *OneArmRests) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OneArmRests) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	switch widget.Status.Phase {
	case "":
		return converge(ctx, r.Client, widget)
	case api.Running:
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, errors.New("no such phase")
}

func every(interval time.Duration) ctrl.Result {
	if interval == 0 {
		interval = 3 * time.Minute
	}
	return ctrl.Result{RequeueAfter: interval}
}

// FromHelper has its Result from a helper, and its error from elsewhere.
type FromHelper struct {
	client.Client
	Interval time.Duration
}

func (r *FromHelper) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FromHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := ensureService(ctx, r.Client, widget); err != nil {
		return ctrl.Result{}, err
	}
	return every(r.Interval), nil
}
