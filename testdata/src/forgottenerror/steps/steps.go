// Package steps passes a step's verdict around by value and by pointer.
package steps

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

type verdict struct {
	result ctrl.Result
	errs   []error
	goesOn bool
}

func (v verdict) unpack() (ctrl.Result, error) { return v.result, errors.Join(v.errs...) }

func stops(v verdict) bool { return !v.goesOn }

type urgency string

func urgencyOf(widget *api.Widget) urgency {
	switch {
	case widget.Spec.Paused:
		return "none"
	case widget.Spec.Replicas > 1:
		return "low"
	}
	return "high"
}

type codedError struct {
	code    string
	urgency urgency
	cause   error
}

func (e *codedError) Error() string { return e.code + ": " + e.cause.Error() }

func failed(errs ...error) verdict { return verdict{result: ctrl.Result{Requeue: true}, errs: errs} }

// Audits has more verdicts than the walk keeps apart, and returns every one.
type Audits struct{ client.Client }

func (r *Audits) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if v := r.runSteps(ctx, widget); stops(v) {
		return v.unpack()
	}
	return r.save(ctx, widget).unpack()
}

func (r *Audits) runSteps(ctx context.Context, widget *api.Widget) verdict {
	for _, step := range []func(context.Context, *api.Widget) verdict{r.patchGadget, r.save} {
		if v := step(ctx, widget); stops(v) {
			return r.audit(ctx, widget, &v)
		}
	}
	return verdict{goesOn: true}
}

func (r *Audits) audit(ctx context.Context, widget *api.Widget, v *verdict) verdict {
	if err := r.Status().Update(ctx, widget); err != nil {
		return failed(append(v.errs, err)...)
	}
	return *v
}

func (r *Audits) patchGadget(ctx context.Context, widget *api.Widget) verdict {
	if err := r.Patch(ctx, &api.Gadget{}, client.Merge); err != nil {
		return failed(&codedError{"size", urgencyOf(widget), err})
	}
	if err := r.Patch(ctx, &api.Gadget{}, client.Merge); err != nil {
		return failed(&codedError{"color", urgencyOf(widget), err})
	}
	if err := r.Patch(ctx, &api.Gadget{}, client.Merge); err != nil {
		return failed(&codedError{"shape", urgencyOf(widget), err})
	}
	if err := r.Patch(ctx, &api.Gadget{}, client.Merge); err != nil {
		return failed(&codedError{"owner", urgencyOf(widget), err})
	}
	if err := r.Patch(ctx, &api.Gadget{}, client.Merge); err != nil {
		return failed(&codedError{"limits", urgencyOf(widget), err})
	}
	return verdict{goesOn: true}
}

func (r *Audits) save(ctx context.Context, widget *api.Widget) verdict {
	if err := r.Update(ctx, widget); err != nil {
		return failed(err)
	}
	return verdict{goesOn: true}
}

func (r *Audits) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}
