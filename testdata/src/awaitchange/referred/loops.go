package referred

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Copies makes Secrets, but in other namespaces than that of the one which it waits for.
type Copies struct{ base }

func (r *Copies) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for _, namespace := range strings.Fields(widget.Spec.Image) {
		if err := r.copyTo(ctx, widget, namespace); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *Copies) copyTo(ctx context.Context, widget *api.Widget, namespace string) error {
	var source corev1.Secret
	if err := r.Get(ctx, referred(widget), &source); apierrors.IsNotFound(err) {
		return nil // want `awaitchange/step: waits while the Secret is missing`
	} else if err != nil {
		return err
	}
	source.Labels = map[string]string{"copied": "true"}
	if err := r.Update(ctx, &source); err != nil {
		return err
	}
	copied := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: widget.Spec.Ref}, Data: source.Data}
	if err := r.Create(ctx, copied); !apierrors.IsAlreadyExists(err) {
		return err
	}
	return r.Update(ctx, copied)
}

type SkipsMember struct{ base }

func (r *SkipsMember) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for _, name := range strings.Fields(widget.Spec.Ref) {
		var machine corev1.ConfigMap
		err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: name}, &machine) // want `awaitchange/step: waits while the ConfigMap is missing`
		if apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return ctrl.Result{}, err
		}
		if err := r.cloud.Resize(ctx, machine.Data["id"], 1); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// FallsBackForMember does the work of a round either way.
type FallsBackForMember struct{ base }

func (r *FallsBackForMember) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for _, name := range strings.Fields(widget.Spec.Ref) {
		var machine corev1.ConfigMap
		if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: name}, &machine); client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, err
		}
		if err := r.cloud.Resize(ctx, name+machine.Data["suffix"], 1); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
