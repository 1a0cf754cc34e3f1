package turns

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

func isKey(value *flow.Value) bool { return value.Only() != nil && value.Only().Source == flow.Request }

// isPartOfKey recognises a field of the struct that the queue gave.
func isPartOfKey(value flow.Site) bool {
	for value.Reg != ir.NoReg && (value.Instr().Op == ir.Convert || value.Instr().Op == ir.Load) {
		value = value.Input(0)
	}
	if value.Reg == ir.NoReg || value.Instr().Op != ir.Field {
		return false
	}
	owner, fn := value.Instr().Owner, value.Frame.Func
	return slices.ContainsFunc(fn.WithOp(ir.Assert), func(reg ir.Reg) bool {
		return fn.Instrs[reg].Type.Name == owner.Name && isKey(flow.Site{Frame: value.Frame, Reg: reg}.Operand(0))
	})
}

func comesFrom(value *flow.Value, source flow.Source) bool {
	return slices.ContainsFunc(value.Origins(), func(origin *flow.Object) bool { return origin.Source == source })
}

// findsNoKey matches the side on which what the queue gave is nil or of the wrong type.
func findsNoKey(test flow.Site, taken bool) bool {
	switch instr := test.Instr(); instr.Op {
	case ir.Extract:
		assertion := flow.Site{Frame: test.Frame, Reg: instr.Args[0]}
		return !taken && assertion.Instr().Op == ir.Assert && isKey(assertion.Operand(0))
	case ir.Binary:
		comparesWithZero := instr.Args[1] != ir.NoReg && test.Frame.Func.Instrs[instr.Args[1]].Op == ir.Zero
		return comparesWithZero && isKey(test.Operand(0)) && taken == (instr.Name == "==")
	}
	return false
}

// findsError matches the side on which an error is not nil.
func findsError(test flow.Site, taken bool) bool {
	_, failed := test.Frame.Func.ErrorTest(ir.Branch{Condition: test.Reg, Taken: taken})
	return failed
}

// givesUp matches the side on which the count of failures has passed a limit.
func givesUp(test flow.Site, taken bool) bool {
	if test.Instr().Op != ir.Binary || !comesFrom(test.Operand(0), flow.Tries) {
		return false
	}
	switch test.Instr().Name {
	case ">", ">=":
		return taken
	case "<", "<=":
		return !taken
	}
	return false
}
