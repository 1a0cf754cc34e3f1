package unsaved

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type Returns struct{ client.Client }

func (r *Returns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Spec.Image == "" {
		widget.Status.Phase = api.Failed // want `Status.Phase of the Widget is set and no write of its status follows`
		widget.Status.Message = "no image"
		return ctrl.Result{}, nil
	}
	widget.Status.Phase = api.Running
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Fetches saves a fresh copy, and carries only some of its changes over.
type Fetches struct{ client.Client }

func (r *Fetches) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	widget.Status.Message = "ready" // want `Status.Message of the Widget is set and no write of its status follows`
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		var latest api.Widget
		if err := r.Get(ctx, req.NamespacedName, &latest); err != nil {
			return err
		}
		latest.Status.Ready = widget.Status.Ready
		return r.Status().Update(ctx, &latest)
	})
}

type Defers struct{ client.Client }

func (r *Defers) Reconcile(ctx context.Context, req ctrl.Request) (_ ctrl.Result, err error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	defer func() { err = r.Status().Update(ctx, widget) }()
	widget.Status.Ready = true
	return ctrl.Result{}, nil
}

// HandsOver leaves the write to whoever reads the channel.
type HandsOver struct {
	client.Client
	writes chan *api.Widget
}

func (r *HandsOver) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	r.writes <- widget
	return ctrl.Result{}, nil
}

// Defaults fills in the spec for its own use.
type Defaults struct{ client.Client }

func (r *Defaults) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Spec.Image == "" {
		widget.Spec.Image = "busybox"
	}
	widget.Status.Message = widget.Spec.Image
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Note has no status subresource, so a plain write stores its status.
type Note struct {
	metav1.TypeMeta
	metav1.ObjectMeta

	Status api.Status
}

func (n *Note) DeepCopyObject() runtime.Object { return new(*n) }

func MarkRead(ctx context.Context, c client.Client, note *Note) error {
	note.Status.Ready = true
	return c.Update(ctx, note)
}
