package lower

import (
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// growthDepth is how many calls may lie between a range over a map and the append that it leads to.
const growthDepth = 2

// noteShuffles sets Func.Shuffles, so that a search for the order of maps can pass over all other code.
func noteShuffles(unit *ir.Unit, program *ir.Program) {
	callers := map[*ir.Func][]*ir.Func{}
	var work []*ir.Func
	for _, fn := range unit.Funcs {
		for i := 0; i < len(fn.Instrs) && !fn.Shuffles; i++ {
			for callee := range mayLeadTo(program, &fn.Instrs[i]) {
				if fn.Shuffles = fn.Shuffles || callee.Shuffles; callee.Package == unit.Path {
					callers[callee] = append(callers[callee], fn)
				}
			}
			fn.Shuffles = fn.Shuffles || shuffles(program, fn, ir.Reg(i))
		}
		if fn.Shuffles {
			work = append(work, fn)
		}
	}
	for i := 0; i < len(work); i++ {
		for _, caller := range callers[work[i]] {
			if !caller.Shuffles {
				caller.Shuffles, work = true, append(work, caller)
			}
		}
	}
}

// mayLeadTo yields the targets of an instruction, or the methods of the value that it puts behind an interface of the project's.
func mayLeadTo(program *ir.Program, instr *ir.Instr) iter.Seq[*ir.Func] {
	if instr.Op == ir.Convert && len(instr.Type.Methods) > 0 {
		return slices.Values(program.Methods(program.Decl(instr.Owner.Name)))
	}
	return program.Targets(instr)
}

// shuffles reports whether an instruction lists a map's entries, or ranges over them with a body that builds something.
func shuffles(program *ir.Program, fn *ir.Func, reg ir.Reg) bool {
	instr := &fn.Instrs[reg]
	if instr.Call != nil {
		return instr.Call.Order == framework.Shuffles && !isSortedAtOnce(fn, reg)
	}
	if instr.Op != ir.Next || instr.Index == 1 {
		return false
	}
	loop := fn.LoopOf(fn.BlockOf(reg))
	for index, block := range fn.Blocks {
		for at := block.Start; at < block.End && loop.Has(int32(index)); at++ {
			inner := &fn.Instrs[at]
			if inner.Op == ir.Element && inner.Index == loop.Head || grows(program, fn, inner, growthDepth) {
				return true
			}
		}
	}
	return false
}

func isSortedAtOnce(fn *ir.Func, reg ir.Reg) bool {
	return !slices.ContainsFunc(fn.Users(reg), func(user ir.Reg) bool {
		return fn.Instrs[user].Call == nil || fn.Instrs[user].Call.Order != framework.Sorted
	})
}

// grows reports whether an instruction may add to the end of a slice, a string or a writer.
func grows(program *ir.Program, fn *ir.Func, instr *ir.Instr, depth int) bool {
	switch {
	case instr.Op == ir.Append:
		return !instr.Type.Is(ir.Errors)
	case instr.Call == nil:
		return instr.Op == ir.Emit || instr.JoinsText()
	case instr.Call.Order == framework.Configures, instr.Call.Order == framework.Keeps:
		return true
	case instr.Call.Meaning.Op == framework.Format:
		return depth == growthDepth
	case instr.Call.Value != ir.NoReg:
		instr = &fn.Instrs[instr.Call.Value]
	}
	for callee := range program.Targets(instr) {
		for i := 0; depth > 0 && i < len(callee.Instrs); i++ {
			if grows(program, callee, &callee.Instrs[i], depth-1) {
				return true
			}
		}
	}
	return false
}
