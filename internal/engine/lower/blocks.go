package lower

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// orderBlocks returns the reachable blocks in reverse postorder, with each loop's body
// ahead of what follows the loop.
func orderBlocks(fn *ssa.Function) []*ssa.BasicBlock {
	depth := loopDepths(fn)
	seen := make([]bool, len(fn.Blocks))
	var order []*ssa.BasicBlock
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		seen[block.Index] = true
		succs := slices.Clone(block.Succs)
		slices.Reverse(succs)
		slices.SortStableFunc(succs, func(a, b *ssa.BasicBlock) int { return cmp.Compare(depth[a.Index], depth[b.Index]) })
		for _, succ := range succs {
			if !seen[succ.Index] {
				visit(succ)
			}
		}
		order = append(order, block)
	}
	visit(fn.Blocks[0])
	slices.Reverse(order)
	return order
}

// loopDepths counts the natural loops around each block.
func loopDepths(fn *ssa.Function) []int {
	depth := make([]int, len(fn.Blocks))
	for _, head := range fn.Blocks {
		var stack []*ssa.BasicBlock
		for _, pred := range head.Preds {
			if head.Dominates(pred) {
				stack = append(stack, pred)
			}
		}
		if stack == nil {
			continue
		}
		inLoop := map[*ssa.BasicBlock]bool{head: true}
		depth[head.Index]++
		for len(stack) > 0 {
			block := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if !inLoop[block] {
				inLoop[block] = true
				depth[block.Index]++
				stack = append(stack, block.Preds...)
			}
		}
	}
	return depth
}

// linkBlocks makes the control-flow graph, and gives the phis their operands now that all exist.
func (l *lowerer) linkBlocks(order []*ssa.BasicBlock) []ir.Block {
	index := make(map[*ssa.BasicBlock]int32, len(order))
	for i, block := range order {
		index[block] = int32(i)
	}
	depth := loopDepths(order[0].Parent())
	blocks := make([]ir.Block, len(order))
	for i, block := range order {
		blocks[i] = ir.Block{Dominator: -1, InLoop: depth[block.Index] > 0}
		if idom := block.Idom(); idom != nil {
			blocks[i].Dominator = index[idom]
		}
		for _, succ := range block.Succs {
			blocks[i].Succs = append(blocks[i].Succs, index[succ])
		}
		for _, pred := range block.Preds {
			blocks[i].Preds = append(blocks[i].Preds, index[pred])
		}
		for _, instr := range block.Instrs {
			if phi, ok := instr.(*ssa.Phi); ok {
				edges := l.operands(phi.Edges)
				l.instrs[l.regs[phi]].Args = edges
			}
		}
	}
	return blocks
}

// assemble drops the instructions that nothing needs and numbers the rest block by block.
func (l *lowerer) assemble() {
	kept := l.needed()
	slices.SortStableFunc(kept, func(a, b ir.Reg) int { return cmp.Compare(l.blocks[a], l.blocks[b]) })
	renumbered := make([]ir.Reg, len(l.instrs))
	for i, reg := range kept {
		renumbered[reg] = ir.Reg(i)
	}
	fn := l.out
	fn.Instrs = make([]ir.Instr, len(kept))
	sizes := make([]ir.Reg, len(fn.Blocks))
	for i, reg := range kept {
		instr := l.instrs[reg]
		for j, arg := range instr.Args {
			if arg != ir.NoReg {
				instr.Args[j] = renumbered[arg]
			}
		}
		if instr.Call != nil && instr.Call.Value != ir.NoReg {
			instr.Call.Value = renumbered[instr.Call.Value]
		}
		fn.Instrs[i] = instr
		sizes[max(l.blocks[reg], 0)]++
	}
	var start ir.Reg
	for i, size := range sizes {
		fn.Blocks[i].Start, fn.Blocks[i].End = start, start+size
		start += size
	}
}

func (l *lowerer) needed() []ir.Reg {
	marked := make([]bool, len(l.instrs))
	var stack []ir.Reg
	mark := func(reg ir.Reg) {
		if !marked[reg] {
			marked[reg] = true
			stack = append(stack, reg)
		}
	}
	for reg := range l.instrs {
		if l.hasEffect(&l.instrs[reg]) {
			mark(ir.Reg(reg))
		}
	}
	for len(stack) > 0 {
		instr := &l.instrs[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		instr.Operands(mark)
	}
	var kept []ir.Reg
	for reg, isMarked := range marked {
		if isMarked {
			kept = append(kept, ir.Reg(reg))
		}
	}
	return kept
}

func (l *lowerer) hasEffect(instr *ir.Instr) bool {
	switch instr.Op {
	case ir.Param, ir.Store, ir.MapStore, ir.MapDelete, ir.Send, ir.If, ir.Return, ir.Panic, ir.RunDefers, ir.Emit:
		return true
	case ir.Assert:
		// Without its second result an assertion can panic.
		return instr.Index == 0
	case ir.Invoke, ir.Defer, ir.Go:
		return instr.Call.Hints != 0 || instr.Call.Order == framework.Configures || l.callHasEffect(instr)
	}
	return instr.IsAside()
}

func (l *lowerer) callHasEffect(instr *ir.Instr) bool {
	switch instr.Call.Meaning.Op {
	case framework.Log:
		return len(instr.Args) > 0
	case framework.GetField, framework.Now, framework.DeepCopy, framework.FromContext:
		return false
	case framework.Pure, framework.Format:
		if link := framework.LinkOf(instr.Call.Func); framework.IsTimer(instr.Call.Func, true) || link.EventKind() != "" || link == framework.ListTypes {
			return true
		}
		if instr.Call.Dispatch == ir.Dynamic && len(instr.Call.Interface.Methods) > 0 {
			return true
		}
		return len(l.errorsAmong(instr.Args)) > 0 || slices.ContainsFunc(instr.Args, func(arg ir.Reg) bool {
			return arg != ir.NoReg && l.instrs[arg].Type != nil && (l.instrs[arg].Type.Shape == ir.Function || l.instrs[arg].Type.Name == framework.SchemeType)
		})
	}
	return true
}
