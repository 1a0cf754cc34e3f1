package ir

import (
	"slices"
)

// Liveness says which values a function may still use, so that paths which differ only in
// dead values can be merged.
type Liveness struct {
	fn *Func
	// out holds, for each block, the sorted values that are live at its end.
	out [][]Reg
	// uses holds, for each value, the instructions other than phis that use it, in order.
	uses [][]Reg
}

// Liveness computes the function's liveness once.
func (f *Func) Liveness() *Liveness {
	f.liveOnce.Do(func() { f.live = newLiveness(f) })
	return f.live
}

// From reports whether value is needed by instruction at, which lies in block, or by a later one.
func (l *Liveness) From(value Reg, block int32, at Reg) bool {
	uses := l.uses[value]
	if i, _ := slices.BinarySearch(uses, at); i < len(uses) && uses[i] < l.fn.Blocks[block].End {
		return true
	}
	_, live := slices.BinarySearch(l.out[block], value)
	return live
}

func newLiveness(f *Func) *Liveness {
	l := &Liveness{fn: f, out: make([][]Reg, len(f.Blocks)), uses: make([][]Reg, len(f.Instrs))}
	liveAtEnd := make([][]int32, len(f.Instrs))
	for b, block := range f.Blocks {
		for reg := block.Start; reg < block.End; reg++ {
			instr := &f.Instrs[reg]
			if instr.Op == Phi {
				for i, arg := range instr.Args {
					if arg != NoReg {
						liveAtEnd[arg] = append(liveAtEnd[arg], block.Preds[i])
					}
				}
				continue
			}
			instr.Operands(func(arg Reg) {
				// The address of a field keeps its variable alive.
				for ; arg != NoReg; arg = f.addressed(arg) {
					l.uses[arg] = append(l.uses[arg], reg)
					if arg < block.Start {
						liveAtEnd[arg] = append(liveAtEnd[arg], f.Blocks[b].Preds...)
					}
				}
			})
		}
	}
	for value, blocks := range liveAtEnd {
		slices.Sort(l.uses[value])
		if op := f.Instrs[value].Op; op != Const && op != Zero && op != Global {
			l.spread(Reg(value), blocks)
		}
	}
	return l
}

func (f *Func) addressed(reg Reg) Reg {
	if instr := &f.Instrs[reg]; instr.Op == Field {
		return instr.Args[0]
	}
	return NoReg
}

// spread marks value live at the end of the given blocks and back from there to its definition.
func (l *Liveness) spread(value Reg, blocks []int32) {
	if len(blocks) == 0 {
		return
	}
	home := l.fn.BlockOf(value)
	for len(blocks) > 0 {
		block := blocks[len(blocks)-1]
		blocks = blocks[:len(blocks)-1]
		if out := l.out[block]; len(out) > 0 && out[len(out)-1] == value {
			continue
		}
		l.out[block] = append(l.out[block], value)
		if block != home {
			blocks = append(blocks, l.fn.Blocks[block].Preds...)
		}
	}
}
