package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// returnsSetting reports whether all that is not known of a Result is a delay that is a setting, or is usually above zero.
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
			case timer.Instr().Op == ir.Store && (isSetting(timer.Input(1), false) || r.usualValue(timer.Input(1), maxDelaySteps) > 0):
				hasSetting = true
			default:
				return false
			}
		}
		return hasSetting
	})
}

// isSetting reports whether a duration is, but for jitter and a constant factor, what a field or a variable has held since before
// the pass. A field of a spec counts where a default takes its place, since a user may leave it out.
func isSetting(at flow.Site, hasDefault bool) bool {
	if at.Reg == ir.NoReg {
		return false
	}
	instr := at.Instr()
	switch {
	case instr.Op == ir.Convert, instr.Op == ir.Invoke && isJitter(at.Frame, at.Reg):
		return isSetting(at.Input(0), hasDefault)
	case instr.Op == ir.Param:
		given, call := at.Argument(), at.Frame.Caller
		return given.IsValid() && call.Instr().Call != nil && call.Instr().Call.Dispatch == ir.Static && isSetting(given, hasDefault)
	case instr.Op == ir.Binary:
		x, y := at.Input(0), at.Input(1)
		return instr.Name == "*" && (isConstant(x) && isSetting(y, hasDefault) || isConstant(y) && isSetting(x, hasDefault))
	case instr.Op == ir.Load:
		return loadsSetting(at, hasDefault)
	}
	values := at.Alternatives()
	hasDefault = hasDefault || slices.ContainsFunc(values, isConstant)
	return len(values) > 0 && !slices.ContainsFunc(values, func(value flow.Site) bool { return !isConstant(value) && !isSetting(value, hasDefault) })
}

func isConstant(at flow.Site) bool { return at.Reg != ir.NoReg && at.Instr().Op == ir.Const }

func loadsSetting(load flow.Site, hasDefault bool) bool {
	place, value := load.Operand(0).Only(), load.Frame.Value(load.Reg)
	switch {
	case place == nil || value.IsZero():
		return false
	case place.Holder() != nil:
		return hasDefault && place.Part() == flow.Spec
	}
	isOlderThanPass := place.Global != "" || !place.Root().Site.IsValid() || place.Root().ID < load.Root().FirstObject
	return isOlderThanPass && len(value.Origins()) == 0
}
