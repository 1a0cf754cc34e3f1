package ir

import (
	"math/big"
	"slices"
	"sort"
	"sync/atomic"
)

// BlockOf returns the index of the block that holds an instruction.
func (f *Func) BlockOf(reg Reg) int32 {
	return int32(sort.Search(len(f.Blocks), func(i int) bool { return f.Blocks[i].End > reg }))
}

// Dominates reports whether every path to block b goes through block a.
func (f *Func) Dominates(a, b int32) bool {
	for b > a {
		b = f.Blocks[b].Dominator
	}
	return a == b
}

// Reach marks the blocks that can follow from block start without entering block avoid.
func (f *Func) Reach(start, avoid int32) []bool {
	reached := make([]bool, len(f.Blocks))
	for stack := []int32{start}; len(stack) > 0; {
		block := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if block != avoid && !reached[block] {
			reached[block] = true
			stack = append(stack, f.Blocks[block].Succs...)
		}
	}
	return reached
}

// Guarded reports whether a block can follow one side of the If at branch, and not the other.
func (f *Func) Guarded(branch Reg, taken bool, block int32) bool {
	f.guardedOnce.Do(func() { f.guarded = make([]atomic.Pointer[big.Int], 2*len(f.Instrs)) })
	known := &f.guarded[2*branch]
	if taken {
		known = &f.guarded[2*branch+1]
	}
	if known.Load() == nil {
		here, only := f.BlockOf(branch), new(big.Int)
		other := f.Reach(f.Side(branch, !taken), here)
		for i, reached := range f.Reach(f.Side(branch, taken), here) {
			if reached && !other[i] {
				only.SetBit(only, i, 1)
			}
		}
		known.Store(only)
	}
	return known.Load().Bit(int(block)) == 1
}

// Side returns the block that the If instruction at reg goes to when its condition is taken.
func (f *Func) Side(reg Reg, taken bool) int32 {
	succs := f.Blocks[f.BlockOf(reg)].Succs
	if taken {
		return succs[0]
	}
	return succs[1]
}

// OnlyOn reports whether the instruction at reg runs only after the If at branch went the given way.
func (f *Func) OnlyOn(branch Reg, taken bool, reg Reg) bool {
	side := f.Side(branch, taken)
	return len(f.Blocks[side].Preds) == 1 && f.Dominates(side, f.BlockOf(reg))
}

// Users lists the instructions that use a value.
func (f *Func) Users(reg Reg) []Reg {
	var users []Reg
	for i := range f.Instrs {
		used := false
		f.Instrs[i].Operands(func(operand Reg) { used = used || operand == reg })
		if used {
			users = append(users, Reg(i))
		}
	}
	return users
}

// WithOp lists the instructions of one operation, in order.
func (f *Func) WithOp(op Op) []Reg {
	f.byOpOnce.Do(func() {
		for reg := range Reg(len(f.Instrs)) {
			f.byOp[f.Instrs[reg].Op] = append(f.byOp[f.Instrs[reg].Op], reg)
		}
	})
	return f.byOp[op]
}

// ResultOf returns the value that holds result i of the call at reg, or NoReg if none does.
func (f *Func) ResultOf(call Reg, i int) Reg {
	if len(f.Instrs[call].Call.Results) == 1 {
		return call
	}
	for reg := call + 1; int(reg) < len(f.Instrs); reg++ {
		if instr := &f.Instrs[reg]; instr.Op == Extract && instr.Args[0] == call && int(instr.Index) == i {
			return reg
		}
	}
	return NoReg
}

// ErrorOf returns the value that holds the error of the call at reg, or NoReg if none does.
func (f *Func) ErrorOf(call Reg) Reg {
	if instr := &f.Instrs[call]; instr.Op == Invoke && instr.Call.ErrorResult() >= 0 {
		return f.ResultOf(call, instr.Call.ErrorResult())
	}
	return NoReg
}

// IsLoopTest reports whether the If at reg decides whether a loop goes round again.
func (f *Func) IsLoopTest(reg Reg) bool {
	block := f.BlockOf(reg)
	return slices.ContainsFunc(f.Blocks[block].Preds, func(pred int32) bool { return pred >= block })
}

// Returned returns the value that the Return at reg gives as result i. It sees through the
// variable in which a function with defers keeps that result.
func (f *Func) Returned(reg Reg, i int) Reg {
	value := f.Instrs[reg].Args[i]
	if value == NoReg || f.Instrs[value].Op != Load {
		return value
	}
	for at := reg - 1; at >= f.Blocks[f.BlockOf(reg)].Start; at-- {
		if store := &f.Instrs[at]; store.Op == Store && store.Args[0] == f.Instrs[value].Args[0] {
			return store.Args[1]
		}
	}
	return value
}

// Loop is a loop's head and the blocks from which that comes round again.
type Loop struct {
	Head   int32
	blocks []bool
}

// Has reports whether a block lies in the loop.
func (l Loop) Has(block int32) bool { return l.blocks != nil && l.blocks[block] }

// RepeatsWithout reports whether an instruction lies in a loop, and the innermost such loop does not hold another.
func (f *Func) RepeatsWithout(reg, other Reg) bool {
	block := f.BlockOf(reg)
	return f.Blocks[block].InLoop && !f.LoopOf(block).Has(f.BlockOf(other))
}

// LoopOf returns the innermost loop that holds a block. It has no blocks if there is none.
func (f *Func) LoopOf(block int32) Loop {
	for head := block; head >= 0; head = f.Blocks[head].Dominator {
		loop := Loop{Head: head, blocks: make([]bool, len(f.Blocks))}
		stack := slices.DeleteFunc(slices.Clone(f.Blocks[head].Preds), func(pred int32) bool { return !f.Dominates(head, pred) })
		loop.blocks[head] = len(stack) > 0
		for len(stack) > 0 {
			at := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; !loop.blocks[at] {
				loop.blocks[at], stack = true, append(stack, f.Blocks[at].Preds...)
			}
		}
		if loop.blocks[block] {
			return loop
		}
	}
	return Loop{Head: -1}
}
