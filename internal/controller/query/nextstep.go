package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// nextStep returns what the next pass would do, were it to see an edit, that this pass does not. It is
// valid only if the edit is one step of a sequence: it changes what led to it, and the other way leads to work.
func (s *handoffSearch) nextStep(edit *paths.Event) flow.Site {
	work, known := s.next[edit]
	if known {
		return work
	}
	for _, guard := range slices.Concat(s.graph.GuardsOf(edit.Site), s.resultTests(edit)) {
		if !work.IsValid() && guard.TestsOwn(edit.Effect.Path) && leadsTo(guard, edit) {
			work = s.findWork(guard, edit)
		}
	}
	s.next[edit] = work
	return work
}

// resultTests lists the branches on whether an edit, such as AddFinalizer, changed anything.
func (s *handoffSearch) resultTests(edit *paths.Event) []*paths.Event {
	if edit.Effect.Op != framework.AddFinalizer {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.graph.Events()), func(test *paths.Event) bool {
		return test.Kind != paths.Branched || test.Frame != edit.Frame || test.Instr().Args[0] != edit.Reg
	})
}

// leadsTo reports whether a branch decides that the edit is made, or tests that it changed something.
func leadsTo(guard, edit *paths.Event) bool {
	if guard.Frame == edit.Frame && guard.Instr().Args[0] == edit.Reg {
		return guard.Taken
	}
	if fillsIn(guard, edit) {
		return true
	}
	if flow.PartOf(edit.Effect.Path) == flow.Status && !guard.Encloses(edit.Site) {
		return false
	}
	// A field of the status moves a pass on only if its new value is known to change the test.
	if edit.Effect.Op != framework.SetField || flow.PartOf(edit.Effect.Path) != flow.Status {
		return true
	}
	stored, isConst := edit.Effect.Stored.Const()
	constant, equal, compares := guard.Equates()
	return isConst && compares && equal != (constant == stored)
}

// fillsIn reports whether an edit gives a field of the status the first value, once a branch has found it to have none.
func fillsIn(guard, edit *paths.Event) bool {
	isOtherField := func(field string) bool { return !flow.Overlap(field, edit.Effect.Path) }
	return edit.Does(framework.SetField) && flow.PartOf(edit.Effect.Path) == flow.Status && !edit.Effect.Stored.IsZero() &&
		findsUnset(guard) && !slices.ContainsFunc(guard.OwnFields(), isOtherField)
}

func (s *handoffSearch) findWork(guard, edit *paths.Event) flow.Site {
	// A further test on the way to the edit, as after an &&, has gone the same way.
	this := s.graph.After(guard, func(event *paths.Event) bool {
		return event.Kind != paths.Branched || event.Frame != guard.Frame || event.TestsError() || !event.OtherSide().Encloses(edit.Site)
	})
	stored, isConst := edit.Effect.Stored.Const()
	// A computed value that follows other work records it, as an id does. The other side is then upkeep, and no next step.
	if !isConst && fillsIn(guard, edit) && slices.ContainsFunc(this.Effects(), (*paths.Event).ChangesOthers) {
		return flow.Site{}
	}
	// Which way a status sends the next pass is less certain, so this one must stop on every path.
	if after := s.graph.After(edit, nil); flow.PartOf(edit.Effect.Path) == flow.Status &&
		(slices.ContainsFunc(after.Effects(), (*paths.Event).ChangesOthers) ||
			slices.ContainsFunc(after.Returns, func(returned *paths.Event) bool { return returned.Retry != paths.NoRetry })) {
		return flow.Site{}
	}
	sawEdit := func(event *paths.Event) bool {
		if !isConst || edit.Effect.Op != framework.SetField || !event.TestsOwn(edit.Effect.Path) {
			return true
		}
		constant, equal, compares := event.Equates()
		return !compares || equal == (constant == stored)
	}
	for _, work := range s.graph.After(s.graph.Opposite(guard), sawEdit).Effects() {
		// Once the finalizer is on, even filling in the status is work left.
		fillsInStatus := edit.Effect.Op == framework.AddFinalizer && work.EditsOwn() && flow.PartOf(work.Effect.Path) == flow.Status
		if (work.ChangesOthers() || fillsInStatus) && !this.HasCall(work) {
			return work.Beside(guard.Site)
		}
	}
	return flow.Site{}
}
