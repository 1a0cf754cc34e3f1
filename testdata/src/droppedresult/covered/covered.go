// Package covered loses one request in passes that end in different ways.
package covered

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func (b *base) get(ctx context.Context, req ctrl.Request) (*api.Widget, error) {
	widget := new(api.Widget)
	return widget, b.Get(ctx, req.NamespacedName, widget)
}

func everyChange(mgr ctrl.Manager) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{})
}

func (b *base) awaitReady(widget *api.Widget) (ctrl.Result, error) {
	if !widget.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func (b *base) save(ctx context.Context, object client.Object) (ctrl.Result, error) {
	if secret, ok := object.(*corev1.Secret); ok {
		return ctrl.Result{}, b.Create(ctx, secret)
	}
	return ctrl.Result{Requeue: true}, nil
}

// Ends asks for nothing.
type Ends struct{ base }

func (r *Ends) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Ends) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.awaitReady(widget); err != nil { // want `droppedresult/lost`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// Sooner comes back before the request is due.
type Sooner struct{ base }

func (r *Sooner) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Sooner) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.awaitReady(widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: 20 * time.Second}, nil
}

// Later comes back after it.
type Later struct{ base }

func (r *Later) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Later) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.awaitReady(widget); err != nil { // want `droppedresult/late`
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}

// Fails returns an error of its own.
type Fails struct{ base }

func (r *Fails) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Fails) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.awaitReady(widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, errors.New("unsupported")
}

// SavesSecret passes the one type for which nothing is asked.
type SavesSecret struct{ base }

func (r *SavesSecret) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *SavesSecret) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, err = r.save(ctx, &corev1.Secret{Type: corev1.SecretType(widget.Spec.Ref)})
	return ctrl.Result{}, err
}

// SavesService passes another.
type SavesService struct{ base }

func (r *SavesService) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *SavesService) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, err = r.save(ctx, &corev1.Service{ObjectMeta: widget.ObjectMeta}) // want `droppedresult/lost`
	return ctrl.Result{}, err
}
