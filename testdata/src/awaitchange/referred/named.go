package referred

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type InOthersNamespace struct{ base }

func (r *InOthersNamespace) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: gadget.Status.Message, Name: widget.Spec.Ref}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/object: .*only the Secrets that it owns`
	}
	return r.resize(ctx, widget)
}

type NamedByOther struct{ base }

func (r *NamedByOther) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, referred(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: gadget.Namespace, Name: gadget.Spec.Ref}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/object: .*only the Secrets that it owns`
	}
	return r.resize(ctx, widget)
}

// NamedByChild writes the Gadget, so the name in it may be that of its own Secret.
type NamedByChild struct{ base }

func (r *NamedByChild) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, referred(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Update(ctx, &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: gadget.Namespace, Name: gadget.Spec.Ref}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return r.resize(ctx, widget)
}

// Adopts owns the Secret only after it has found it.
type Adopts struct{ base }

func (r *Adopts) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, referred(widget), &secret); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil // want `awaitchange/object: .*only the Secrets that it owns`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	if err := controllerutil.SetControllerReference(widget, &secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Update(ctx, &secret); err != nil {
		return ctrl.Result{}, err
	}
	return r.resize(ctx, widget)
}

type NamedInAnnotation struct{ base }

func (r *NamedInAnnotation) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Annotations["secret"]}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/object: .*only the Secrets that it owns`
	}
	return r.resize(ctx, widget)
}

// Scales has no work but on the awaited object itself.
type Scales struct{ base }

func (r *Scales) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var target api.Gadget
	if err := r.Get(ctx, referred(widget), &target); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err) // want `awaitchange/object: waits while the Gadget is missing`
	}
	target.Spec.Replicas = widget.Spec.Replicas
	return ctrl.Result{}, r.Update(ctx, &target)
}

type Injects struct{ base }

func (r *Injects) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := new(corev1.Service)
	if err := r.Get(ctx, referred(widget), service); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil // want `awaitchange/object: waits while the Service is missing`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	before := client.MergeFrom(service.DeepCopy())
	service.Spec.ExternalName = widget.Spec.Image + ".example.com"
	return ctrl.Result{}, r.Patch(ctx, service, before)
}

// OnlyUnlabels has nothing to do for a Secret that is not there.
type OnlyUnlabels struct{ base }

func (r *OnlyUnlabels) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Get(ctx, referred(widget), &secret); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	delete(secret.Labels, "in-use")
	return ctrl.Result{}, r.Update(ctx, &secret)
}
