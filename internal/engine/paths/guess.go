package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isGuess reports whether an undecided condition is the result of code that was not modelled.
// The state of the cluster, the clock and a remote call's outcome are real choices.
func (b *builder) isGuess(reg ir.Reg, taken bool) bool {
	if reg == ir.NoReg {
		return true
	}
	// That a call succeeds is no guess.
	if err, failed := b.fn.ErrorTest(ir.Branch{Condition: reg, Taken: taken}); err != ir.NoReg {
		return failed
	}
	origins := b.frame.Value(reg).Origins()
	if len(origins) > 0 {
		return slices.ContainsFunc(origins, func(origin *flow.Object) bool { return origin.Source == flow.Unknown && !origin.IsOverflow() })
	}
	for b.fn.Instrs[reg].Op == ir.Not || b.fn.Instrs[reg].Op == ir.Extract {
		if reg = b.fn.Instrs[reg].Args[0]; reg == ir.NoReg {
			return true
		}
	}
	return b.fn.Instrs[reg].Op == ir.Invoke || b.fn.Instrs[reg].Op == ir.Assert
}

// branchSide is one way in which one branch can go.
type branchSide struct {
	flow.Site
	taken bool
}

// retries knows which branches decide about a retry.
type retries struct {
	timers []flow.Timer
	// timed holds the frames in which, or below which, one of them is set.
	timed map[*flow.Frame]bool
	skips map[branchSide]bool
}

func newRetries(timers []flow.Timer) *retries {
	r := &retries{timers: timers, timed: map[*flow.Frame]bool{}, skips: map[branchSide]bool{}}
	for _, timer := range timers {
		for site := range timer.Stack() {
			r.timed[site.Frame] = true
		}
	}
	return r
}

// skipsRetry reports whether only the other side of a branch leads to an enqueue or to a delay.
func (r *retries) skipsRetry(s branchSide) bool {
	if s.Frame.Actions&flow.Enqueues == 0 && !r.timed[s.Frame] {
		return false
	}
	skips, known := r.skips[s]
	if known {
		return skips
	}
	fn := s.Frame.Func
	isSkipped := func(reg ir.Reg) bool { return fn.Guarded(s.Reg, !s.taken, fn.BlockOf(reg)) }
	skips = slices.ContainsFunc(r.timers, func(timer flow.Timer) bool {
		site, within := timer.In(s.Frame)
		return within && isSkipped(site.Reg)
	})
	for reg := s.Reg; !skips && s.Frame.Actions&flow.Enqueues != 0 && int(reg) < len(fn.Instrs); reg++ {
		skips = flow.Site{Frame: s.Frame, Reg: reg}.Actions()&flow.Enqueues != 0 && isSkipped(reg)
	}
	r.skips[s] = skips
	return skips
}

// SkipsRetry reports whether only the other side of a branch leads to an enqueue or a delay, or
// makes an error to return.
func (g *Graph) SkipsRetry(branch *Event) bool {
	if g.retries.skipsRetry(branchSide{branch.Site, branch.Taken}) {
		return true
	}
	fn := branch.Frame.Func
	other := fn.Side(branch.Reg, !branch.Taken)
	if !fn.IsLoopTest(branch.Reg) {
		return returnsNewError(branch.Frame, fn.Blocks[other])
	}
	// A loop that is left at once skips all of its body.
	after := fn.Reach(fn.Side(branch.Reg, branch.Taken), -1)
	for block, isInBody := range fn.Reach(other, fn.BlockOf(branch.Reg)) {
		if isInBody && !after[block] && returnsNewError(branch.Frame, fn.Blocks[block]) {
			return true
		}
	}
	return false
}

func returnsNewError(frame *flow.Frame, block ir.Block) bool {
	return frame.Func.Instrs[block.End-1].Op == ir.Return && makesError(frame, block.Start, block.End)
}

// makesError reports whether some instructions make an error, or call a helper that does nothing else.
func makesError(frame *flow.Frame, start, end ir.Reg) bool {
	for reg := start; reg < end; reg++ {
		call := frame.Func.Instrs[reg].Call
		if call == nil {
			continue
		}
		if call.Meaning.Op == framework.NewError || slices.ContainsFunc(frame.Step(reg).Callees, func(helper *flow.Frame) bool {
			return helper.Actions == 0 && helper.Depth > frame.Depth && makesError(helper, 0, ir.Reg(len(helper.Func.Instrs)))
		}) {
			return true
		}
	}
	return false
}
