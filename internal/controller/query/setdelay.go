package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// returnsSetting reports whether all that is not known of a Result is a delay which the controller was given at its start.
func (r *review) returnsSetting(returned *paths.Event) bool {
	if returned.Delay != paths.Maybe || returned.Requeue == paths.Maybe || !returnsResult(returned) || returned.Instr().Op != ir.Return {
		return false
	}
	return r.settings.get(returned.Site, func() bool {
		// Origins tell the timers that can reach this return from those that cannot.
		origins := r.model.Run.World().Field(returned.Operand(0), framework.RequeueAfterField).Origins()
		hasSetting := false
		for _, timer := range r.model.Run.Timers {
			_, isFixed := timer.Delay.Const()
			isElsewhere := slices.ContainsFunc(timer.Delay.Origins(), func(origin *flow.Object) bool { return !slices.Contains(origins, origin) })
			switch {
			case isFixed || isElsewhere || timer.Delay.IsZero():
			case timer.Instr().Op == ir.Store && isSetting(timer.Frame, timer.Instr().Args[1]):
				hasSetting = true
			default:
				return false
			}
		}
		return hasSetting
	})
}

// isSetting reports whether a duration is, but for jitter and a constant factor, what a field or a variable has held since before the pass.
func isSetting(frame *flow.Frame, reg ir.Reg) bool {
	if reg == ir.NoReg {
		return false
	}
	switch instr := &frame.Func.Instrs[reg]; instr.Op {
	case ir.Convert:
		return isSetting(frame, instr.Args[0])
	case ir.Invoke:
		return isJitter(frame, reg) && isSetting(frame, instr.Args[0])
	case ir.Param:
		call := frame.Caller
		return call.IsValid() && call.Instr().Call != nil && call.Instr().Call.Dispatch == ir.Static && call.Step().Followed &&
			len(call.Instr().Args) == len(frame.Func.Params) && isSetting(call.Frame, call.Instr().Args[instr.Index])
	case ir.Phi:
		// A default may take the place of a setting. A loop's later value is neither.
		return !slices.ContainsFunc(instr.Args, func(arg ir.Reg) bool {
			return arg == ir.NoReg || frame.Func.Instrs[arg].Op != ir.Const && (arg >= reg || !isSetting(frame, arg))
		})
	case ir.Binary:
		isFactor := func(arg ir.Reg) bool { return arg != ir.NoReg && frame.Func.Instrs[arg].Op == ir.Const }
		x, y := instr.Args[0], instr.Args[1]
		return instr.Name == "*" && (isFactor(x) && isSetting(frame, y) || isFactor(y) && isSetting(frame, x))
	case ir.Load:
		place, value := frame.Value(instr.Args[0]).Only(), frame.Value(reg)
		if place == nil || place.Holder() != nil || len(value.Origins()) > 0 || value.IsZero() {
			return false
		}
		return place.Global != "" || !place.Root().Site.IsValid() || place.Root().ID < (flow.Site{Frame: frame}).Root().FirstObject
	}
	return false
}
