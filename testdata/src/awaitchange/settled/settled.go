// Package settled holds early returns that look like waits and are ends.
package settled

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func Setup(mgr ctrl.Manager) error {
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
	}
	return errors.Join(
		ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&appsv1.StatefulSet{}).
			Complete(reconcile.AsReconciler(mgr.GetClient(), &Members{Client: mgr.GetClient()})),
		wire(&Paces{Client: mgr.GetClient()}), wire(&Skips{Client: mgr.GetClient()}), wire(&Converges{Client: mgr.GetClient()}), wire(&Drafts{Client: mgr.GetClient()}), wire(&Mirrors{Client: mgr.GetClient()}))
}

// Drafts ends in a copy of the status. Only one of its two phases stops later passes.
type Drafts struct{ client.Client }

func (r *Drafts) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	draft := widget.Status
	defer func() {
		widget.Status = draft
		err = errors.Join(err, r.Status().Update(ctx, widget))
	}()
	if widget.Status.Phase == api.Done {
		return ctrl.Result{}, nil
	}
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &api.Gadget{}); apierrors.IsNotFound(err) {
		draft.Phase = api.Done
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &corev1.Secret{}); apierrors.IsNotFound(err) {
		draft.Phase = api.Pending
		return ctrl.Result{}, nil // want `waits while the Secret is missing`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// Mirrors fills in one field from either of two sources.
type Mirrors struct{ client.Client }

func (r *Mirrors) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if gadget.Status.ExternalID != "" {
		widget.Status.ExternalID = gadget.Status.ExternalID // want `awaitchange/mirror`
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	widget.Status.ExternalID = gadget.Name
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Members waits for a pod, of which the status of its StatefulSet tells.
type Members struct{ client.Client }

func (r *Members) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Name + "-0"}, &pod); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// Converges skips the write of each gadget that is as it should be.
type Converges struct{ client.Client }

func (r *Converges) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for name := range widget.Labels {
		if err := r.converge(ctx, name); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *Converges) converge(ctx context.Context, name string) error {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKey{Name: name}, &gadget); err != nil {
		return err
	}
	if !gadget.Status.Ready {
		gadget.Status.Ready = true
		return r.Status().Update(ctx, &gadget)
	}
	return nil
}

// Paces sheds load by a clock of its own, which is no deadline of the widget's.
type Paces struct {
	client.Client
	next time.Time
}

func (r *Paces) Reconcile(ctx context.Context, _ *api.Widget) (ctrl.Result, error) {
	if time.Now().Before(r.next) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}

// Skips leaves alone a pod that has ended, and waits for one that has not started.
type Skips struct{ client.Client }

func (r *Skips) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Spec.Ref}, &pod); err != nil {
		return ctrl.Result{}, err
	}
	if pod.Status.Phase == corev1.PodSucceeded {
		return ctrl.Result{}, nil
	}
	if pod.Status.Phase == corev1.PodPending {
		return ctrl.Result{}, nil // want `waits on the Pod's Status.Phase`
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.ConfigMap{})
}
