package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// ReactToUpdate runs a function that takes an update event, whatever it is wired to.
// It returns nil for any other function.
func (s *Setup) ReactToUpdate(fn *ir.Func) *Reaction {
	i := slices.IndexFunc(fn.Params, func(t *ir.Type) bool { return t != nil && framework.RoleOf(t.Name) == framework.UpdateEventType })
	if i < 0 || fn.Synthetic {
		return nil
	}
	r := s.evaluator.newReaction(framework.UpdateEvent, "")
	callable := s.Receivers(fn)[0]
	r.Runs = []*flow.Run{s.World.Call(callable, s.evaluator.arguments(r, callable), flow.Options{})}
	return r
}

// TestsGeneration reports whether a predicate passes an update for a new generation, and drops
// one that changes nothing else that it looks at.
func (w *Watch) TestsGeneration(filter Filter) bool {
	return w.Passes(filter, Updated(flow.Generation)) != paths.No && w.Passes(filter, Updated(flow.Version)) == paths.No
}

// IsIdleOnUpdate reports whether the handler tests the objects of an update, and then enqueues nothing whatever has changed.
// One that does not even look is taken to ignore updates on purpose.
func (w *Watch) IsIdleOnUpdate() bool {
	if w.Handler == nil || w.Role == Other || w.Handler.Role() == framework.EnqueueMapped {
		return false
	}
	looks := false
	for _, run := range w.evaluator.react(w.Handler, framework.UpdateEvent, w.Kind).Runs {
		if run.Root.Actions&(flow.Enqueues|flow.Remote|flow.CallsOutOfView) != 0 {
			return false
		}
		for test := range run.Root.Sites(ir.If) {
			looks = looks || len(test.Operand(0).Origins()) > 0
		}
	}
	return looks && w.enqueues(AnyUpdate) == paths.No
}

// IgnoresContent reports whether a predicate of the watch's own passes some update, but none that changes only the spec, the status, the labels or the annotations.
func (w *Watch) IgnoresContent(filter Filter) bool {
	passes := func(part flow.Part) bool { return w.Passes(filter, Updated(part)) != paths.No }
	return !filter.Shared && w.Passes(filter, AnyUpdate) != paths.No && !slices.ContainsFunc([]flow.Part{flow.Spec, flow.Status, flow.Labels, flow.Annotations}, passes)
}
