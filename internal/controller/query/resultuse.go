package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// ResultUse is what a caller does with a request for another pass.
type ResultUse uint8

const (
	// Used results are returned, stored, merged or passed to another function.
	Used ResultUse = iota
	Discarded
	// UsedBesideError results are looked at only where the call has failed.
	UsedBesideError
	// TestedInPart results have only a field tested that the callee leaves unset.
	TestedInPart
	// OnlyLookedAt results are tested or merged, after which the caller never asks for a pass.
	OnlyLookedAt
	// Replaced results go unread to a variable that a later call sets again.
	Replaced
)

// useOf says what the caller does with one result of a call whose error is nil, and which field it tests.
func useOf(call flow.Site, index int, outcome paths.Outcome) (ResultUse, string) {
	fn := call.Frame.Func
	u := &use{fn: fn, outcome: outcome, holders: holders(fn, fn.ResultOf(call.Reg, index))}
	if failure := call.Instr().Call.ErrorResult(); failure >= 0 {
		u.errors = holders(fn, fn.ResultOf(call.Reg, failure))
	}
	switch {
	case u.isUsedFrom(call.Reg):
		return Used, ""
	case u.tested != "":
		return TestedInPart, u.tested
	case slices.ContainsFunc(fn.Instrs, func(instr ir.Instr) bool { return u.uses(&instr) }):
		return UsedBesideError, ""
	}
	return Discarded, ""
}

// use follows one result of a call through the calling function, where the call's error is nil.
type use struct {
	fn      *ir.Func
	outcome paths.Outcome
	// holders are the result and the local variables that it is stored in; errors likewise.
	holders, errors map[ir.Reg]bool
	// tested names a field that the caller looks at and the callee leaves unset.
	tested string
}

// holders returns a value with its conversions and the variables that it is stored in.
func holders(fn *ir.Func, value ir.Reg) map[ir.Reg]bool {
	held := map[ir.Reg]bool{}
	if value == ir.NoReg {
		return held
	}
	held[value] = true
	var overwrites []ir.Reg
	isOverwritten := func(variable, at ir.Reg) bool {
		return slices.ContainsFunc(overwrites, func(store ir.Reg) bool {
			return fn.Instrs[store].Args[0] == variable && fn.Dominates(fn.BlockOf(store), fn.BlockOf(at))
		})
	}
	for reg := value + 1; int(reg) < len(fn.Instrs); reg++ {
		switch instr := &fn.Instrs[reg]; {
		case instr.Op == ir.Store && instr.Args[1] == value && instr.Args[0] != ir.NoReg && fn.Instrs[instr.Args[0]].Op == ir.Alloc:
			held[instr.Args[0]] = true
		case instr.Op == ir.Store && held[instr.Args[0]] && !held[instr.Args[1]] && fn.Instrs[instr.Args[0]].Op == ir.Alloc:
			overwrites = append(overwrites, reg)
		case (instr.Op == ir.Convert || instr.Op == ir.Load || instr.Op == ir.Field) && held[instr.Args[0]] && !isOverwritten(instr.Args[0], reg):
			held[reg] = true
		}
	}
	return held
}

// isUsedFrom searches the blocks that can follow the call when its error is nil.
func (u *use) isUsedFrom(call ir.Reg) bool {
	// A closure may read a variable at any time.
	if slices.ContainsFunc(u.fn.Instrs, func(instr ir.Instr) bool { return instr.Op == ir.Closure && u.uses(&instr) }) {
		return true
	}
	used := false
	u.search(call, func(from, block int32, instr *ir.Instr) {
		if instr.Op == ir.Phi {
			used = used || u.holders[instr.Args[slices.Index(u.fn.Blocks[block].Preds, from)]]
		} else {
			used = used || u.uses(instr)
		}
	})
	return used
}

func (u *use) search(call ir.Reg, visit func(from, block int32, instr *ir.Instr)) {
	type edge struct{ from, to int32 }
	seen := map[edge]bool{}
	var follow func(edge, ir.Reg)
	follow = func(e edge, start ir.Reg) {
		block := &u.fn.Blocks[e.to]
		for reg := start; reg < block.End; reg++ {
			visit(e.from, e.to, &u.fn.Instrs[reg])
		}
		for i, succ := range block.Succs {
			next := edge{e.to, succ}
			if !seen[next] && (len(block.Succs) == 1 || u.decide(u.fn.Instrs[block.End-1].Args[0], e.from < 0) != paths.Certain(i == 1)) {
				seen[next] = true
				follow(next, u.fn.Blocks[succ].Start)
			}
		}
	}
	follow(edge{-1, u.fn.BlockOf(call)}, call+1)
}

// decide evaluates a test of the call's error, or of a field that the callee left unset.
// A variable holds this call's error only until the next call, so only its first test counts.
func (u *use) decide(condition ir.Reg, first bool) paths.Certainty {
	if condition == ir.NoReg {
		return paths.Maybe
	}
	instr := &u.fn.Instrs[condition]
	if u.isUnset(condition) {
		return paths.No
	}
	if instr.Op != ir.Binary || instr.Args[0] == ir.NoReg || instr.Args[1] == ir.NoReg || u.fn.Instrs[instr.Args[1]].Op != ir.Zero {
		return paths.Maybe
	}
	if subject := instr.Args[0]; u.isUnset(subject) || u.errors[subject] && (first || u.fn.Instrs[subject].Op != ir.Load) {
		return paths.Certain(instr.Name == "==" || instr.Name == "<=" || instr.Name == ">=")
	}
	return paths.Maybe
}

// isUnset reports whether reg reads a field of the result that the callee left unset.
func (u *use) isUnset(reg ir.Reg) bool {
	instr := &u.fn.Instrs[reg]
	if !u.holders[reg] || instr.Op != ir.Load || u.fn.Instrs[instr.Args[0]].Op != ir.Field {
		return false
	}
	field := u.fn.Instrs[instr.Args[0]].Name
	unset := field == framework.RequeueField && u.outcome.Requeue == paths.No || field == framework.RequeueAfterField && u.outcome.Delay == paths.No
	if unset {
		u.tested = field
	}
	return unset
}

// uses reports whether an instruction does more with the result than move it or find it unset.
func (u *use) uses(instr *ir.Instr) bool {
	switch instr.Op {
	case ir.Convert, ir.Load, ir.Field:
		return false
	case ir.Store:
		return u.holders[instr.Args[1]] && !u.holders[instr.Args[0]]
	}
	return slices.ContainsFunc(instr.Args, func(arg ir.Reg) bool { return u.holders[arg] && !u.isUnset(arg) })
}
