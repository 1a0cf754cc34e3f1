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
	deciding := slices.DeleteFunc(slices.Clone(s.graph.GuardsOf(edit.Site)), func(guard *paths.Event) bool {
		return !guard.TestsOwn(edit.Effect.Path) || !leadsTo(guard, edit)
	})
	for _, guard := range append(deciding, s.resultTests(edit)...) {
		if !work.IsValid() {
			work = s.findWork(guard, edit)
		}
	}
	s.next[edit] = work
	return work
}

// resultTests lists the sides on which adding a finalizer or setting a condition is found to have changed the object.
func (s *handoffSearch) resultTests(edit *paths.Event) []*paths.Event {
	if edit.Effect.Op != framework.AddFinalizer && edit.Effect.Op != framework.SetCondition {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.graph.Events()), func(test *paths.Event) bool {
		if test.Kind != paths.Branched || test.Frame != edit.Frame {
			return true
		}
		isOfResult := test.Instr().Args[0] == edit.Reg && test.Taken
		return !isOfResult && (edit.Effect.Op != framework.AddFinalizer || !findsDifferenceAfter(test, edit))
	})
}

// findsDifferenceAfter recognises the side on which a comparison, right after an edit in its function, finds the reconciled object changed.
func findsDifferenceAfter(test, edit *paths.Event) bool {
	fn := test.Frame.Func
	isRightAfter := test.Reg > edit.Reg && fn.BlockOf(test.Reg) == fn.BlockOf(edit.Reg)
	return isRightAfter && test.FindsDifference() && slices.ContainsFunc(test.Condition().Origins(), isOwnField)
}

// leadsTo reports whether a branch decides that the edit is made, and goes the other way after it.
func leadsTo(guard, edit *paths.Event) bool {
	if fillsIn(guard, edit) || clears(guard, edit) {
		return true
	}
	if flow.PartOf(edit.Effect.Path) == flow.Status && !guard.Encloses(edit.Site) && !guard.LeadsStraightTo(edit.Site) {
		return false
	}
	// A field of the status moves a pass on only if its new value is known to change the test.
	if edit.Effect.Op != framework.SetField || flow.PartOf(edit.Effect.Path) != flow.Status {
		return true
	}
	stored, isConst := edit.Effect.Stored.Const()
	constant, equal, compares := guard.Equates()
	return isConst && compares && equal != (constant == stored) || catchesUp(guard, edit)
}

// catchesUp reports whether an edit gives a field the very value from which a branch has found it to differ.
func catchesUp(guard, edit *paths.Event) bool {
	x, operator, y := guard.Relation()
	stored := edit.Effect.Stored.Origins()
	isStored := func(side flow.Site) bool {
		return len(stored) == 1 && isOwnField(stored[0]) && slices.Equal(side.Value().Origins(), stored)
	}
	return operator == "!=" && (isStored(x) || isStored(y))
}

// fillsIn reports whether an edit gives a field of the status the first value, once a branch has found it to have none.
func fillsIn(guard, edit *paths.Event) bool {
	isOtherField := func(field string) bool { return !flow.Overlap(field, edit.Effect.Path) }
	return edit.Does(framework.SetField) && flow.PartOf(edit.Effect.Path) == flow.Status && !edit.Effect.Stored.IsZero() &&
		findsUnset(guard) && !slices.ContainsFunc(guard.OwnFields(), isOtherField)
}

// clears reports whether an edit empties a field, or takes away a label or an annotation, that a branch around it has found to be set.
func clears(guard, edit *paths.Event) bool {
	if !edit.Does(framework.SetField) || !guard.Encloses(edit.Site) || !slices.Contains(guard.OwnFields(), edit.Effect.Path) {
		return false
	}
	value, isEqual, _ := guard.Equates()
	isFoundSet := isEqual && value != "" || findsUnset(guard.OtherSide())
	return isFoundSet && edit.Effect.Stored.IsZero()
}

func (s *handoffSearch) findWork(guard, edit *paths.Event) flow.Site {
	// A further test on the way to the edit, as after an &&, has gone the same way.
	this := s.graph.After(guard, func(event *paths.Event) bool {
		return event.Kind != paths.Branched || event.Frame != guard.Frame || event.TestsError() || !event.OtherSide().Encloses(edit.Site)
	})
	stored, isConst := edit.Effect.Stored.Const()
	// A computed value that follows other work records it, as an id does. The other side is then upkeep, and no next step.
	isWorkBefore := func(work *paths.Event) bool { return work.ChangesOthers() && s.graph.After(work, nil).Has(edit) }
	if !isConst && (fillsIn(guard, edit) || catchesUp(guard, edit)) && slices.ContainsFunc(this.Effects(), isWorkBefore) {
		return flow.Site{}
	}
	// Which way a status sends the next pass is less certain, so this one must stop on every path.
	after := s.graph.After(edit, nil)
	if guard.Frame == edit.Frame && guard.Instr().Args[0] == edit.Reg {
		after = this
	}
	if flow.PartOf(edit.Effect.Path) == flow.Status &&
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
		if (work.ChangesOthers() || fillsInStatus) && !hasCall(this, work) {
			return work.Beside(guard.Site)
		}
	}
	return flow.Site{}
}
