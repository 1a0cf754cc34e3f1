// Package paced has timers, of which only some are a period.
package paced

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Noted keeps its wait in a variable.
type Noted struct{ client.Client }

func (r *Noted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error { // want `the Widget controls Services that nothing watches, and a finished pass sets no timer`
		return ctrl.SetControllerReference(&widget, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	var result ctrl.Result
	if service.Spec.ClusterIP == "" {
		result.RequeueAfter = 5 * time.Second
	}
	return result, nil
}

func (r *Noted) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Stepped goes on to the next step while one waits.
type Stepped struct{ client.Client }

func (r *Stepped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var result ctrl.Result
	for _, step := range []func(context.Context, *api.Widget) (ctrl.Result, error){r.expose, r.finish} {
		asked, err := step(ctx, &widget)
		if err != nil {
			return ctrl.Result{}, err
		}
		if asked.RequeueAfter > 0 {
			result.RequeueAfter = asked.RequeueAfter
		}
	}
	return result, nil
}

func (r *Stepped) expose(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error { // want `the Widget controls Services that nothing watches, and a finished pass sets no timer`
		return ctrl.SetControllerReference(widget, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	if service.Spec.ClusterIP == "" {
		return ctrl.Result{RequeueAfter: 5 * time.Second}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Stepped) finish(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Stepped) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Retrying has a setting for the pause after a failure.
type Retrying struct {
	client.Client
	Pause time.Duration
}

func (r *Retrying) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error { // want `the Widget controls Services that nothing watches, and a finished pass sets no timer`
		return ctrl.SetControllerReference(&widget, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{RequeueAfter: r.Pause}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Retrying) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Held has one for a wait before its work.
type Held struct {
	client.Client
	Pause time.Duration
}

func (r *Held) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Annotations["hold"] != "" {
		return ctrl.Result{RequeueAfter: r.Pause}, nil
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error { // want `the Widget controls Services that nothing watches, and a finished pass sets no timer`
		return ctrl.SetControllerReference(&widget, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *Held) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Hourly comes back, but late.
type Hourly struct{ client.Client }

func (r *Hourly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error { // want `may not come back for 1h0m0s, so one that is changed or deleted stays so until then`
		return ctrl.SetControllerReference(&widget, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}

func (r *Hourly) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Optional has a setting for its period.
type Optional struct {
	client.Client
	Period time.Duration
}

func (r *Optional) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error {
		return ctrl.SetControllerReference(&widget, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	if r.Period > 0 {
		return ctrl.Result{RequeueAfter: r.Period}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Optional) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

// Delegating hands on the period of a helper that can also stop early.
type Delegating struct{ client.Client }

func (r *Delegating) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	result, err := r.sync(ctx, req, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	return result, nil
}

func (r *Delegating) sync(ctx context.Context, req ctrl.Request, widget api.Widget) (ctrl.Result, error) {
	if widget.Annotations["hold"] != "" {
		return ctrl.Result{}, nil
	}
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, service, func() error {
		return ctrl.SetControllerReference(&widget, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func (r *Delegating) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

var interval, _ = time.ParseDuration("1h")

// Parsed spells its period out.
type Parsed struct{ client.Client }

func (r *Parsed) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(r)
}

func (r *Parsed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service := &corev1.Service{}
	if err := ctrl.SetControllerReference(&widget, service, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Create(ctx, service); client.IgnoreAlreadyExists(err) != nil { // want `unwatchedchild/slow: .*1h`
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: interval}, nil
}
