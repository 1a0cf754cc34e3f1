package forgottenerror

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// settles reports whether an event shows that the failure is dealt with, or may be.
func (f *follower) settles(t trail, event *paths.Event) bool {
	inBranch := func() bool { return t.dropped == nil && t.check != nil && t.check.Encloses(event.Site) }
	switch event.Kind {
	case paths.Failed:
		return event.Reason == "" || event.Reason == framework.OtherReason || event.IsGone() || t.dropped == nil && resends(t.fault.Effect, event.Effect)
	case paths.Classified:
		return t.dropped != nil
	case paths.Unfollowed:
		return true
	case paths.Kept:
		return t.dropped == nil
	case paths.Flagged:
		return inBranch() && event.Frame == t.call.Frame && event.Instr().Type.Is(ir.Bool)
	case paths.Branched:
		// Giving up behind a count of tries is retrybudget's concern.
		return event.TestsTries() && f.pass.Run.Root.Actions&flow.Enqueues != 0
	case paths.Acted:
		if event.Releases() {
			// A finalizer that goes although the cleanup failed is finalizerleak's concern, and an unsaved status goes with its object.
			return t.fault.Effect.Op == framework.External || t.fault.Effect.Own && t.fault.Effect.Has(framework.StatusOnly)
		}
		if event.SetsOwn() {
			return (event.RecordsFailure() || inBranch()) && f.graph.BarsLaterPasses(event, t.fault.Site) ||
				inBranch() && failsJob(f.graph, event, t.fault.Site)
		}
		return t.dropped == nil && recovers(t.fault.Effect, event.Effect, inBranch) || event.Did(flow.CallsOutOfView) && inBranch()
	case paths.Returned:
		return t.dropped == nil && event.Frame == t.call.Frame && (event.Error == paths.Maybe || isCallback(event.Frame))
	}
	return false
}

// takesError tells a use of the error itself from a later use of its text.
func takesError(mention *paths.Event) bool {
	effect := mention.Step().Effect
	return effect != nil && (effect.Op == framework.Log || effect.Op == framework.ErrorText)
}

// isCallback reports whether an unknown library calls a function, perhaps outside the pass.
func isCallback(frame *flow.Frame) bool {
	if !frame.Caller.IsValid() || frame.Caller.Step().Followed || len(frame.Func.Results) > 0 {
		return false
	}
	return frame.Caller.Step().Effect.Op <= framework.OutOfView
}

// recovers reports whether a later call does what the failed one was for.
func recovers(failed, later *flow.Effect, inBranch func() bool) bool {
	if later == failed || !later.Op.IsRemote() || !slices.Equal(failed.Kinds(), later.Kinds()) {
		return false
	}
	if failed.Op == later.Op && failed.Name() == later.Name() && failed.Traits == later.Traits {
		return inBranch() || resends(failed, later)
	}
	isFallback := failed.Op == framework.Get || failed.Op.IsWrite() && failed.Op != framework.Delete && !failed.Own
	return isFallback && len(failed.Kinds()) > 0 && (later.Op == framework.Create || failed.Op == framework.Create && later.Op.IsWrite() && later.Op != framework.Delete)
}

// resends reports whether a later Update of the reconciled object sends all that the failed one would have.
func resends(failed, later *flow.Effect) bool {
	return failed.Op == framework.Update && later.Op == framework.Update && later != failed && failed.Own && failed.Traits == later.Traits &&
		len(failed.Objects) == 1 && model.ActsOnlyOn(later, failed.Objects[0])
}

// returnsSentinel reports whether a return turns a failure into a verdict for its caller to match.
func returnsSentinel(returned *paths.Event) bool {
	fn := returned.Frame.Func
	reg := returnedError(fn, returned.Instr())
	if reg == ir.NoReg {
		return false
	}
	call := reg
	if value := &fn.Instrs[reg]; value.Op == ir.Extract {
		call = value.Args[0]
	}
	if step := returned.Frame.Step(call); step.Followed && len(step.Callees) == 1 {
		return onlyReturnsSentinels(step.Callees[0].Func)
	}
	return isSentinel(fn, reg)
}

func onlyReturnsSentinels(fn *ir.Func) bool {
	return len(fn.Instrs) > 0 && !slices.ContainsFunc(fn.Instrs, func(instr ir.Instr) bool {
		return instr.Op == ir.Return && !isSentinel(fn, returnedError(fn, &instr))
	})
}

func returnedError(fn *ir.Func, instr *ir.Instr) ir.Reg {
	if instr.Op != ir.Return || fn.ErrorResult() < 0 {
		return ir.NoReg
	}
	return instr.Args[fn.ErrorResult()]
}

func isSentinel(fn *ir.Func, reg ir.Reg) bool {
	if reg == ir.NoReg {
		return false
	}
	value := &fn.Instrs[reg]
	return value.Op == ir.Load && value.Args[0] != ir.NoReg && fn.Instrs[value.Args[0]].Op == ir.Global
}
