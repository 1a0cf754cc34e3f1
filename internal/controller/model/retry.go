package model

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Retry says how the framework answers what the pass returned.
func (p *Reconcile) Retry(returned *paths.Event) paths.Retry {
	switch {
	case p.Framework == framework.PolicyMachinery:
		return paths.NoRetry
	case returned.Error == paths.Maybe, p.Framework == framework.ClientGo && returned.Error == paths.Yes:
		return paths.MaybeRetry
	case p.Framework == framework.ClientGo, returned.Terminal && p.Framework != framework.Crossplane:
		return paths.NoRetry
	case returned.Error == paths.Yes:
		return paths.Immediate
	case p.Periodic || p.Framework.Polls():
		return max(returned.Retry, paths.Delayed)
	}
	return returned.Retry
}

// SetsDelay reports whether a return sets its own delay, rather than pass one on.
func (p *Reconcile) SetsDelay(returned *paths.Event) bool {
	fn := returned.Frame.Func
	return slices.ContainsFunc(p.Run.Timers, func(timer flow.Timer) bool {
		return timer.Frame == returned.Frame && fn.BlockOf(timer.Reg) == fn.BlockOf(returned.Reg)
	})
}

// ForwardsResult reports whether a Result that frame returns would reach the framework as it is.
func (p *Reconcile) ForwardsResult(frame *flow.Frame) bool {
	for ; len(frame.Func.Results) == 2 && frame.Func.Results[0].Is(ir.Result); frame = frame.Caller.Frame {
		if frame == p.Work || frame == p.Run.Root {
			return p.Framework == framework.ControllerRuntime && frame.Func.Results[0].Shape == ir.Struct
		}
		call, fn := frame.Caller, frame.Caller.Frame.Func
		// Only a return with no test before it is sure to pass on every Result.
		if call.Instr().Op != ir.Invoke || !reachesReturn(fn, fn.ResultOf(call.Reg, 0), fn.Blocks[fn.BlockOf(call.Reg)].End) {
			break
		}
	}
	return false
}

// RetriesErrorOf reports whether an error that frame returns would bring the key back.
func (p *Reconcile) RetriesErrorOf(frame *flow.Frame) bool {
	for ; frame.Func.ErrorResult() >= 0; frame = frame.Caller.Frame {
		if frame == p.Work || frame == p.Run.Root {
			return p.Framework.RetriesErrors() || p.Framework == framework.ClientGo && frame != p.Run.Root && p.workerRetries()
		}
		call, fn := frame.Caller, frame.Caller.Frame.Func
		failure := call.Instr().Call.ErrorResult()
		if call.Instr().Op != ir.Invoke || failure < 0 || !reachesReturn(fn, fn.ResultOf(call.Reg, failure), ir.Reg(len(fn.Instrs))) {
			break
		}
	}
	return false
}

func (p *Reconcile) workerRetries() bool {
	return slices.ContainsFunc(p.Run.Effects, func(effect *flow.Effect) bool {
		_, inWork := effect.In(p.Work)
		return effect.Op == framework.QueueAddRateLimited && !inWork
	})
}

// reachesReturn reports whether a value, or an error that wraps it, is returned before instruction end.
func reachesReturn(fn *ir.Func, value, end ir.Reg) bool {
	held := map[ir.Reg]bool{value: true}
	for reg := value + 1; reg < end && value != ir.NoReg; reg++ {
		instr := &fn.Instrs[reg]
		if !slices.ContainsFunc(instr.Args, func(arg ir.Reg) bool { return held[arg] }) {
			continue
		}
		switch instr.Op {
		case ir.Return:
			return true
		case ir.Store:
			held[instr.Args[0]] = instr.Args[0] != ir.NoReg
		case ir.Load, ir.Convert, ir.List, ir.Phi:
			held[reg] = true
		case ir.Invoke:
			held[reg] = instr.Call.Meaning.Op.CarriesError()
		}
	}
	return false
}
