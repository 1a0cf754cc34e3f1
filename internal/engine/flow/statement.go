package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// maxTextSteps is how many operations may lie between a statement and its constant parts.
const maxTextSteps = 12

// unspelled stands for a part of a text that is computed.
const unspelled = " ? "

// statementOf returns the text of the first string that a call is given.
func statementOf(call *Effect) string {
	for i, arg := range call.Instr().Args {
		if arg != ir.NoReg && call.Input(i).Instr().Type != nil && call.Input(i).Instr().Type.Shape == ir.Scalar {
			return spelledOut(call.Input(i), maxTextSteps)
		}
	}
	return ""
}

// spelledOut returns the constant parts of a text, in their order.
func spelledOut(at Site, steps int) string {
	if !at.IsValid() || at.Reg == ir.NoReg || steps == 0 {
		return unspelled
	}
	if text, isConst := at.Value().Const(); isConst {
		return text
	}
	switch instr, call := at.Instr(), at.Step().Effect; {
	case instr.Op == ir.Binary:
		return spelledOut(at.Input(0), steps-1) + spelledOut(at.Input(1), steps-1)
	case instr.Op == ir.Param && at.Frame.Caller.IsValid():
		return spelledOut(at.operandOfCaller(), steps-1)
	case instr.Op == ir.Convert, call != nil && call.Op == framework.Format:
		return spelledOut(at.Input(0), steps-1)
	}
	if values := at.Alternatives(); len(values) == 1 {
		return spelledOut(values[0], steps-1)
	}
	return unspelled
}
