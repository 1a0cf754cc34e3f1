package query

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isFinal reports whether the pass records the outcome as final, and so waits for nothing.
func (w *Wait) isFinal(graph *paths.Graph) bool {
	return w.records(func(edit *paths.Event) bool {
		if w.On.isTime() && edit.Does(framework.SetCondition) {
			// A condition that is set before the time has come tells of the wait, not of its outcome.
			return false
		}
		return graph.BarsLaterPasses(edit, w.event.Site) || fillsInBar(graph, edit, w.event.Site) || failsWhole(edit) && !w.recoversFrom(graph, edit)
	})
}

// recoversFrom reports whether a pass after the arrival of a user's object does all the work, in spite of a recorded failure.
func (w *Wait) recoversFrom(graph *paths.Graph, failure *paths.Event) bool {
	return w.isForUsersObject() && !slices.ContainsFunc(w.otherwise.Effects(), func(work *paths.Event) bool {
		return work.Did(flow.Changes) && graph.BarsLaterPasses(failure, work.Site)
	})
}

// isForUsersObject reports whether the wait is for the arrival of an object that a user names.
func (w *Wait) isForUsersObject() bool {
	return w.On == Arrival && w.read.Op == framework.Get && w.need.changes[0].whose == aUsers
}

// givesUp reports whether the pass calls the absence a failure, in its status or by a terminal error.
func (w *Wait) givesUp() bool {
	return w.records(failsWhole) || !slices.ContainsFunc(w.endings, func(e Ending) bool { return !e.returned.Terminal })
}

// records reports whether the waiting side makes an edit of the reconciled object that matches.
func (w *Wait) records(matches func(edit *paths.Event) bool) bool {
	return slices.ContainsFunc(w.after.Effects(), func(event *paths.Event) bool {
		if !event.SetsOwn() || w.event.IsBranch() && !w.event.Encloses(event.Site) && (!w.isInCaller(event) || w.otherwise.Has(event)) {
			return false
		}
		return matches(event)
	})
}

// failsWhole leaves out the failure of one member of a list, such as a condition.
func failsWhole(edit *paths.Event) bool {
	return edit.RecordsFailure() && !strings.Contains(edit.Effect.Path, "[")
}

// fillsInBar reports whether an edit sets a pointer that has to be nil for a pass to come to site.
func fillsInBar(graph *paths.Graph, edit *paths.Event, site flow.Site) bool {
	stored := edit.Effect.Stored
	return edit.Does(framework.SetField) && len(stored.Objects()) > 0 && !stored.Zero && slices.ContainsFunc(graph.GuardsOf(site), func(guard *paths.Event) bool {
		return guard.TestsOwn(edit.Effect.Path) && guard.Comparison() != nil && findsUnset(guard)
	})
}
