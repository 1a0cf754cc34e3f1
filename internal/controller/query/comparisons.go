package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// findsUnset recognises the side on which a value is missing or empty.
func findsUnset(branch *paths.Event) bool {
	comparison := branch.Comparison()
	if comparison == nil {
		call := branch.Frame.Step(branch.Instr().Args[0]).Effect
		return branch.Taken == (call != nil && call.Op == framework.IsZero)
	}
	isEqual := comparison.Name == "==" && branch.Taken || comparison.Name == "!=" && !branch.Taken
	return findsEmpty(branch) || isEqual && branch.Frame.Value(comparison.Args[1]).IsZero()
}

func testsForNil(branch *paths.Event) bool {
	comparison := branch.Comparison()
	return comparison != nil && slices.ContainsFunc(comparison.Args, func(arg ir.Reg) bool {
		return arg != ir.NoReg && branch.Frame.Func.Instrs[arg].Op == ir.Zero && branch.Frame.Func.Instrs[arg].Type.IsReference()
	})
}

// findsEmpty recognises the side on which a length is zero.
func findsEmpty(branch *paths.Event) bool {
	comparison := branch.Comparison()
	return comparison != nil && comparison.Args[0] != ir.NoReg && branch.Frame.Func.Instrs[comparison.Args[0]].Op == ir.Len && findsZero(branch)
}

// findsZero recognises the side of a comparison on which a count is zero.
func findsZero(branch *paths.Event) bool {
	comparison := branch.Comparison()
	bound, _ := branch.Frame.Value(comparison.Args[1]).Const()
	isZero, tells := zeroTests[comparison.Name+bound]
	return tells && isZero == branch.Taken
}

// zeroTests says, of each comparison that tells a count of zero from others, whether it holds for zero.
var zeroTests = map[string]bool{"==0": true, "<=0": true, "<1": true, "!=0": false, ">0": false, ">=1": false}

// findsEnded recognises the side on which something is in a state that it will not leave.
func findsEnded(event *paths.Event) bool {
	state, equal, compares := stateTested(event)
	return compares && equal && framework.IsFinalState(state)
}

// comparesTwoStates recognises a test of whether something is already as wanted, or of which of two moments came first. That is no wait.
// Comparing two fields of one object, as ready with wanted replicas, can be.
func comparesTwoStates(event *paths.Event) bool {
	condition := event.Input(0)
	comparison := event.Comparison()
	if _, _, isWithConstant := stateTested(event); isWithConstant {
		return false
	}
	if effect := condition.Step().Effect; effect != nil && (effect.Op == framework.Equal || framework.TimeOperator(effect.Name()) != "" && len(effect.Args) == 2) {
		return true
	}
	if comparison == nil {
		return false
	}
	var holders []*flow.Object
	for _, arg := range comparison.Args {
		value := event.Frame.Value(arg)
		if _, isConst := value.Const(); isConst || value.IsZero() {
			return false
		}
		for _, origin := range value.Origins() {
			if origin.Part() == flow.Status && origin.Holder() != nil && !origin.Holder().API.Own {
				holders = append(holders, origin.Holder())
			}
		}
	}
	return len(holders) == 0
}
