package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func rootOf(site flow.Site) *flow.Frame {
	for site.Frame.Caller.IsValid() {
		site = site.Frame.Caller
	}
	return site.Frame
}

// precedes reports whether every way to target passes one of the sites. A loop is taken to run.
func precedes(sites []flow.Site, target flow.Site) bool {
	for at := range target.Stack() {
		if !reachableWithout(sites, at.Frame, at.Reg)[at.Frame.Func.BlockOf(at.Reg)] {
			return true
		}
	}
	return false
}

// reachableWithout marks the blocks of a frame whose end can be reached without passing one of the sites.
// Those within the instruction skip do not count.
func reachableWithout(sites []flow.Site, frame *flow.Frame, skip ir.Reg) []bool {
	fn := frame.Func
	closed := make([]bool, len(fn.Blocks))
	for _, site := range sites {
		at, within := site.In(frame)
		if !within || at.Reg == skip {
			continue
		}
		if at != site && !slices.ContainsFunc(at.Step().Callees, func(f *flow.Frame) bool { return alwaysPasses(sites, f) }) {
			continue
		}
		block := fn.BlockOf(at.Reg)
		for block > 0 && fn.Blocks[block].InLoop {
			block = fn.Blocks[block].Dominator
		}
		closed[block] = true
	}
	for reg := range fn.Instrs {
		if call := fn.Instrs[reg].Call; call != nil && call.Meaning.Op == framework.Exit {
			closed[fn.BlockOf(ir.Reg(reg))] = true
		}
	}
	reached := make([]bool, len(fn.Blocks))
	for i, block := range fn.Blocks {
		reached[i] = !closed[i] && (i == 0 || slices.ContainsFunc(block.Preds, func(pred int32) bool { return reached[pred] }))
	}
	return reached
}

// alwaysPasses reports whether a frame cannot succeed without passing one of the sites.
func alwaysPasses(sites []flow.Site, frame *flow.Frame) bool {
	fn := frame.Func
	reached := reachableWithout(sites, frame, ir.NoReg)
	for reg := range fn.Instrs {
		instr := &fn.Instrs[reg]
		if instr.Op != ir.Return || !reached[fn.BlockOf(ir.Reg(reg))] {
			continue
		}
		if err := fn.ErrorResult(); err < 0 || frame.Value(instr.Args[err]).IsZero() {
			return false
		}
	}
	return true
}
