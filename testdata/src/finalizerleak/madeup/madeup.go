// Package madeup has failures during a deletion that the pass makes up for.
package madeup

import (
	"context"
	"errors"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

// Polls tries a write until it succeeds, and collects the timeout.
type Polls struct{ client.Client }

func (r *Polls) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	var failures tally
	failures.add(wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(ctx context.Context) (bool, error) {
		if err := r.Delete(ctx, &corev1.Namespace{}); client.IgnoreNotFound(err) != nil {
			return false, nil
		}
		return true, nil
	}))
	if failures.texts != nil {
		return ctrl.Result{}, errors.New("the cleanup has failed")
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *Polls) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}

type tally struct{ texts []string }

func (t *tally) add(err error) {
	if err != nil {
		t.texts = append(t.texts, err.Error())
	}
}

// Annotates fails to change an object that it deletes anyway.
type Annotates struct{ client.Client }

func (r *Annotates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: widget.Name, Annotations: map[string]string{"deleted-by": widget.Name}}}
	if err := r.Patch(ctx, namespace, client.Merge); err != nil {
		log.Print(err)
	}
	if err := r.Delete(ctx, namespace); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *Annotates) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}

// Releases needs the write, since the finalizer that it takes off outlasts the Delete.
type Releases struct{ client.Client }

func (r *Releases) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	namespace := new(corev1.Namespace)
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Name}, namespace); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(namespace, "example.com/in-use")
	if err := r.Update(ctx, namespace); err != nil { // want `the finalizer is removed although the Update of the Namespace failed`
		log.Print(err)
	}
	if err := r.Delete(ctx, namespace); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, api.Finalizer)
	return ctrl.Result{}, r.Update(ctx, widget)
}

func (r *Releases) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}
