package wakers

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Silent has nothing at all.
type Silent struct{ base }

func (r *Silent) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Silent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "launching")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Returns hands the error to the framework.
type Returns struct{ base }

func (r *Returns) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Returns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// Counts changes its status on every failure.
type Counts struct{ base }

func (r *Counts) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Counts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		widget.Status.ObservedGeneration += 2
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

// Stamps writes the time of every failure.
type Stamps struct{ base }

func (r *Stamps) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Stamps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		widget.Status.Time = metav1.Now()
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

// CountsFiltered counts too, but its watch drops the status.
type CountsFiltered struct{ base }

func (r *CountsFiltered) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).Complete(r)
}

func (r *CountsFiltered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/stops`
		widget.Status.ObservedGeneration++
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

// Notes writes the same message after each failure.
type Notes struct{ base }

func (r *Notes) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Notes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/oncemore: .*two transient failures in a row`
		widget.Status.Message = err.Error()
		return ctrl.Result{}, r.Status().Update(ctx, widget)
	}
	return ctrl.Result{}, nil
}

// MakesChild answers a failure with a Job that it owns and watches.
type MakesChild struct{ base }

func (r *MakesChild) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).Owns(&batchv1.Job{}).Complete(r)
}

func (r *MakesChild) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{GenerateName: "repair-"}}
		if err := ctrl.SetControllerReference(widget, job, r.Scheme()); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, r.Create(ctx, job)
	}
	return ctrl.Result{}, nil
}

// SavesNothing defers a write of the status, which it changes only where it also sets a timer.
type SavesNothing struct{ base }

func (r *SavesNothing) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *SavesNothing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		if err := r.Status().Update(ctx, widget); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "saving")
		}
	}()
	if widget.Spec.Paused {
		return ctrl.Result{}, nil
	}
	widget.Status.Ready = true
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// CarriesOn has more to do after the failure.
type CarriesOn struct{ base }

func (r *CarriesOn) SetupWithManager(mgr ctrl.Manager) error { return specChanges(mgr).Complete(r) }

func (r *CarriesOn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/continues`
		ctrl.LoggerFrom(ctx).Error(err, "launching")
	}
	return ctrl.Result{}, r.cloud.Resize(ctx, widget.Name, 2)
}

// Worded says in words that it may ignore the error, which proves nothing.
type Worded struct{ base }

func (r *Worded) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Worded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// Best effort: never ignore this error.
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "launching")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
