package retries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// accepts reports whether the frame of a test on errors, which is among frames, returns true for a conflict.
func accepts(frames []*flow.Frame, test *ir.Func) bool {
	i := slices.IndexFunc(frames, func(frame *flow.Frame) bool { return frame.Func == test })
	return i >= 0 && onConflict(frames[i]) == framework.Yes
}

// onConflict evaluates a test on errors for a conflict.
func onConflict(frame *flow.Frame) framework.Truth {
	return (&conflictTest{frame, make([]framework.Truth, len(frame.Func.Instrs))}).from(0, -1)
}

type conflictTest struct {
	frame  *flow.Frame
	truths []framework.Truth
}

// from follows the one path that a conflict takes. A test that it does not decide makes the result unknown.
func (t *conflictTest) from(index, pred int32) framework.Truth {
	fn := t.frame.Func
	block := fn.Blocks[index]
	for reg := block.Start; reg < block.End; reg++ {
		instr := &fn.Instrs[reg]
		switch instr.Op {
		case ir.Return:
			return t.of(fn.Returned(reg, 0))
		case ir.If:
			if t.of(instr.Args[0]) == framework.Unknown || block.InLoop {
				return framework.Unknown
			}
			return t.from(fn.Side(reg, t.of(instr.Args[0]) == framework.Yes), index)
		case ir.Phi:
			t.truths[reg] = t.of(instr.Args[slices.Index(block.Preds, pred)])
		default:
			t.truths[reg] = t.evaluate(reg, instr)
		}
	}
	if len(block.Succs) != 1 || block.InLoop {
		return framework.Unknown
	}
	return t.from(block.Succs[0], index)
}

func (t *conflictTest) of(reg ir.Reg) framework.Truth {
	if reg == ir.NoReg {
		return framework.Unknown
	}
	return t.truths[reg]
}

func (t *conflictTest) evaluate(reg ir.Reg, instr *ir.Instr) framework.Truth {
	switch step := t.frame.Step(reg); {
	case instr.Op == ir.Const || instr.Op == ir.Zero:
		return framework.TruthOf(instr.Op == ir.Const)
	case instr.Op == ir.Not:
		return t.of(instr.Args[0]).Not()
	case instr.Op == ir.Binary:
		if err, isSet := t.frame.Func.ErrorTest(ir.Branch{Condition: reg, Taken: true}); err != ir.NoReg {
			return framework.TruthOf(isSet)
		}
	case instr.Call != nil && instr.Call.Meaning.Op == framework.HasReason:
		return framework.TruthOf(instr.Call.Meaning.Detail == framework.Conflict)
	case step.Followed && len(step.Callees) == 1 && len(instr.Call.Results) == 1 && instr.Type.Is(ir.Bool):
		return onConflict(step.Callees[0])
	}
	return framework.Unknown
}
