package reach

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Asserts says whether a type assertion succeeds.
type Asserts func(assertion Value) framework.Truth

// CanRun reports whether an instruction and each call around it lie on some path that
// neither the constants among their arguments nor the type assertions rule out.
func CanRun(v Value, asserts Asserts) bool {
	for isReached(v, asserts) {
		if v.Calls == nil {
			return true
		}
		v = Value{v.Calls.Site, v.Calls.Outer}
	}
	return false
}

func isReached(v Value, asserts Asserts) bool {
	fn, goal := v.Func, v.Func.BlockOf(v.Reg)
	seen := make([]bool, len(fn.Blocks))
	for stack := []int32{0}; len(stack) > 0; {
		index := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; index == goal {
			return true
		}
		if seen[index] {
			continue
		}
		seen[index] = true
		block := fn.Blocks[index]
		succs := block.Succs
		if len(succs) == 2 {
			if holds := decide(v.at(block.End-1).Arg(0), asserts); holds != framework.Unknown {
				succs = []int32{fn.Side(block.End-1, holds == framework.Yes)}
			}
		}
		stack = append(stack, succs...)
	}
	return false
}

func decide(condition Value, asserts Asserts) framework.Truth {
	if condition = passed(condition); condition.Reg == ir.NoReg {
		return framework.Unknown
	}
	switch instr := condition.Instr(); {
	case isConstant(condition):
		return framework.TruthOf(instr.Op == ir.Const)
	case instr.Op == ir.Not:
		return decide(condition.Arg(0), asserts).Not()
	case instr.Op == ir.Binary && (instr.Name == "==" || instr.Name == "!="):
		if x, y := passed(condition.Arg(0)), passed(condition.Arg(1)); isConstant(x) && isConstant(y) {
			return framework.TruthOf((x.Instr().Name == y.Instr().Name) == (instr.Name == "=="))
		}
	case instr.Op == ir.Extract && instr.Index == 1 && condition.Arg(0).Instr().Op == ir.Assert:
		return asserts(condition.Arg(0))
	}
	return framework.Unknown
}

func isConstant(v Value) bool {
	return v.Reg != ir.NoReg && (v.Instr().Op == ir.Const || v.Instr().Op == ir.Zero)
}

// passed returns the argument that a parameter stands for, as far as the calls are known.
func passed(v Value) Value {
	for v.Reg != ir.NoReg && v.Instr().Op == ir.Param && v.Calls != nil && v.Calls.Instr().Call != nil {
		v = Value{v.Calls.Site, v.Calls.Outer}.Arg(int(v.Instr().Index))
	}
	return v
}
