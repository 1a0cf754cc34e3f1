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
	if w.isOfOneRound = r.stopsRound(w, graph); w.isOfOneRound {
		return true
	}
	for call := range w.event.Stack() {
		step := call.Frame
		if step.Depth <= r.model.Work.Depth || w.event.Frame.Depth-step.Depth >= maxStepDepth {
			break
		}
		within := func(event *paths.Event) bool { return event.Kind != paths.Returned || event.Frame != step }
		if slices.ContainsFunc(graph.After(w.event, within).Effects(), r.worksOn) {
			break
		}
		otherwise := graph.After(graph.Opposite(w.event), within).Effects()
		if slices.ContainsFunc(otherwise, (*paths.Event).ChangesOthers) {
			return r.skipsForGood(w, graph, otherwise) && r.stopsEarly(w)
		}
	}
	return false
}

// stopsRound reports whether the absence of a user's object makes a loop go on to the next member before a write.
func (r *review) stopsRound(w *Wait, graph *paths.Graph) bool {
	read, fn := w.event.Site, w.event.Frame.Func
	if !w.isForUsersObject() || w.event.IsBranch() || !fn.Blocks[fn.BlockOf(read.Reg)].InLoop {
		return false
	}
	loop := fn.LoopOf(fn.BlockOf(read.Reg))
	within := func(event *paths.Event) bool {
		return event.Frame != read.Frame || event.Reg > read.Reg && loop.Has(fn.BlockOf(event.Reg))
	}
	inRound := func(start *paths.Event) []*paths.Event {
		return slices.DeleteFunc(graph.After(start, within).Effects(), func(event *paths.Event) bool {
			call, isInFrame := event.In(read.Frame)
			return !isInFrame || !loop.Has(fn.BlockOf(call.Reg))
		})
	}
	return !slices.ContainsFunc(inRound(w.event), r.worksOn) && r.skipsForGood(w, graph, inRound(graph.Opposite(w.event)))
}

// skipsForGood reports whether nothing later in the pass makes up for the first change among some skipped effects, or brings about what is awaited.
func (r *review) skipsForGood(w *Wait, graph *paths.Graph, skipped []*paths.Event) bool {
	isAsWanted := slices.ContainsFunc(skipped, func(event *paths.Event) bool { return r.changesSubject(w, event) && !r.onlyMarks(w, event) })
	i := slices.IndexFunc(skipped, func(event *paths.Event) bool { return event.ChangesOthers() && !r.changesSubject(w, event) })
	if isAsWanted || i < 0 {
		return false
	}
	write := skipped[i]
	isOutside := write.Did(flow.MutatesOutside)
	if !isOutside && (!write.Did(flow.Writes) || len(write.Effect.Kinds()) != 1) || isOutside && !w.isForUsersObject() {
		return false
	}
	w.after, w.otherwise = graph.AfterAlone(w.event), graph.After(graph.Opposite(w.event), nil)
	w.work, w.IsOfOneStep = write.Beside(w.event.Site), true
	makesUp := func(event *paths.Event) bool {
		switch {
		case !r.worksOn(event) || slices.Contains(skipped, event):
			return false
		case event.Did(flow.MutatesOutside):
			return isOutside
		}
		return event.Did(flow.CallsOutOfView) || mayActOn(event.Effect, w.Kind) || !isOutside && mayActOn(event.Effect, write.Effect.Kinds()[0])
	}
	return !r.isSettledLater(w, graph) && !slices.ContainsFunc(w.after.Effects(), makesUp)
}
