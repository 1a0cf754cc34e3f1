package maporder

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// layout is what all walks need to know of a function's blocks.
type layout struct {
	fn *ir.Func
	// loops lists the outer ones first.
	loops []span
	// successes lists the blocks that return without having seen an error.
	successes []int32
	reach     map[[2]int32][]bool
}

// span is a loop with its last block.
type span struct {
	ir.Loop
	last int32
}

func (f *Finder) layoutOf(fn *ir.Func) *layout {
	if f.layouts[fn] != nil {
		return f.layouts[fn]
	}
	l := &layout{fn: fn, reach: map[[2]int32][]bool{}}
	for i, block := range fn.Blocks {
		index := int32(i)
		if block.End > block.Start && fn.Instrs[block.End-1].Op == ir.Return && !fn.InFailureBranch(block.End-1) {
			l.successes = append(l.successes, index)
		}
		if !slices.ContainsFunc(block.Preds, func(pred int32) bool { return pred >= index }) {
			continue
		}
		if loop := fn.LoopOf(index); loop.Head == index {
			last := int32(len(fn.Blocks) - 1)
			for !loop.Has(last) {
				last--
			}
			l.loops = append(l.loops, span{loop, last})
		}
	}
	f.layouts[fn] = l
	return l
}

// isOnEveryPath reports whether the function cannot succeed without running a block.
func (l *layout) isOnEveryPath(block int32) bool {
	return !slices.ContainsFunc(l.successes, func(exit int32) bool { return !l.fn.Dominates(block, exit) })
}

// leadsTo reports whether one block can follow another within one round of the loops that hold both.
func (l *layout) leadsTo(from, to int32) bool {
	key := [2]int32{from, -1}
	for _, loop := range l.loops {
		if loop.Has(from) && loop.Has(to) && loop.Head != to {
			key[1] = loop.Head
		}
	}
	if l.reach[key] == nil {
		l.reach[key] = l.fn.Reach(from, key[1])
	}
	return l.reach[key][to]
}

// precedes says whether a site that the walk has passed runs before another: always, on some paths, or never.
func (f *Finder) precedes(earlier, later flow.Site) framework.Truth {
	best, start := framework.Yes, later.Frame
	var left *flow.Frame
	for earlier.Frame != later.Frame {
		if earlier.Frame.Depth < later.Frame.Depth {
			later = later.Frame.Caller
			continue
		}
		if fn := earlier.Frame.Func; best == framework.Yes && !f.layouts[fn].isOnEveryPath(fn.BlockOf(earlier.Reg)) {
			best = framework.Unknown
		}
		left, earlier = earlier.Frame, earlier.Frame.Caller
	}
	fn := later.Frame.Func
	from, to := fn.BlockOf(earlier.Reg), fn.BlockOf(later.Reg)
	switch areAlternatives := earlier == later && left != nil && later.Frame != start && later.Instr().Call.Dispatch == ir.Dynamic; {
	case areAlternatives:
		return framework.No
	case later.Instr().Op == ir.Defer && !f.layouts[fn].isOnEveryPath(from):
		return framework.Unknown
	case later.Instr().Op == ir.Defer, fn.Dominates(from, to):
		return best
	case f.layouts[fn].leadsTo(from, to):
		return framework.Unknown
	}
	return framework.No
}
