package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// cancelled marks a delay of zero that has displaced another.
const cancelled = "cancelled"

// isSpent reports whether the delay x was computed, and is not above zero.
func (x *val) isSpent() bool {
	return x.shape == nonpositiveShape || x.shape == zeroShape && x.text == cancelled
}

func isShortestDelay(instr *ir.Instr) bool {
	return instr.Derives("min") && instr.Type.Is(ir.Duration)
}

func (w *walker) shortest(delays []*val) *val {
	least := Yes
	for _, delay := range delays {
		least = min(least, delay.isPositive())
	}
	switch {
	case slices.ContainsFunc(delays, func(delay *val) bool { return delay.shape == nonpositiveShape }):
		return w.of(traits{shape: nonpositiveShape})
	case least == No && slices.ContainsFunc(delays, func(delay *val) bool { return delay != w.zero }):
		return w.of(traits{shape: zeroShape, text: cancelled})
	case least == No:
		return w.zero
	case least == Yes && !slices.ContainsFunc(delays, (*val).isSoon):
		return w.of(traits{shape: positiveShape})
	}
	return w.derive(delays...)
}

// hasWrongSign reports whether a call gives the time since a moment that a test has found to lie ahead,
// or the time until one that has passed.
func (w *walker) hasWrongSign(call flow.Site) bool {
	if !call.Instr().Type.Is(ir.Duration) {
		return false
	}
	moment, sign := w.elapsedSince(call)
	return moment != nil && sign != 0 && call.IsBehind(func(test flow.Site, taken bool) bool {
		tested, side := w.elapsedSince(test)
		if !taken {
			side = -side
		}
		return tested == moment && side == -sign && !mayChangeBetween(moment, test, call)
	})
}

// elapsedSince reads a call that subtracts or compares the current time and another moment. The sign is 1 if
// the result is positive or true once that moment has passed, -1 if it is so before, and 0 for anything else.
func (w *walker) elapsedSince(call flow.Site) (moment *flow.Object, sign int) {
	effect := call.Step().Effect
	if effect == nil || len(effect.Args) == 0 {
		return nil, 0
	}
	operator, args := framework.TimeOperator(effect.Name()), effect.Args
	isNow := func(value *flow.Value) bool {
		only := value.Only()
		return only != nil && only.Made != nil && only.Made.Op == framework.Now && w.world.HoldsNow(value)
	}
	switch {
	case effect.Op == framework.Now && operator == "-":
		return args[len(args)-1].Only(), -1
	case effect.Op == framework.Now:
		return args[len(args)-1].Only(), 1
	case len(args) != 2 || isNow(args[0]) == isNow(args[1]):
		return nil, 0
	case isNow(args[0]):
		return args[1].Only(), operatorSigns[operator]
	}
	return args[0].Only(), -operatorSigns[operator]
}

var operatorSigns = map[string]int{"-": 1, ">": 1, "<": -1}

// mayChangeBetween reports whether anything after a test, and before a use that it leads to, may set a location.
func mayChangeBetween(location *flow.Object, test, use flow.Site) bool {
	isResult := location.Parent == nil && location.Site.IsValid() && location.Site.Instr().Op == ir.Invoke
	overlaps := func(target *flow.Object) bool { return location.Within(target) || target.Within(location) }
	for end := range use.Stack() {
		if isResult || end.Frame.Depth < test.Frame.Depth {
			break
		}
		at := flow.Site{Frame: end.Frame}
		if end.Frame == test.Frame {
			at = test
		}
		for ; at.Reg < end.Reg; at.Reg++ {
			if at.Step().Followed || at.Actions() != 0 || at.Instr().Op == ir.Store && slices.ContainsFunc(at.Operand(0).Objects(), overlaps) {
				return true
			}
		}
	}
	return false
}

// isTimeLeft reports whether a difference of durations lies behind a test which has found the first to be the greater.
func (b *builder) isTimeLeft(difference ir.Reg) bool {
	instr := &b.fn.Instrs[difference]
	isSame := func(x, y ir.Reg) bool {
		if x == ir.NoReg || y == ir.NoReg {
			return false
		}
		return x == y || b.fn.Instrs[x].Op == ir.Const && b.fn.Instrs[y].Op == ir.Const && b.fn.Instrs[x].Name == b.fn.Instrs[y].Name
	}
	return instr.Type.Is(ir.Duration) && slices.ContainsFunc(b.fn.BranchesTo(difference), func(branch ir.Branch) bool {
		test := &b.fn.Instrs[branch.Condition]
		if test.Op != ir.Binary {
			return false
		}
		operator := test.Name
		if !branch.Taken {
			operator = negated[operator]
		}
		return operator == ">" && isSame(test.Args[0], instr.Args[0]) && isSame(test.Args[1], instr.Args[1]) ||
			operator == "<" && isSame(test.Args[0], instr.Args[1]) && isSame(test.Args[1], instr.Args[0])
	})
}

// lengthensDelay reports whether a sum is a delay above zero plus another. Only the clock gives one below zero.
func (b *builder) lengthensDelay(sum ir.Reg, x, y *val) bool {
	isBase := func(base, extra *val) bool {
		return base.isPositive() == Yes && !base.isSoon() && extra.shape == unknownShape
	}
	return b.fn.Instrs[sum].Type.Is(ir.Duration) && (isBase(x, y) || isBase(y, x)) && !b.frame.Value(sum).ReadsClock()
}
