package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// retryLoop makes a call again after its failure.
type retryLoop struct {
	ir.Loop
	// spent is the block that a failure comes to only when a count of tries has run out, or -1.
	spent int32
}

// retryLoopOf returns the loop that answers the failure at hand, or nil.
func (f *tracker) retryLoopOf(t trail) *retryLoop {
	if t.check == nil || t.dropped != nil {
		return nil
	}
	return f.retryLoops.get(t.check, func() *retryLoop {
		if !triesAgain(t.call, t.check) {
			return nil
		}
		fn := t.call.Frame.Func
		loop := fn.LoopOf(fn.BlockOf(t.call.Reg))
		return &retryLoop{loop, exitWhenSpent(loop, t.check)}
	})
}

func (f *tracker) succeedsOnRetry(t trail, event *paths.Event) bool {
	return event.Kind == paths.Acted && event.Effect == t.fault.Effect && f.retryLoopOf(t) != nil
}

// leavesRetryLoop reports whether a path leaves such a loop after a failure, other than by giving up.
// The paths count no rounds, so it may be one that cannot happen.
func (f *tracker) leavesRetryLoop(t trail, event *paths.Event) bool {
	loop := f.retryLoopOf(t)
	if loop == nil || t.inBranch(event.Site) {
		return false
	}
	at, isInFrame := event.In(t.call.Frame)
	if !isInFrame {
		return true
	}
	fn := t.call.Frame.Func
	block := fn.BlockOf(at.Reg)
	return !loop.Has(block) && (loop.spent < 0 || !fn.Dominates(loop.spent, block))
}

// exitWhenSpent returns the block after a loop whose only test of its counter ends it, if nothing else leads there but a success. It is -1 otherwise.
func exitWhenSpent(loop ir.Loop, check *paths.Event) int32 {
	fn := check.Frame.Func
	counts := slices.DeleteFunc(slices.Clone(fn.WithOp(ir.If)), func(test ir.Reg) bool {
		return !loop.Has(fn.BlockOf(test)) || !dependsOnRound(fn, loop, fn.Instrs[test].Args[0], maxCounterDepth)
	})
	if len(counts) != 1 {
		return -1
	}
	exit := fn.Side(counts[0], loop.Has(fn.Side(counts[0], false)))
	isOtherWayOut := func(from int32) bool {
		isSuccess := from == fn.BlockOf(check.Reg) || fn.OnlyOn(check.Reg, !check.Taken, fn.Blocks[from].End-1)
		return fn.Dominates(loop.Head, from) && from != fn.BlockOf(counts[0]) && !isSuccess
	}
	if loop.Has(exit) || slices.ContainsFunc(fn.Blocks[exit].Preds, isOtherWayOut) {
		return -1
	}
	return exit
}

// maxCounterDepth is how many operations may lie between a loop's counter and its test.
const maxCounterDepth = 3

// dependsOnRound reports whether a value is worked out from one that the loop carries round.
func dependsOnRound(fn *ir.Func, loop ir.Loop, reg ir.Reg, depth int) bool {
	if reg == ir.NoReg || depth == 0 {
		return false
	}
	switch instr := &fn.Instrs[reg]; instr.Op {
	case ir.Phi:
		return fn.BlockOf(reg) == loop.Head && instr.Type.Is(ir.Plain)
	case ir.Binary, ir.Convert:
		return slices.ContainsFunc(instr.Args, func(arg ir.Reg) bool { return dependsOnRound(fn, loop, arg, depth-1) })
	}
	return false
}

// triesAgain recognises a loop that repeats a call after its failure, and that a success can leave at once.
// A loop over items goes round after either.
func triesAgain(call flow.Site, check *paths.Event) bool {
	fn := call.Frame.Func
	made := fn.BlockOf(call.Reg)
	if !fn.Blocks[made].InLoop || !fn.Reach(fn.Side(check.Reg, check.Taken), -1)[made] || flow.IsWorker(fn) {
		return false
	}
	loop := fn.LoopOf(made)
	succeeded := fn.Side(check.Reg, !check.Taken)
	if succeeded == loop.Head {
		return false
	}
	afterSuccess, afterFailure := fn.Reach(succeeded, loop.Head), fn.Reach(fn.Side(check.Reg, check.Taken), loop.Head)
	for block, isReached := range afterSuccess {
		leavesLoop := isReached && !afterFailure[block] && !loop.Has(int32(block))
		if leavesLoop && !fn.InFailureBranch(fn.Blocks[block].Start) {
			return true
		}
	}
	return !loop.Has(succeeded)
}
