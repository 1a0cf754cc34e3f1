package awaitchange

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// findSkippedWork looks on the other side of the wait for something that this side never does.
func (s *stall) findSkippedWork(graph *paths.Graph) bool {
	var skipped *paths.Event
	for _, event := range graph.After(graph.Opposite(s.event), nil).Effects() {
		// In a loop this side reaches the other side's own calls too, for the next member.
		if s.after.Has(event) && (!s.event.IsBranch() || !s.event.OtherSide().Encloses(event.Site) || !s.changesSubject(event)) {
			continue
		}
		if s.changesSubject(event) {
			return false
		}
		if s.isWork(event) && (skipped == nil || !skipped.ChangesOthers() && event.ChangesOthers()) {
			skipped = event
		}
	}
	if skipped == nil {
		return false
	}
	s.work = skipped.Beside(s.event.Site)
	return s.wait.subject == clock || s.stopsEarly()
}

// changesSubject reports whether the other side changes the very thing that was tested, so that
// this side found it already as wanted.
func (s *stall) changesSubject(event *paths.Event) bool {
	switch {
	case s.wait.subject == external:
		return event.Did(flow.MutatesOutside)
	case s.wait.subject == clock || !event.Did(flow.Writes|flow.Deletes):
		return false
	}
	kinds := event.Effect.Kinds()
	return len(kinds) == 0 && !event.Effect.Own && s.wait.subject != present ||
		slices.ContainsFunc(kinds, func(kind framework.Kind) bool { return framework.SameKind(kind, s.wait.kind) || s.compares(kind) })
}

// compares reports whether the test also looks at another object of kind, as one for a difference does.
func (s *stall) compares(kind framework.Kind) bool {
	return s.event.IsBranch() && slices.ContainsFunc(s.event.Condition().Origins(), func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && !holder.API.Own && framework.SameKind(holder.API.Kind, kind)
	})
}

func (s *stall) isWork(event *paths.Event) bool {
	switch {
	case s.wait.subject == present || event.Releases():
		return event.Releases()
	case event.Did(flow.Changes) && (!event.Effect.Own || event.Effect.Op == framework.Delete), event.Does(framework.AddFinalizer):
		return true
	}
	// Progress that shows only in the status counts where the wait is plainly for progress.
	return event.EditsOwn() && flow.PartOf(event.Effect.Path) == flow.Status && s.event.IsBranch() &&
		(s.wait.subject == clock || s.isNotYet()) && s.event.OtherSide().Guards(event.Site) && !s.fillsInToo(event.Effect)
}

// fillsInToo reports whether the waiting side also gives a computed value to the field that the other side does.
func (s *stall) fillsInToo(edit *flow.Effect) bool {
	isComputed := func(edit *flow.Effect) bool {
		return edit.Op == framework.SetField && len(edit.Stored.Origins()) > 0 && len(edit.Stored.Consts) == 0
	}
	return isComputed(edit) && slices.ContainsFunc(s.after.Effects(), func(event *paths.Event) bool {
		return event.EditsOwn() && event.Effect.Path == edit.Path && isComputed(event.Effect) && s.event.Guards(event.Site)
	})
}

// isNotYet reports whether the waiting side is the one on which something is not the case.
// Equality with one state is as likely to be the goal.
func (s *stall) isNotYet() bool {
	if constant, equal, ok := s.event.Equates(); ok {
		return equal == (constant == "" || constant == "0")
	}
	comparison := s.event.Comparison()
	if comparison == nil {
		return !s.event.Taken
	}
	if slices.ContainsFunc(comparison.Args, func(arg ir.Reg) bool { return s.event.Frame.Value(arg).IsZero() }) &&
		(comparison.Name == "==" || comparison.Name == "!=") {
		return s.event.Taken == (comparison.Name == "==")
	}
	return s.event.Taken == (comparison.Name == "!=" || comparison.Name[0] == '<')
}

// stopsEarly reports whether the waiting side leaves by a return of its own, rather than
// pass by an optional step.
func (s *stall) stopsEarly() bool {
	returned := s.exit()
	if returned == nil || s.event.IsBranch() && s.event.Frame != s.work.Frame {
		return false
	}
	fn := s.work.Frame.Func
	return !fn.Reach(fn.BlockOf(s.work.Reg), -1)[fn.BlockOf(returned.Reg)] || s.event.IsBranch() && s.event.Encloses(returned.Site)
}
