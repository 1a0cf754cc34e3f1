package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// leavesNoTrace reports whether the pass goes on after a failed write to another object just as it would after a success,
// so that the failure cannot decide a later test of what the pass has set.
func (f *tracker) leavesNoTrace(t trail) bool {
	test, failed, isTested := t.test()
	if !isTested || t.fault.Effect.Own || t.unseen != nil || f.isNoticedLater(t.fault.Effect) {
		return false
	}
	frame, fn := t.call.Frame, t.call.Frame.Func
	branch := fn.Blocks[fn.Side(test, failed)]
	if !onlyLogs(frame, branch.Start, branch.End) {
		return false
	}
	if len(branch.Succs) == 1 && fn.Instrs[fn.Blocks[branch.Succs[0]].Start].Op != ir.Phi && t.carriesOn() && !t.keepsError() {
		return true
	}
	tellsOnlyError := len(fn.Results) == 0 || len(fn.Results) == 1 && fn.ErrorResult() == 0
	return tellsOnlyError && !slices.ContainsFunc(f.r.model.Run.Effects, func(edit *flow.Effect) bool {
		_, isWithin := edit.In(frame)
		return isWithin && edit.Action == flow.Edits && edit.Own
	})
}

// onlyLogs reports whether some instructions of a frame, and the helpers that they call, set nothing.
func onlyLogs(frame *flow.Frame, start, end ir.Reg) bool {
	doesMore := func(helper *flow.Frame) bool { return !onlyLogs(helper, 0, ir.Reg(len(helper.Func.Instrs))) }
	for reg := start; reg < end; reg++ {
		switch instr, step := &frame.Func.Instrs[reg], frame.Step(reg); {
		case instr.Op == ir.Store, instr.Op == ir.MapStore, instr.Op == ir.Append, slices.ContainsFunc(step.Callees, doesMore):
			return false
		case instr.Call != nil && !step.Followed && instr.Call.Meaning.Op != framework.Log && instr.Call.Meaning.Op != framework.ErrorText:
			return false
		}
	}
	return true
}

// keepsError reports whether a tested error is used outside its test and its branch.
func (t trail) keepsError() bool {
	test, failed, _ := t.test()
	fn := t.call.Frame.Func
	err := fn.ErrorOf(t.call.Reg)
	return err == ir.NoReg || slices.ContainsFunc(fn.Users(err), func(user ir.Reg) bool {
		return fn.Instrs[user].Op == ir.Store || fn.BlockOf(user) != fn.BlockOf(test) && fn.BlockOf(user) != fn.Side(test, failed)
	})
}
