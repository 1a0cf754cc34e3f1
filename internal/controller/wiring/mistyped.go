package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// MistypedPredicate returns the assertion by which a predicate that is the watch's own takes the object of an event for
// another kind, and so lets nothing through. It is not valid if there is none.
func (w *Watch) MistypedPredicate() flow.Site {
	if !w.hasTypedObjects() {
		return flow.Site{}
	}
	changes := []Change{Created, AnyUpdate, Deleted}
	for _, filter := range w.Filters {
		passes := func(change Change) bool { return w.Passes(filter, change) != paths.No }
		if filter.Shared || slices.ContainsFunc(changes, passes) {
			continue
		}
		for _, change := range changes {
			reaction := w.evaluator.react(filter.Predicate, change.Event, w.Kind)
			for _, run := range reaction.Runs {
				if assertion := w.otherKindAsserted(run, reaction.New); assertion.IsValid() {
					return assertion
				}
			}
		}
	}
	return flow.Site{}
}

func (w *Watch) hasTypedObjects() bool {
	return w.Role != Other && !w.Untyped && !w.MetadataOnly && framework.IsKnown(w.Kind)
}

// MistypedHandler is the same for the handler, which then enqueues nothing.
func (w *Watch) MistypedHandler() flow.Site {
	if w.Handler == nil || !w.hasTypedObjects() {
		return flow.Site{}
	}
	if m := w.mapFunction().run; w.mapFunction().isIdle() {
		return w.otherKindAsserted(m.Run, m.object)
	}
	if w.Handler.Role() == framework.EnqueueMapped {
		return flow.Site{}
	}
	for _, change := range []Change{Created, AnyUpdate, Deleted} {
		reaction := w.evaluator.react(w.Handler, change.Event, w.Kind)
		if len(reaction.Runs) != 1 || reaction.Runs[0].Root.Actions&flow.Enqueues == 0 {
			continue
		}
		if assertion := w.otherKindAsserted(reaction.Runs[0], reaction.New); assertion.IsValid() && w.enqueues(change) == paths.No {
			return assertion
		}
	}
	return flow.Site{}
}

// otherKindAsserted returns an assertion of the object, if all in the run are to one kind that it is not.
// Code that tells several kinds apart is shared between watches.
func (w *Watch) otherKindAsserted(run *flow.Run, object *flow.Object) (first flow.Site) {
	for assertion := range run.Root.Sites(ir.Assert) {
		kind := assertion.Instr().Type.Kind
		if !framework.IsKnown(kind) || !slices.Contains(assertion.Operand(0).Objects(), object) {
			continue
		}
		if framework.SameKind(kind, w.Kind) || first.IsValid() && !framework.SameKind(kind, first.Instr().Type.Kind) {
			return flow.Site{}
		}
		if !first.IsValid() {
			first = assertion
		}
	}
	return first
}
