// Package usual has a period that is no constant.
package usual

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

// +kubebuilder:object:root=true
type Probe struct {
	metav1.TypeMeta
	metav1.ObjectMeta

	Spec ProbeSpec
}

type ProbeSpec struct {
	// +kubebuilder:default="90s"
	Interval metav1.Duration
	// +kubebuilder:default:=20
	Seconds int32
	Pause   metav1.Duration
}

func (p *Probe) DeepCopyObject() runtime.Object {
	copied := *p
	return &copied
}

type ByInterval struct{ base }

func (r *ByInterval) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&Probe{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ByInterval) Reconcile(ctx context.Context, probe *Probe) (ctrl.Result, error) {
	if err := r.cloud.Resize(ctx, probe.Name, 7); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: probe.Spec.Interval.Duration}, nil
}

type BySeconds struct{ base }

func (r *BySeconds) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&Probe{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *BySeconds) Reconcile(ctx context.Context, probe *Probe) (ctrl.Result, error) {
	if err := r.cloud.Resize(ctx, probe.Name, 7); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Duration(probe.Spec.Seconds) * time.Second}, nil
}

// HasNoDefault may have no period at all.
type HasNoDefault struct{ base }

func (r *HasNoDefault) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&Probe{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *HasNoDefault) Reconcile(ctx context.Context, probe *Probe) (ctrl.Result, error) {
	if err := r.cloud.Resize(ctx, probe.Name, 7); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: probe.Spec.Pause.Duration}, nil
}

type Spreads struct{ base }

func (r *Spreads) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Spreads) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.cloud.Resize(ctx, widget.Name, 7); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Duration(float64(2*time.Minute) * (1 + rand.Float64()/4))}, nil
}

func after(seconds int) (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: time.Duration(math.Abs(float64(seconds))) * time.Second}, nil
}

type DropsSign struct{ base }

func (r *DropsSign) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *DropsSign) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.cloud.Resize(ctx, widget.Name, 7); err != nil {
		return ctrl.Result{}, err
	}
	return after(15)
}

// ComparesAside looks for a difference only while it reports a mistake, which does not end its period.
type ComparesAside struct{ base }

func (r *ComparesAside) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ComparesAside) complain(ctx context.Context, widget *api.Widget) error {
	before := widget.DeepCopy()
	if widget.Status.Message = "no image"; reflect.DeepEqual(before.Status, widget.Status) {
		return nil
	}
	return r.Status().Update(ctx, widget)
}

func (r *ComparesAside) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if widget.Spec.Image == "" {
		return ctrl.Result{}, r.complain(ctx, widget)
	}
	if err := r.cloud.Resize(ctx, widget.Name, 7); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

var (
	soon     = ctrl.Result{RequeueAfter: 5 * time.Second}
	later    = ctrl.Result{RequeueAfter: 3 * time.Minute}
	interval = 4 * time.Minute
)

// SetInterval overrides the default.
func SetInterval(every time.Duration) { interval = every }

type ReadyMade struct{ base }

func (r *ReadyMade) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *ReadyMade) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.cloud.Resize(ctx, widget.Name, 7); err != nil {
		return ctrl.Result{}, err
	}
	return soon, nil
}

type SlowsDown struct{ base }

func (r *SlowsDown) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SlowsDown) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.cloud.Resize(ctx, widget.Name, 7); err != nil {
		return ctrl.Result{}, err
	}
	if widget.Status.Ready {
		return later, nil
	}
	return soon, nil
}

type Overridable struct{ base }

func (r *Overridable) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Overridable) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.cloud.Resize(ctx, widget.Name, 7); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: interval}, nil
}
