package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// withConditions makes a flag or a count depend on the conditions under which it is set, in the blocks from first on.
func (a *activation) withConditions(value *Value, reg ir.Reg, first int32) *Value {
	fn := a.frame.Func
	phi := &fn.Instrs[reg]
	if phi.Type == nil || phi.Type.Shape != ir.Scalar {
		return value
	}
	for i, pred := range fn.Blocks[fn.BlockOf(reg)].Preds {
		if operand := phi.Args[i]; operand != ir.NoReg && operand <= a.site.Reg && !isFlagOrCount(phi, &fn.Instrs[operand]) {
			continue
		}
		for ; pred >= first && pred >= 0; pred = fn.Blocks[pred].Dominator {
			if b := fn.Blocks[pred]; len(b.Succs) == 2 {
				value = value.alsoFrom(statesAmong(a.frame.Value(fn.Instrs[b.End-1].Args[0]).Origins()))
			}
		}
	}
	return value
}

// isFlagOrCount reports whether an operand of a phi is a constant, or adds to what the phi holds otherwise.
func isFlagOrCount(phi, operand *ir.Instr) bool {
	return operand.Op == ir.Const || operand.Op == ir.Zero || operand.Op == ir.Binary && operand.Name == "+" && slices.Contains(phi.Args, operand.Args[0])
}

// storedUnder is withConditions for a store to a flag or a count that lives in a variable, as one that a helper or a closure sets does.
func (a *activation) storedUnder(variable *Object, store *ir.Instr) *Value {
	value := a.operand(store, 1)
	isLocal := variable != nil && variable.Parent == nil && variable.Site.IsValid() && !a.Setup
	if !isLocal || store.Args[1] == ir.NoReg || store.Type.IsReference() || store.Type.Is(ir.Duration) {
		return value
	}
	if stored := &a.frame.Func.Instrs[store.Args[1]]; stored.Op != ir.Const && stored.Op != ir.Zero && stored.Name != "+" {
		return value
	}
	outermost, isWithin := a.site.In(variable.Site.Frame)
	for site := range a.site.Stack() {
		if !isWithin || site.Frame.Depth < outermost.Frame.Depth {
			break
		}
		for _, branch := range site.Frame.Func.BranchesTo(site.Reg) {
			if site != outermost || branch.If > variable.Site.Reg {
				value = value.alsoFrom(statesAmong(site.Frame.Value(branch.Condition).Origins()))
			}
		}
	}
	return value
}
