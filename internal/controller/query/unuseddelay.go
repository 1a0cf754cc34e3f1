package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// findsDelayDue recognises the side on which a delay that the pass has worked out is above zero, if its function has no other use for it.
func findsDelayDue(test *paths.Event) bool {
	delay, operator, bound := test.Relation()
	if operator != ">" && operator != "!=" || delay.Frame != test.Frame || !bound.Value().IsZero() || !delay.Instr().Type.Is(ir.Duration) {
		return false
	}
	hasElapsed := clockDirection(delay.Frame, delay.Reg) > 0
	return !hasElapsed && isWorkedOut(delay) && !looksIntoError(delay.Frame.Func, delay.Reg, maxErrorDepth) && !slices.ContainsFunc(readsOf(delay), isPutToUse)
}

// isWorkedOut tells the result of a helper, or a variable that branches set, from a field of an object or a setting.
func isWorkedOut(delay flow.Site) bool {
	switch delay.Instr().Op {
	case ir.Phi:
		return true
	case ir.Extract, ir.Field, ir.Load:
		return delay.Instr().Args[0] != ir.NoReg && isWorkedOut(delay.Input(0))
	case ir.Alloc:
		return slices.ContainsFunc(delay.Frame.Func.Users(delay.Reg), func(user ir.Reg) bool {
			store := flow.Site{Frame: delay.Frame, Reg: user}
			return store.Instr().Op == ir.Store && store.Instr().Args[1] != ir.NoReg && store.Input(1).Instr().Op == ir.Extract && isWorkedOut(store.Input(1))
		})
	}
	return delay.Step().Followed
}

// readsOf lists a value and, if it is that of a field, the other reads of a field of that name in its function.
func readsOf(value flow.Site) []flow.Site {
	reads := []flow.Site{value}
	if value.Instr().Op != ir.Load || value.Input(0).Instr().Op != ir.Field {
		return reads
	}
	for _, reg := range value.Frame.Func.WithOp(ir.Load) {
		if other := (flow.Site{Frame: value.Frame, Reg: reg}); nameOfValue(other) == nameOfValue(value) {
			reads = append(reads, other)
		}
	}
	return reads
}

// isPutToUse reports whether a delay is stored, returned, or given to something that acts.
func isPutToUse(delay flow.Site) bool {
	return slices.ContainsFunc(delay.Frame.Func.Users(delay.Reg), func(reg ir.Reg) bool {
		switch use := (flow.Site{Frame: delay.Frame, Reg: reg}); use.Instr().Op {
		case ir.Store, ir.MapStore, ir.Return, ir.Send:
			return true
		case ir.Invoke:
			return use.Actions() != 0 || use.Step().Followed || sleeps(*use.Instr())
		}
		return false
	})
}
