package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// maxStepDepth is how many functions may lie between a wait and the step that it stops.
const maxStepDepth = 3

// stopsStep reports whether the wait makes a helper return before a write, while the pass goes on with other work.
func (r *review) stopsStep(w *Wait, graph *paths.Graph) bool {
	isPlainWait := w.On == Arrival && !w.IsForAnyMember || w.On == OtherStatus && w.isNotYet()
	if !isPlainWait || w.after != nil || graph.Deleting || r.wakesAnyway(w.need).Truth != No {
		return false
	}
	for call := range w.event.Stack() {
		step := call.Frame
		if step.Depth <= r.model.Work.Depth || w.event.Frame.Depth-step.Depth >= maxStepDepth {
			break
		}
		within := func(event *paths.Event) bool { return event.Kind != paths.Returned || event.Frame != step }
		if slices.ContainsFunc(graph.After(w.event, within).Effects(), worksOn) {
			break
		}
		otherwise := graph.After(graph.Opposite(w.event), within).Effects()
		if i := slices.IndexFunc(otherwise, (*paths.Event).ChangesOthers); i >= 0 {
			isAsWanted := slices.ContainsFunc(otherwise, func(event *paths.Event) bool { return r.changesSubject(w, event) })
			return !isAsWanted && r.skipsForGood(w, graph, otherwise[i])
		}
	}
	return false
}

// skipsForGood reports whether nothing later in the pass makes up for a skipped write, or brings about what is awaited.
func (r *review) skipsForGood(w *Wait, graph *paths.Graph, write *paths.Event) bool {
	if !write.Did(flow.Writes) || len(write.Effect.Kinds()) != 1 {
		return false
	}
	w.after, w.otherwise = graph.AfterAlone(w.event), graph.After(graph.Opposite(w.event), nil)
	w.work, w.IsOfOneStep = write.Beside(w.event.Site), true
	makesUp := func(event *paths.Event) bool {
		isOtherWrite := event != write && event.Did(flow.Writes|flow.Deletes) && !event.Effect.Own
		return event.Did(flow.CallsOutOfView) || isOtherWrite && (mayActOn(event.Effect, w.Kind) || mayActOn(event.Effect, write.Effect.Kinds()[0]))
	}
	return !w.isSettledLater() && !slices.ContainsFunc(w.after.Effects(), makesUp) && r.stopsEarly(w)
}
