package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// minRepeatWeight is the weight of the lightest function whose frame a second call shares.
const minRepeatWeight = 2000

// repeated returns the frame of an earlier call that this one only repeats: it has the same
// arguments, stands behind the same tests, and hands its error on as that did. Sharing the frame
// keeps helpers that call each other several times from costing the product of those counts.
func (a *activation) repeated(target Callable, args []*Value) *Frame {
	fn := a.frame.Func
	if target.Func.Weight < minRepeatWeight || target.Receiver != nil || len(target.free) > 0 || target.typeArgs != nil {
		return nil
	}
	for _, first := range a.heavyCalls {
		earlier := first.Caller
		isSameCall := first.Func == target.Func && slices.EqualFunc(args, earlier.Instr().Args, func(arg *Value, reg ir.Reg) bool {
			return isSameValue(arg, cmp.Or(a.frame.Value(reg), unknown))
		})
		if isSameCall && fn.ReturnsErrorOf(earlier.Reg) && fn.ReturnsErrorOf(a.site.Reg) && slices.Equal(guardsOf(earlier), guardsOf(a.site)) {
			return first
		}
	}
	return nil
}

// guardsOf lists the tests that lead to a site, but for those that an error is nil.
func guardsOf(site Site) []ir.Branch {
	fn := site.Frame.Func
	return slices.DeleteFunc(fn.BranchesTo(site.Reg), func(branch ir.Branch) bool {
		err, failed := fn.ErrorTest(branch)
		return err != ir.NoReg && !failed
	})
}

// enterOnce runs a call, unless it repeats an earlier one.
func (a *activation) enterOnce(target Callable, args []*Value) *Frame {
	if first := a.repeated(target, args); first != nil {
		step := a.step(a.site)
		step.Callees = append(step.Callees, first)
		return first
	}
	frame := a.enter(target, args, a.site)
	if target.Func.Weight >= minRepeatWeight {
		a.heavyCalls = append(a.heavyCalls, frame)
	}
	return frame
}
