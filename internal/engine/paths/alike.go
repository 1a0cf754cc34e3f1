package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// maxAlikeDepth is how many operations may lie between an event's object and a test of it.
const maxAlikeDepth = 8

// asOfOtherVersion returns what a flag of an update's one object is, if a test on the way has asked the same of
// the other, and the scenario leaves that part alone. So "was off and is on" is false for any other change.
func (b *builder) asOfOtherVersion(flag ir.Reg) *val {
	for _, earlier := range b.fn.BranchesTo(flag) {
		if b.compareVersions(b.frame.Value(earlier.Condition), b.frame.Value(flag), 0) == Yes && b.areAlike(earlier.Condition, flag, maxAlikeDepth) {
			return b.truth(Certain(earlier.Taken))
		}
	}
	return b.unknown
}

// areAlike reports whether two registers are worked out in the same way from the objects of an event.
func (b *builder) areAlike(x, y ir.Reg, depth int) bool {
	if x == y {
		return true
	}
	if x == ir.NoReg || y == ir.NoReg || depth == 0 {
		return false
	}
	if isEventObject(b.frame.Value(x)) && isEventObject(b.frame.Value(y)) {
		return true
	}
	first, second := &b.fn.Instrs[x], &b.fn.Instrs[y]
	switch first.Op {
	case ir.Invoke:
		if second.Call == nil || first.Call.Dispatch == ir.Indirect || first.Call.Func != second.Call.Func || (flow.Site{Frame: b.frame, Reg: x}).Actions() != 0 {
			return false
		}
	case ir.Const, ir.Zero, ir.Field, ir.Load, ir.Lookup, ir.Extract, ir.Convert, ir.Binary, ir.Not, ir.Len:
	default:
		return false
	}
	return first.Op == second.Op && first.Name == second.Name && first.Index == second.Index &&
		slices.EqualFunc(first.Args, second.Args, func(x, y ir.Reg) bool { return b.areAlike(x, y, depth-1) })
}

func isEventObject(value *flow.Value) bool {
	only := value.Only()
	return only != nil && only.API != nil && only.API.Age != flow.NoEvent
}
