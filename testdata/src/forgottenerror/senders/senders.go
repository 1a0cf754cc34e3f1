// Package senders holds controllers whose channel is fed by their own passes or handlers.
package senders

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"example.com/fixtures/src/api"
)

// Warms is told when its goroutine is done, which only some passes start.
type Warms struct {
	client.Client
	warmed chan event.GenericEvent
}

func (r *Warms) Setup(mgr ctrl.Manager) error {
	r.warmed = make(chan event.GenericEvent)
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WatchesRawSource(source.Channel(r.warmed, &handler.EnqueueRequestForObject{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Warms) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Paused {
		go func() {
			time.Sleep(time.Second)
			r.warmed <- event.GenericEvent{Object: widget}
		}()
		if err := r.Delete(ctx, &corev1.Pod{}); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "stopping")
		}
		return ctrl.Result{}, nil
	}
	if err := r.Update(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "updating")
	}
	return ctrl.Result{}, nil
}

// Tells sends to another controller, and has no such source itself.
type Tells struct {
	client.Client
	peer chan<- event.GenericEvent
}

func (r *Tells) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Tells) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	r.peer <- event.GenericEvent{Object: widget}
	if err := r.Update(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "updating")
	}
	return ctrl.Result{}, nil
}

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

type relay struct{ out chan<- event.GenericEvent }

func newRelay(out chan<- event.GenericEvent) handler.EventHandler { return &relay{out: out} }

func (h *relay) Create(_ context.Context, e event.CreateEvent, _ queue) {
	h.out <- event.GenericEvent{Object: e.Object}
}

func (h *relay) Update(context.Context, event.UpdateEvent, queue)   {}
func (h *relay) Delete(context.Context, event.DeleteEvent, queue)   {}
func (h *relay) Generic(context.Context, event.GenericEvent, queue) {}

// Relayed hears on its channel only what its handler has heard.
type Relayed struct{ client.Client }

func (r *Relayed) Setup(mgr ctrl.Manager) error {
	relayed := make(chan event.GenericEvent)
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.Node{}, newRelay(relayed)).
		WatchesRawSource(source.Channel(relayed, &handler.EnqueueRequestForObject{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Relayed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "updating")
	}
	return ctrl.Result{}, nil
}

// Shares gives its channel to a sender out of view too.
type Shares struct{ client.Client }

func (r *Shares) Setup(mgr ctrl.Manager, subscribe func(chan<- event.GenericEvent)) error {
	relayed := make(chan event.GenericEvent)
	subscribe(relayed)
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Watches(&corev1.Node{}, newRelay(relayed)).
		WatchesRawSource(source.Channel(relayed, &handler.EnqueueRequestForObject{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Shares) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "updating")
	}
	return ctrl.Result{}, nil
}

func announce(to chan<- event.GenericEvent, widget *api.Widget) {
	to <- event.GenericEvent{Object: widget}
}

// Lends hands its channel to a helper that sends once.
type Lends struct {
	client.Client
	lent chan event.GenericEvent
}

func (r *Lends) Setup(mgr ctrl.Manager) error {
	r.lent = make(chan event.GenericEvent)
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WatchesRawSource(source.Channel(r.lent, &handler.EnqueueRequestForObject{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Lends) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Paused {
		announce(r.lent, widget)
		return ctrl.Result{}, nil
	}
	if err := r.Update(ctx, &corev1.Service{}); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Error(err, "updating")
	}
	return ctrl.Result{}, nil
}

// Ticks calls that helper from a timer.
type Ticks struct {
	client.Client
	ticked chan event.GenericEvent
}

func (r *Ticks) Setup(mgr ctrl.Manager) error {
	r.ticked = make(chan event.GenericEvent)
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WatchesRawSource(source.Channel(r.ticked, &handler.EnqueueRequestForObject{})).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Ticks) Sweep(widget *api.Widget) {
	for range time.Tick(time.Minute) {
		announce(r.ticked, widget)
	}
}

func (r *Ticks) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Service{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "updating")
	}
	return ctrl.Result{}, nil
}
