package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isNotYet reports whether the waiting side is the one on which something is not the case.
// Equality with one state is as likely to be the goal.
func (w *Wait) isNotYet() bool {
	if w.countsUnfinished() {
		return findsZero(w.event.OtherSide())
	}
	if w.isSaidToBePending {
		return true
	}
	if constant, equal, ok := w.event.Equates(); ok {
		return equal == (constant == "" || constant == "0" || framework.IsInterimState(constant)) || w.isPending()
	}
	if findsEmpty(w.event) {
		return true
	}
	comparison := w.event.Comparison()
	if comparison == nil {
		return !w.event.Taken
	}
	if slices.ContainsFunc(comparison.Args, func(arg ir.Reg) bool { return w.event.Frame.Value(arg).IsZero() }) &&
		(comparison.Name == "==" || comparison.Name == "!=") {
		return w.event.Taken == (comparison.Name == "==")
	}
	return w.event.Taken == (comparison.Name == "!=" || comparison.Name[0] == '<')
}

func (w *Wait) isPending() bool {
	return w.event.IsBranch() && (findsPending(w.event) || w.isSaidToBePending || w.countsUnfinished() && w.isNotYet())
}

func (w *Wait) countsUnfinished() bool {
	return w.On == OtherStatus && framework.CountsUnfinished(w.Kind, w.Field) && w.event.Comparison() != nil
}

// findsPending recognises the side that has found a state which is named for being on the way, or has missed one that is named for the goal.
func findsPending(branch *paths.Event) bool {
	state, equal, compares := branch.Equates()
	return compares && (equal && framework.IsInterimState(state) || !equal && framework.IsReadyState(state))
}

// lacksWhilePending recognises the side that finds a value empty, inside a test that has found a state to be on its way.
func lacksWhilePending(graph *paths.Graph, branch *paths.Event) bool {
	return branch.Comparison() != nil && findsUnset(branch) && slices.ContainsFunc(graph.GuardsOf(branch.Site), func(guard *paths.Event) bool {
		return guard.Frame == branch.Frame && guard.Encloses(branch.Site) && findsPending(guard)
	})
}

// recordsInterimState reports whether the side of a test gives the reconciled object a state that is named for being on the way.
func (r *review) recordsInterimState(graph *paths.Graph, branch *paths.Event) bool {
	edits := r.interimEdits.get(graph, func() []*paths.Event {
		return slices.DeleteFunc(slices.Clone(graph.Events()), func(edit *paths.Event) bool { return !setsInterimState(edit) })
	})
	return slices.ContainsFunc(edits, func(edit *paths.Event) bool {
		return branch.Encloses(edit.Site) && branch.LeadsStraightTo(edit.Site)
	}) && !branch.Rejoins()
}

func setsInterimState(edit *paths.Event) bool {
	if !setsOwnStatus(edit) || !edit.Does(framework.SetField) {
		return false
	}
	state, _ := edit.Effect.Stored.Const()
	return framework.IsInterimState(state)
}
