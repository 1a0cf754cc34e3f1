package wakers

import (
	"context"
	"errors"
	"strconv"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/fixtures/src/api"
)

// Loops repeats the call until it succeeds or the context ends.
type Loops struct{ base }

func (r *Loops) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *Loops) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for ctx.Err() == nil {
		if _, err = r.cloud.Launch(ctx, widget.Name); err == nil {
			return ctrl.Result{}, nil
		}
		time.Sleep(time.Second)
	}
	return ctrl.Result{}, ctx.Err()
}

// TriesThrice leaves its loop on the first success, and also after the third failure.
type TriesThrice struct{ base }

func (r *TriesThrice) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *TriesThrice) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for range 3 {
		_, err := r.cloud.Launch(ctx, widget.Name) // want `the error of Launch is only logged`
		if err == nil {
			break
		}
		ctrl.LoggerFrom(ctx).Error(err, "launching")
	}
	return ctrl.Result{}, nil
}

// SkipsItem goes round for the next item, not for the same one.
type SkipsItem struct{ base }

func (r *SkipsItem) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *SkipsItem) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, name := range widget.Finalizers {
		if _, err := r.cloud.Launch(ctx, name); err != nil { // want `forgottenerror/continues`
			continue
		}
	}
	return ctrl.Result{}, nil
}

// DefersKey hands its key to code out of view.
type DefersKey struct {
	base
	done func(ctrl.Request)
}

func (r *DefersKey) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *DefersKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer r.done(req)
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "launching")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// DefersNothing calls code out of view that has no key.
type DefersNothing struct {
	base
	done func()
}

func (r *DefersNothing) SetupWithManager(mgr ctrl.Manager) error { return everyChange(mgr).Complete(r) }

func (r *DefersNothing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer r.done()
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "launching")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Parses skips its timer only if an error that was not modelled occurs.
type Parses struct{ base }

func (r *Parses) SetupWithManager(mgr ctrl.Manager) error { return specChanges(mgr).Complete(r) }

func (r *Parses) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "launching")
	}
	if _, err := strconv.Atoi("8080"); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// ReadsBack records the failure in a field, and turns that into an error later.
type ReadsBack struct{ base }

func (r *ReadsBack) SetupWithManager(mgr ctrl.Manager) error { return specChanges(mgr).Complete(r) }

func (r *ReadsBack) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		widget.Status.Message = "down"
	}
	if widget.Status.Message != "" {
		return ctrl.Result{}, errors.New("not all machines are up")
	}
	return ctrl.Result{}, nil
}

// Listens has a channel whose sender is out of view.
type Listens struct {
	base
	events chan event.GenericEvent
}

func (r *Listens) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).WatchesRawSource(source.Channel(r.events, &handler.EnqueueRequestForObject{})).Complete(r)
}

func (r *Listens) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "launching")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Escapes hands its builder to code out of view.
type Escapes struct {
	base
	extend func(*builder.Builder)
}

func (r *Escapes) SetupWithManager(mgr ctrl.Manager) error {
	b := specChanges(mgr)
	r.extend(b)
	return b.Complete(r)
}

func (r *Escapes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "launching")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// Ticks sends every Widget through a channel twice a minute.
type Ticks struct {
	base
	events chan event.GenericEvent
	known  []*api.Widget
}

func (r *Ticks) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).WatchesRawSource(source.Channel(r.events, &handler.EnqueueRequestForObject{})).Complete(r)
}

func (r *Ticks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "launching")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Ticks) Start(context.Context) error {
	for range time.Tick(30 * time.Second) {
		for _, widget := range r.known {
			r.events <- event.GenericEvent{Object: widget}
		}
	}
	return nil
}

// forgotten is neither exported nor made anywhere.
type forgotten struct{ base }

func (r *forgotten) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, req.Name); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
