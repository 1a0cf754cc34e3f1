package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isPolledInPlace reports whether the pass itself repeats a read, in a library's poll or in a loop that sleeps.
func (r *review) isPolledInPlace(read *flow.Effect) bool {
	for call := range read.Stack() {
		if call.Frame.Depth < r.model.Work.Depth {
			break
		}
		if effect := call.Step().Effect; effect != nil && effect.Op == framework.Poll || isInSleepingLoop(call) {
			return true
		}
	}
	return false
}

func isInSleepingLoop(site flow.Site) bool {
	fn := site.Frame.Func
	if !fn.Blocks[fn.BlockOf(site.Reg)].InLoop {
		return false
	}
	loop := fn.LoopOf(fn.BlockOf(site.Reg))
	for i, block := range fn.Blocks {
		if loop.Has(int32(i)) && slices.ContainsFunc(fn.Instrs[block.Start:block.End], sleeps) {
			return true
		}
	}
	return false
}

func sleeps(instr ir.Instr) bool {
	return instr.Call != nil && framework.Sleeps(instr.Call.Func) || instr.Op == ir.Derive && framework.Sleeps(instr.Name)
}
