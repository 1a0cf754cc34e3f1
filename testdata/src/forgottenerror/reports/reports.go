// Package reports loses the error of a write that is all the pass has to show for itself.
package reports

import (
	"context"
	"errors"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	applycorev1 "k8s.io/client-go/applyconfigurations/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

// Rejects tells of a mistake in the spec, which no retry follows.
type Rejects struct{ base }

func (r *Rejects) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := strconv.Atoi(widget.Spec.Ref); err != nil {
		widget.Status.Message = err.Error()
		if saveErr := r.Status().Update(ctx, widget); saveErr != nil { // want `forgottenerror/untold: .*Update`
			ctrl.LoggerFrom(ctx).Error(saveErr, "saving the status")
		}
	}
	return ctrl.Result{}, nil
}

// RejectsInHelper leaves that to a helper, which cannot tell what the status that it loses is for.
type RejectsInHelper struct{ base }

func (r *RejectsInHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := strconv.ParseBool(widget.Spec.Ref); err != nil {
		r.reject(ctx, widget, err)
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func (r *base) reject(ctx context.Context, widget *api.Widget, cause error) {
	widget.Status.Message = cause.Error()
	if err := r.Status().Update(ctx, widget); err != nil { // want `forgottenerror/ownwrite: .*Update`
		ctrl.LoggerFrom(ctx).Error(err, "saving the status")
	}
}

// Applies builds the object that carries its status, so that path edits none.
type Applies struct{ base }

func (r *Applies) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, req.NamespacedName, &pod); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if pod.Spec.NodeName == "" {
		pod.Status.Message = "not scheduled"
		return ctrl.Result{}, r.Status().Update(ctx, &pod)
	}
	report := applycorev1.Pod(pod.Name, pod.Namespace).WithStatus(applycorev1.PodStatus().WithMessage("scheduled"))
	if err := r.Status().Apply(ctx, report); err != nil { // want `forgottenerror/ownwrite: .*Apply`
		ctrl.LoggerFrom(ctx).Error(err, "applying the status")
	}
	return ctrl.Result{}, nil
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(wire(&Rejects{b}), wire(&RejectsInHelper{b}), ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(&Applies{b}))
}
