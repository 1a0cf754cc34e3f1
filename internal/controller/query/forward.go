package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// forwardsResult reports whether a Result that frame returns would reach the framework as it is.
func (r *review) forwardsResult(frame *flow.Frame) bool {
	for ; len(frame.Func.Results) == 2 && frame.Func.Results[0].Is(ir.Result); frame = frame.Caller.Frame {
		if frame == r.model.Work || frame == r.model.Run.Root {
			return r.model.Framework == framework.ControllerRuntime && frame.Func.Results[0].Shape == ir.Struct
		}
		call, fn := frame.Caller, frame.Caller.Frame.Func
		// Only a return with no test before it is sure to pass on every Result.
		if call.Instr().Op != ir.Invoke || !reachesReturn(fn, fn.ResultOf(call.Reg, 0), fn.Blocks[fn.BlockOf(call.Reg)].End) {
			break
		}
	}
	return false
}

// retriesErrorOf reports whether an error that frame returns would bring the key back.
func (r *review) retriesErrorOf(frame *flow.Frame) bool {
	for ; frame.Func.ErrorResult() >= 0; frame = frame.Caller.Frame {
		if frame == r.model.Work || frame == r.model.Run.Root {
			isWorkersCallee := r.model.Framework == framework.ClientGo && frame != r.model.Run.Root
			return r.model.Framework.RetriesErrors() || isWorkersCallee && r.workerRetries()
		}
		call, fn := frame.Caller, frame.Caller.Frame.Func
		failure := call.Instr().Call.ErrorResult()
		if call.Instr().Op != ir.Invoke || failure < 0 || !reachesReturn(fn, fn.ResultOf(call.Reg, failure), ir.Reg(len(fn.Instrs))) {
			break
		}
	}
	return false
}

func (r *review) workerRetries() bool {
	return slices.ContainsFunc(r.model.Run.Effects, func(effect *flow.Effect) bool {
		_, inWork := effect.In(r.model.Work)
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
