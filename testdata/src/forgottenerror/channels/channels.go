// Package channels drops an error in controllers that also watch a channel.
package channels

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

func watching(mgr ctrl.Manager, events source.Source, r reconcile.ObjectReconciler[*api.Widget]) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WatchesRawSource(events).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

// Notified sends only when a caller has news, which a failure is not.
type Notified struct {
	base
	news chan event.GenericEvent
}

func (r *Notified) Setup(mgr ctrl.Manager) error {
	r.news = make(chan event.GenericEvent)
	return watching(mgr, source.Channel(r.news, &handler.EnqueueRequestForObject{}), r)
}

func (r *Notified) Tell(widget *api.Widget) { r.news <- event.GenericEvent{Object: widget} }

func (r *Notified) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "launching")
	}
	return ctrl.Result{}, nil
}

type Offered struct {
	base
	offers chan event.GenericEvent
}

func SetupOffered(mgr ctrl.Manager, machines *cloud.Client) (*Offered, error) {
	r := &Offered{base: base{mgr.GetClient(), machines}, offers: make(chan event.GenericEvent, 1)}
	return r, watching(mgr, source.Channel(r.offers, &handler.EnqueueRequestForObject{}), r)
}

func (r *Offered) Offer(widget *api.Widget) {
	select {
	case r.offers <- event.GenericEvent{Object: widget}:
	default:
	}
}

func (r *Offered) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "launching")
	}
	return ctrl.Result{}, nil
}

// Resends brings its own key back.
type Resends struct {
	base
	retries chan event.GenericEvent
}

func (r *Resends) Setup(mgr ctrl.Manager) error {
	r.retries = make(chan event.GenericEvent, 1)
	return watching(mgr, source.Channel(r.retries, &handler.EnqueueRequestForObject{}), r)
}

func (r *Resends) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "launching")
		r.retries <- event.GenericEvent{Object: widget}
	}
	return ctrl.Result{}, nil
}

// Lends hands its channel to senders out of view.
type Lends struct {
	base
	lent chan event.GenericEvent
}

func (r *Lends) Setup(mgr ctrl.Manager) error {
	r.lent = make(chan event.GenericEvent)
	return watching(mgr, source.Channel(r.lent, &handler.EnqueueRequestForObject{}), r)
}

func (r *Lends) Events() chan<- event.GenericEvent { return r.lent }

func (r *Lends) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "launching")
	}
	return ctrl.Result{}, nil
}

// Sweeps offers every Widget once a minute.
type Sweeps struct {
	base
	swept chan event.GenericEvent
	known []*api.Widget
}

func (r *Sweeps) Setup(mgr ctrl.Manager) error {
	r.swept = make(chan event.GenericEvent)
	return watching(mgr, source.Channel(r.swept, &handler.EnqueueRequestForObject{}), r)
}

func (r *Sweeps) Start(ctx context.Context) error {
	for range time.Tick(time.Minute) {
		for _, widget := range r.known {
			select {
			case r.swept <- event.GenericEvent{Object: widget}:
			case <-ctx.Done():
				return nil
			}
		}
	}
	return nil
}

func (r *Sweeps) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "launching")
	}
	return ctrl.Result{}, nil
}
