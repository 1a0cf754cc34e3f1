package wakers

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func pointerTo[T any](value T) *T { return &value }

// NotesThroughPointer keeps the text of the error in a variable that nothing tests.
type NotesThroughPointer struct{ base }

func (r *NotesThroughPointer) SetupWithManager(mgr ctrl.Manager) error {
	return specChanges(mgr).Complete(r)
}

func (r *NotesThroughPointer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.get(ctx, req)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `forgottenerror/stops`
		ctrl.LoggerFrom(ctx).Info("not launched", "reason", pointerTo(err.Error()))
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
