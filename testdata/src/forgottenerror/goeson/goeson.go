// Package goeson holds passes that go on after a failed write.
package goeson

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct {
	client.Client
	recorder events.EventRecorder
}

func named(widget *api.Widget) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}
}

func (b *base) awaitRollout(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var deployment appsv1.Deployment
	if err := b.Get(ctx, client.ObjectKeyFromObject(widget), &deployment); err != nil {
		return ctrl.Result{}, err
	}
	if deployment.Status.ReadyReplicas == 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

// Changes finds the old Deployment ready, and stops polling.
type Changes struct{ base }

func (r *Changes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &appsv1.Deployment{ObjectMeta: named(widget)}); err != nil { // want `forgottenerror/polled: .*unless the pass has other work`
		ctrl.LoggerFrom(ctx).Error(err, "changing the deployment")
	}
	return r.awaitRollout(ctx, widget)
}

type MakesAnother struct{ base }

func (r *MakesAnother) expose(ctx context.Context, widget *api.Widget) {
	if err := r.Create(ctx, &corev1.Service{ObjectMeta: named(widget)}); err != nil { // want `forgottenerror/polled`
		r.recorder.Eventf(widget, nil, corev1.EventTypeWarning, "NotExposed", "Expose", "%v", err)
	}
}

func (r *MakesAnother) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	r.expose(ctx, widget)
	return r.awaitRollout(ctx, widget)
}

// MakesTheAwaited misses the Deployment that it failed to make.
type MakesTheAwaited struct{ base }

func (r *MakesTheAwaited) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &appsv1.Deployment{ObjectMeta: named(widget)}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "making the deployment")
	}
	return r.awaitRollout(ctx, widget)
}

type Tidies struct{ base }

func (r *Tidies) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Ref == "" {
		if err := r.Delete(ctx, &corev1.Service{ObjectMeta: named(widget)}); client.IgnoreNotFound(err) != nil { // want `forgottenerror/leftover`
			ctrl.LoggerFrom(ctx).Error(err, "withdrawing the service")
		}
	}
	return ctrl.Result{}, r.Update(ctx, &appsv1.Deployment{ObjectMeta: named(widget)})
}

type TidiesSeveral struct{ base }

func (r *TidiesSeveral) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for _, suffix := range []string{"-cert", "-key"} {
		secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name + suffix}}
		if err := r.Delete(ctx, secret); err != nil { // want `forgottenerror/leftover`
			ctrl.LoggerFrom(ctx).Error(err, "removing a secret")
		}
	}
	return ctrl.Result{}, nil
}

// Prunes is left to -strict.
type Prunes struct{ base }

func (r *Prunes) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var old batchv1.JobList
	if err := r.List(ctx, &old); err != nil {
		return ctrl.Result{}, err
	}
	for i := range old.Items {
		if err := r.Delete(ctx, &old.Items[i]); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "pruning a job")
		}
	}
	return ctrl.Result{}, nil
}

func mustStop(isDone bool, err error) bool { return isDone || err != nil }

// AsksHelper has a helper test the error, which is no match on it.
type AsksHelper struct{ base }

func (r *AsksHelper) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Create(ctx, &corev1.Service{ObjectMeta: named(widget)}) // want `Create of the Service`
	if mustStop(widget.Spec.Image == "", err) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &appsv1.Deployment{ObjectMeta: named(widget)})
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(
		wire(&Changes{b}), wire(&MakesAnother{b}), wire(&MakesTheAwaited{b}), wire(&Tidies{b}),
		wire(&TidiesSeveral{b}), wire(&Prunes{b}), wire(&AsksHelper{b}),
	)
}
