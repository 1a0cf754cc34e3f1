// Package awaited writes in goroutines, which are a part of the pass if it waits for them.
package awaited

import (
	"context"
	"errors"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

var regions = []string{"north", "south"}

func copyFor(widget *api.Widget, region string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: region, Name: widget.Name}}
}

type Counted struct{ base }

func (r *Counted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Counted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var group sync.WaitGroup
	for _, region := range regions {
		group.Add(1)
		go func() {
			defer group.Done()
			if err := r.Create(ctx, copyFor(widget, region)); err != nil { // want `forgottenerror/`
				ctrl.Log.Error(err, "copying")
			}
		}()
	}
	group.Wait()
	return ctrl.Result{}, nil
}

type Grouped struct{ base }

func (r *Grouped) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Grouped) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var group sync.WaitGroup
	group.Go(func() {
		if err := r.Create(ctx, copyFor(widget, "north")); err != nil { // want `forgottenerror/`
			ctrl.Log.Error(err, "copying")
		}
	})
	group.Wait()
	return ctrl.Result{}, nil
}

type Gathered struct{ base }

func (r *Gathered) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Gathered) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var group sync.WaitGroup
	var mutex sync.Mutex
	var failures []error
	for _, region := range regions {
		group.Go(func() {
			if err := r.Create(ctx, copyFor(widget, region)); err != nil {
				mutex.Lock()
				defer mutex.Unlock()
				failures = append(failures, err)
			}
		})
	}
	group.Wait()
	return ctrl.Result{}, errors.Join(failures...)
}

type Sent struct{ base }

func (r *Sent) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Sent) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var group sync.WaitGroup
	failures := make(chan error, len(regions))
	for _, region := range regions {
		group.Go(func() {
			if err := r.Create(ctx, copyFor(widget, region)); err != nil {
				failures <- err
			}
		})
	}
	group.Wait()
	if len(failures) > 0 {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

type Detached struct{ base }

func (r *Detached) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Detached) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	go func() {
		if err := r.Create(ctx, copyFor(widget, "north")); err != nil {
			ctrl.Log.Error(err, "copying")
		}
	}()
	return ctrl.Result{}, nil
}

func (r *base) copyOrComplain(ctx context.Context, widget *api.Widget) error {
	if err := r.Create(ctx, copyFor(widget, "north")); err != nil {
		return errors.New("the copy was not made")
	}
	return nil
}

type Replaced struct{ base }

func (r *Replaced) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Replaced) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var group sync.WaitGroup
	complaints := make(chan error, 1)
	group.Go(func() {
		if err := r.copyOrComplain(ctx, widget); err != nil {
			complaints <- err
		}
	})
	group.Wait()
	if len(complaints) > 0 {
		return ctrl.Result{}, <-complaints
	}
	return ctrl.Result{}, nil
}
