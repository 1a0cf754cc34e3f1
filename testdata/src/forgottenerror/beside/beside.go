// Package beside drops errors on the paths where nothing else goes wrong.
package beside

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	pods client.Reader
}

func validate(widget *api.Widget) error {
	if widget.Spec.Image == "" {
		return errors.New("no image")
	}
	return nil
}

type Joins struct{ base }

func (r *Joins) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Joins) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	invalid := validate(widget)
	widget.Status.Ready = invalid == nil
	unsaved := r.Status().Update(ctx, widget) // want `forgottenerror/ownwrite`
	if invalid != nil {
		return ctrl.Result{}, errors.Join(invalid, unsaved)
	}
	return ctrl.Result{}, nil
}

type Defers struct{ base }

func (r *Defers) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Defers) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	defer func() {
		unsaved := r.Status().Update(ctx, widget) // want `forgottenerror/ownwrite`
		if err != nil {
			err = errors.Join(err, unsaved)
		}
	}()
	widget.Status.Message = widget.Spec.Image
	return ctrl.Result{}, validate(widget)
}

func (r *base) survey(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	err := r.pods.List(ctx, &pods)
	widget.Status.Ready = len(pods.Items) > 0
	return ctrl.Result{}, err
}

// Surveys logs the failure of a step that only reads.
type Surveys struct{ base }

func (r *Surveys) Setup(mgr ctrl.Manager) error {
	r.pods = mgr.GetAPIReader()
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Surveys) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	result, err := r.survey(ctx, widget) // want `forgottenerror/stops: the error of survey is only logged`
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "surveying")
	}
	return result, nil
}

func (r *base) summarize(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Get(ctx, client.ObjectKeyFromObject(widget), &corev1.Service{})
	if apierrors.IsNotFound(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, err
}

// Summarizes asks for another pass after a failure only if it misses something else.
type Summarizes struct{ base }

func (r *Summarizes) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Summarizes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Node{}); err != nil { // want `forgottenerror/`
		return r.summarize(ctx, widget)
	}
	return ctrl.Result{}, nil
}
