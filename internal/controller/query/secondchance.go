package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// timedRound returns the call, on the way to a failure, that a loop makes again whenever a timer fires.
func (f *tracker) timedRound(t trail) flow.Site {
	for call := range t.call.Stack() {
		if call.Frame.Depth < f.r.model.Work.Depth || flow.IsWorker(call.Frame.Func) {
			break
		}
		fn := call.Frame.Func
		for _, loop := range loopsAround(fn, fn.BlockOf(call.Reg)) {
			test, failed, isTested := t.test()
			leavesLoop := call == t.call && isTested && !fn.Reach(fn.Side(test, failed), -1)[loop.Head]
			if !leavesLoop && runsOnTimer(fn, loop) {
				return call
			}
		}
	}
	return flow.Site{}
}

// loopsAround lists the loops that hold a block, the innermost first.
func loopsAround(fn *ir.Func, block int32) (loops []ir.Loop) {
	for loop := fn.LoopOf(block); loop.Has(block); loop = fn.LoopOf(fn.Blocks[loop.Head].Dominator) {
		loops = append(loops, loop)
	}
	return loops
}

// runsOnTimer reports whether a loop waits for the clock, and goes through no items and no count.
func runsOnTimer(fn *ir.Func, loop ir.Loop) bool {
	waits := false
	for i, block := range fn.Blocks {
		if !loop.Has(int32(i)) || fn.LoopOf(int32(i)).Head != loop.Head {
			continue
		}
		for _, instr := range fn.Instrs[block.Start:block.End] {
			isCounted := instr.Op == ir.Binary && instr.Name == "+" && instr.Args[0] != ir.NoReg &&
				fn.Instrs[instr.Args[0]].Op == ir.Phi && fn.BlockOf(instr.Args[0]) == loop.Head
			if instr.Op == ir.Next || isCounted {
				return false
			}
			waits = waits || sleeps(instr)
		}
	}
	// A ticker is made before its loop.
	return waits || slices.ContainsFunc(fn.Instrs, func(instr ir.Instr) bool {
		return instr.Call != nil && instr.Call.Meaning.Op.IsGuess() && framework.IsTimer(instr.Call.Func, false)
	})
}

// mendsChildFirst returns an update of a watched child that every path to a failure has made, and only after a test of
// what is stored. It is then likely to change the child, whose event brings another pass.
func (f *tracker) mendsChildFirst(t trail) *flow.Effect {
	for _, write := range f.r.model.Run.Effects {
		if write.Op != framework.Update && write.Op != framework.Patch || write == t.fault.Effect || write.Has(framework.DryRun|framework.StatusOnly) {
			continue
		}
		failed, isBeside := t.call.In(write.Frame)
		fn := write.Frame.Func
		if !isBeside || write.Reg >= failed.Reg || !fn.Dominates(fn.BlockOf(write.Reg), fn.BlockOf(failed.Reg)) || !f.r.isWatchedChild(write) {
			continue
		}
		isOfChild := func(origin *flow.Object) bool {
			holder := origin.Holder()
			return holder != nil && !holder.API.Own && holder.API.Read != nil && actsOn(write, holder.API.Kind)
		}
		if slices.ContainsFunc(f.graph.GuardsOf(write.Site), func(guard *paths.Event) bool {
			return guard.Encloses(write.Site) && slices.ContainsFunc(guard.Condition().Origins(), isOfChild)
		}) {
			return write
		}
	}
	return nil
}

// triesShortWay reports whether the failure only leads to the long way, on which the function goes without the call too,
// and makes other remote calls.
func (t trail) triesShortWay() bool {
	test, failed, isTested := t.test()
	if !isTested || t.fault.Effect.Op != framework.External {
		return false
	}
	fn := t.call.Frame.Func
	longWay := fn.Side(test, failed)
	if fn.Dominates(fn.BlockOf(t.call.Reg), longWay) || fn.Blocks[longWay].InLoop {
		return false
	}
	for block, isReached := range fn.Reach(longWay, -1) {
		for reg := fn.Blocks[block].Start; isReached && reg < fn.Blocks[block].End; reg++ {
			if (flow.Site{Frame: t.call.Frame, Reg: reg}).Actions()&(flow.Reads|flow.ReadsOutside|flow.Changes) != 0 {
				return true
			}
		}
	}
	return false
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
