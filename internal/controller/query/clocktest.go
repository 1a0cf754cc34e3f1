package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// turnsOnClock reports whether a deadline decides something in the pass, although no work is seen to wait for it,
// as when a helper sorts objects by their age. It leaves out the throttles.
func (r *review) turnsOnClock(w *Wait, graph *paths.Graph) bool {
	if w.On != Deadline || graph.Deleting || r.model.Run.Root.Actions&flow.Changes == 0 {
		return false
	}
	verdict := firstOutcome(w.event.OtherSide())
	if !verdict.IsValid() || slices.ContainsFunc(graph.Events(), func(event *paths.Event) bool {
		return r.resetsClock(w, event) && w.event.OtherSide().Guards(event.Site)
	}) {
		return false
	}
	w.after, w.otherwise = graph.AfterAlone(w.event), graph.After(graph.Opposite(w.event), nil)
	w.work, w.IsIndirect, w.hasNoExit = verdict, true, true
	return !w.isSettledLater() && slices.ContainsFunc(w.otherwise.Effects(), func(later *paths.Event) bool { return later.Did(flow.Changes) })
}

// firstOutcome returns the first thing that only the side of a branch does: a helper's return of a value, or an addition to a list.
func firstOutcome(side *paths.Event) flow.Site {
	fn := side.Frame.Func
	isHelper := side.Frame.Actions&(flow.Remote|flow.Edits) == 0 && len(fn.Results) > 0 && fn.ErrorResult() != 0
	for reg := side.Reg + 1; int(reg) < len(fn.Instrs); reg++ {
		site := flow.Site{Frame: side.Frame, Reg: reg}
		if op := site.Instr().Op; (op == ir.Return && isHelper || op == ir.Append) && side.Encloses(site) {
			return site
		}
	}
	return flow.Site{}
}

// timedLoopAround returns the call, on the way to a test, that a loop of the pass makes again whenever a timer fires.
func (r *review) timedLoopAround(test flow.Site) flow.Site {
	for call := range test.Stack() {
		fn := call.Frame.Func
		if call.Frame.Depth < r.model.Work.Depth || flow.IsWorker(fn) {
			break
		}
		if slices.ContainsFunc(loopsAround(fn, fn.BlockOf(call.Reg)), func(loop ir.Loop) bool { return runsOnTimer(fn, loop) }) {
			return call
		}
	}
	return flow.Site{}
}
