package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// MistypedPredicate returns the assertion by which a predicate that is the watch's own takes the object of an event for
// another kind, and so lets nothing through, or by which it leaves this kind out of those whose updates it admits.
// It is not valid if there is none.
func (w *Watch) MistypedPredicate() flow.Site {
	if !w.hasTypedObjects() {
		return flow.Site{}
	}
	for _, filter := range w.Filters {
		if filter.Shared || w.Passes(filter, AnyUpdate) != paths.No {
			continue
		}
		var ofOthers []flow.Site
		for _, change := range []Change{Created, Deleted} {
			ofOthers = append(ofOthers, kindAssertions(w.evaluator.react(filter.Predicate, change.Event, w.Kind))...)
		}
		ofUpdates := kindAssertions(w.evaluator.react(filter.Predicate, AnyUpdate.Event, w.Kind))
		all := slices.Concat(ofUpdates, ofOthers)
		dropsAll := w.Passes(filter, Created) == paths.No && w.Passes(filter, Deleted) == paths.No
		if len(all) > 0 && (dropsAll || namesSeveralKinds(ofUpdates)) && !slices.ContainsFunc(all, w.assertsOwnKind) {
			return all[0]
		}
	}
	return flow.Site{}
}

func (w *Watch) assertsOwnKind(assertion flow.Site) bool {
	return framework.SameKind(assertion.Instr().Type.Kind, w.Kind)
}

func namesSeveralKinds(assertions []flow.Site) bool {
	return slices.ContainsFunc(assertions, func(assertion flow.Site) bool {
		return !framework.SameKind(assertion.Instr().Type.Kind, assertions[0].Instr().Type.Kind)
	})
}

// kindAssertions lists the assertions of an event's object to some known kind.
func kindAssertions(reaction *Reaction) (assertions []flow.Site) {
	for _, run := range reaction.Runs {
		assertions = append(assertions, assertionsOf(run, reaction.New)...)
	}
	return assertions
}

func assertionsOf(run *flow.Run, object *flow.Object) (assertions []flow.Site) {
	for assertion := range run.Root.Sites(ir.Assert) {
		if framework.IsKnown(assertion.Instr().Type.Kind) && slices.Contains(assertion.Operand(0).Objects(), object) {
			assertions = append(assertions, assertion)
		}
	}
	return assertions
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
func (w *Watch) otherKindAsserted(run *flow.Run, object *flow.Object) flow.Site {
	all := assertionsOf(run, object)
	if len(all) == 0 || w.assertsOwnKind(all[0]) || namesSeveralKinds(all) {
		return flow.Site{}
	}
	return all[0]
}
