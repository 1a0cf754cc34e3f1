package query

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

const maxClockSteps = 24

// clockDirection says how a value moves as time passes: 1 if it grows or turns true, -1 if it
// shrinks or turns false, and 0 if it stays or that is not known.
func clockDirection(frame *flow.Frame, reg ir.Reg) int { return direction(frame, reg, maxClockSteps) }

func direction(frame *flow.Frame, reg ir.Reg, budget int) int {
	if reg == ir.NoReg || budget == 0 || !frame.Value(reg).ReadsClock() && frame.Func.Instrs[reg].Op != ir.Alloc {
		return 0
	}
	instr, at := &frame.Func.Instrs[reg], flow.Site{Frame: frame, Reg: reg}
	operand := func(i int) int { return direction(frame, instr.Args[i], budget-1) }
	switch instr.Op {
	case ir.Not:
		return -operand(0)
	case ir.Load:
		if moves := operand(0); moves != 0 || instr.Args[0] == ir.NoReg {
			return moves
		}
		return fieldDirection(flow.Site{Frame: frame, Reg: instr.Args[0]}, budget/2)
	case ir.Convert, ir.Field:
		return operand(0)
	case ir.Alloc:
		if instr.Type.Is(ir.Bool) {
			if moves := raisedDirection(at, budget/2); moves != 0 {
				return moves
			}
		}
		for _, user := range frame.Func.Users(reg) {
			if store := &frame.Func.Instrs[user]; store.Op == ir.Store && store.Args[0] == reg {
				return direction(frame, store.Args[1], budget-1)
			}
		}
	case ir.Binary:
		return combine(instr.Name, operand(0), operand(1))
	case ir.Phi:
		// A moment that falls back on the clock is otherwise fixed, and that is when time matters.
		isFixed := func(arg ir.Reg) bool { return !frame.Value(arg).ReadsClock() }
		if instr.Type != nil && instr.Type.Shape == ir.Struct && slices.ContainsFunc(instr.Args, isFixed) {
			return 0
		}
		return agree(len(instr.Args), func(i int) int {
			from := frame.Func.Blocks[frame.Func.BlockOf(reg)].Preds[i]
			return cmp.Or(direction(frame, instr.Args[i], budget/2), flagDirection(at, at.Input(i), from, budget/2))
		})
	case ir.Param:
		if caller := frame.Caller; caller.IsValid() && caller.Step().Followed && int(instr.Index) < len(caller.Instr().Args) {
			return direction(caller.Frame, caller.Instr().Args[instr.Index], budget-1)
		}
	case ir.Extract:
		return resultDirection(frame, instr.Args[0], int(instr.Index), budget-1)
	case ir.Invoke:
		return resultDirection(frame, reg, 0, budget-1)
	}
	return 0
}

// flagDirection is that of the tests, after the declaration of a flag, under which a block stores a value in it.
func flagDirection(flag, stored flow.Site, block int32, budget int) int {
	if stored.Reg == ir.NoReg || stored.Instr().Op != ir.Const || !stored.Instr().Type.Is(ir.Bool) {
		return 0
	}
	fn := flag.Frame.Func
	common := fn.BranchesTo(flag.Reg)
	tests := slices.DeleteFunc(fn.BranchesToBlock(block), func(test ir.Branch) bool { return slices.Contains(common, test) })
	return agree(len(tests), func(i int) int {
		if tests[i].Taken {
			return direction(flag.Frame, tests[i].Condition, budget)
		}
		return -direction(flag.Frame, tests[i].Condition, budget)
	})
}

// raisedDirection is flagDirection for a variable whose address is taken.
func raisedDirection(variable flow.Site, budget int) int {
	var stores []flow.Site
	for store := range variable.Frame.Sites(ir.Store) {
		if store.Operand(0).Meets(variable.Value()) {
			stores = append(stores, store)
		}
	}
	return agree(len(stores), func(i int) int {
		call, _ := stores[i].In(variable.Frame)
		return flagDirection(variable, stores[i].Input(1), variable.Frame.Func.BlockOf(call.Reg), budget)
	})
}

// fieldDirection is that of all that the pass stores in a field of one of the project's own structs, such as the verdict of a helper.
func fieldDirection(address flow.Site, budget int) int {
	field := address.Instr()
	if field.Op != ir.Field || field.Owner == nil || field.Owner.Name == "" || slices.ContainsFunc(address.Frame.Value(address.Reg).Objects(), (*flow.Object).IsInAPIObject) {
		return 0
	}
	var stores []flow.Site
	for store := range address.Root().Sites(ir.Store) {
		if target := store.Instr().Args[0]; target != ir.NoReg {
			if other := &store.Frame.Func.Instrs[target]; other.Op == ir.Field && other.Name == field.Name && other.Owner != nil && other.Owner.Name == field.Owner.Name {
				stores = append(stores, store)
			}
		}
	}
	// A moment that was read from the clock and put aside stays where it is.
	return agree(len(stores), func(i int) int {
		if !stores[i].Instr().Type.Is(ir.Bool) && !stores[i].Instr().Type.Is(ir.Duration) {
			return 0
		}
		return direction(stores[i].Frame, stores[i].Instr().Args[1], budget)
	})
}

func resultDirection(frame *flow.Frame, call ir.Reg, index, budget int) int {
	step, instr := frame.Step(call), &frame.Func.Instrs[call]
	if step.Followed {
		callee := step.Callees[0]
		return agree(len(callee.Func.Instrs), func(i int) int {
			if returned := &callee.Func.Instrs[i]; returned.Op == ir.Return {
				return direction(callee, returned.Args[index], budget/2)
			}
			return 0
		})
	}
	if step.Effect == nil {
		return 0
	}
	operator, isNow := framework.TimeOperator(step.Effect.Name()), step.Effect.Op == framework.Now
	switch {
	case isNow && operator == "-":
		return -1
	case isNow:
		return 1
	case operator == "" || len(instr.Args) == 0:
		return 0
	case len(instr.Args) == 1:
		return direction(frame, instr.Args[0], budget)
	}
	return combine(operator, direction(frame, instr.Args[0], budget), direction(frame, instr.Args[1], budget))
}

func combine(operator string, x, y int) int {
	switch operator {
	case "+", "*", "/":
		return max(-1, min(1, x+y))
	case "-", ">", ">=":
		return max(-1, min(1, x-y))
	case "<", "<=":
		return max(-1, min(1, y-x))
	}
	return 0
}

// agree returns the direction that all of n values that have one share.
func agree(n int, at func(int) int) int {
	agreed := 0
	for i := range n {
		if d := at(i); d != 0 && d != agreed {
			if agreed != 0 {
				return 0
			}
			agreed = d
		}
	}
	return agreed
}
