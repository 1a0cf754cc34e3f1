// Package indirect waits on what it has read by way of a pointer, a filtered list, a count or an error of its own type.
package indirect

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (r *base) release(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *base) publish(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, service))
}

func (r *base) gadgetsOf(ctx context.Context, widget *api.Widget) (found []*api.Gadget, err error) {
	var all api.GadgetList
	if err := r.List(ctx, &all, client.InNamespace(widget.Namespace)); err != nil {
		return nil, err
	}
	for i := range all.Items {
		if all.Items[i].Spec.Image != "" {
			found = append(found, &all.Items[i])
		}
	}
	return found, nil
}

type Filtered struct{ base }

func (r *Filtered) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Filtered) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	gadgets, err := r.gadgetsOf(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if len(gadgets) > 0 {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return r.release(ctx, widget)
}

type FilteredAndWatched struct{ base }

func (r *FilteredAndWatched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&api.Gadget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *FilteredAndWatched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	gadgets, err := r.gadgetsOf(ctx, widget)
	if err != nil || len(gadgets) > 0 {
		return ctrl.Result{}, err
	}
	return r.release(ctx, widget)
}

type Pointed struct{ base }

func (r *Pointed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Pointed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	gadget := &api.Gadget{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), gadget); apierrors.IsNotFound(err) {
		gadget = nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if _, err := r.publish(ctx, widget); err != nil || widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, err
	}
	if gadget != nil {
		return ctrl.Result{}, nil // want `awaitchange/object`
	}
	return r.release(ctx, widget)
}

var errBusy = errors.New("the job is running")

func (r *base) checkJob(ctx context.Context, widget *api.Widget) error {
	var job batchv1.Job
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &job); err != nil {
		return err
	}
	if job.Status.Active != 0 {
		return errBusy
	}
	return nil
}

type Counting struct{ base }

func (r *Counting) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Counting) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.checkJob(ctx, widget); errors.Is(err, errBusy) {
		return ctrl.Result{}, nil // want `awaitchange/object`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return r.publish(ctx, widget)
}

type Unavailable struct{ base }

func (r *Unavailable) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unavailable) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var web appsv1.Deployment
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &web); err != nil {
		return ctrl.Result{}, err
	}
	if web.Status.UnavailableReplicas > 0 {
		return ctrl.Result{}, nil // want `awaitchange/`
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type notYet struct{ delay time.Duration }

func (*notYet) Error() string { return "not yet" }

func (r *base) boot(ctx context.Context, widget *api.Widget) error {
	machine, err := r.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return err
	}
	if machine.State != "running" {
		return &notYet{time.Minute}
	}
	return nil
}

func (r *base) prepare(ctx context.Context, widget *api.Widget) error {
	if err := r.boot(ctx, widget); err != nil {
		return fmt.Errorf("booting: %w", err)
	}
	return nil
}

type Wrapped struct{ base }

func (r *Wrapped) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Wrapped) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.prepare(ctx, widget); err != nil {
		var later *notYet
		if errors.As(err, &later) && later.delay != 0 {
			return ctrl.Result{}, nil // want `awaitchange/external`
		}
		return ctrl.Result{}, err
	}
	return r.publish(ctx, widget)
}

type WrappedAndPolled struct{ base }

func (r *WrappedAndPolled) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *WrappedAndPolled) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.prepare(ctx, widget); err != nil {
		var later *notYet
		if errors.As(err, &later) {
			return ctrl.Result{RequeueAfter: later.delay}, nil
		}
		return ctrl.Result{}, err
	}
	return r.publish(ctx, widget)
}

type Claiming struct{ base }

func (r *Claiming) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Claiming) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &secret); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil // want `awaitchange/object`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if controllerutil.AddFinalizer(&secret, api.Finalizer) {
		if err := r.Update(ctx, &secret); err != nil {
			return ctrl.Result{}, err
		}
	}
	return r.publish(ctx, widget)
}

type WrappedAndChecked struct{ base }

func (r *WrappedAndChecked) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *WrappedAndChecked) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, failure error) {
	defer func() {
		if widget.Spec.Image == "" {
			failure = errors.New("no image")
		}
	}()
	return r.advance(ctx, widget)
}

func (r *WrappedAndChecked) advance(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.bootAndPublish(ctx, widget)
	if later := (*notYet)(nil); errors.As(err, &later) {
		return ctrl.Result{}, nil // want `awaitchange/external`
	}
	return ctrl.Result{}, err
}

func (r *WrappedAndChecked) bootAndPublish(ctx context.Context, widget *api.Widget) error {
	if err := r.prepare(ctx, widget); err != nil {
		return err
	}
	_, err := r.publish(ctx, widget)
	return err
}
