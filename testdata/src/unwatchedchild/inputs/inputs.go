// Package inputs works from objects that others make.
package inputs

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func referred(widget *api.Widget) client.ObjectKey {
	return client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
}

type Unwatched struct{ base }

func (r *Unwatched) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unwatched) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, referred(widget), &secret); err != nil { // want `unwatchedchild/input: the Widget reads Secrets that nothing watches`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, string(secret.Data["id"]), widget.Spec.Replicas)
}

// OwnsOthers watches only the Secrets that it owns.
type OwnsOthers struct{ base }

func (r *OwnsOthers) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&corev1.Secret{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *OwnsOthers) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, referred(widget), &secret); err != nil { // want `unwatchedchild/input: .*only its own are watched`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, string(secret.Data["id"]), widget.Spec.Replicas)
}

type Lists struct{ base }

func (r *Lists) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Lists) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var nodes corev1.NodeList
	if err := r.List(ctx, &nodes); err != nil { // want `unwatchedchild/input: the Widget reads Nodes`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, int32(len(nodes.Items)))
}

type Mapped struct{ base }

func (r *Mapped) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(sameName)).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Mapped) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, referred(widget), &secret); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, string(secret.Data["id"]), widget.Spec.Replicas)
}

func sameName(_ context.Context, object client.Object) []ctrl.Request {
	return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(object)}}
}

type Periodic struct{ base }

func (r *Periodic) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Periodic) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, referred(widget), &secret); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, r.cloud.Resize(ctx, string(secret.Data["id"]), widget.Spec.Replicas)
}

// Unlinked makes a child that has no owner.
type Unlinked struct{ base }

func (r *Unlinked) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Unlinked) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	err := r.Get(ctx, client.ObjectKeyFromObject(role), role)
	if apierrors.IsNotFound(err) {
		err = r.Create(ctx, role) // want `unwatchedchild/unowned: the Widget makes ClusterRoles`
	}
	return ctrl.Result{}, err
}

// Present uses nothing that the Secret holds.
type Present struct{ base }

func (r *Present) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Present) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, referred(widget), &secret); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, referred(widget), new(corev1.PersistentVolumeClaim)); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, widget.Spec.Replicas)
}
