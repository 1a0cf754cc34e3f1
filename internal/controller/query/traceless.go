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
	if slices.ContainsFunc(fn.Instrs[branch.Start:branch.End], doesMoreThanLog) {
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

func doesMoreThanLog(instr ir.Instr) bool {
	if instr.Call != nil {
		return instr.Call.Meaning.Op != framework.Log && instr.Call.Meaning.Op != framework.ErrorText
	}
	return instr.Op == ir.Store || instr.Op == ir.MapStore || instr.Op == ir.Append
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
