package model

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// tickerDepth is how many calls deep a source is searched for its timer.
const tickerDepth = 2

// ticks reports whether a source of no kind is the project's own timer, which brings every key
// back by itself.
func (p *Package) ticks(watch *wiring.Watch) bool {
	effect := watch.Step().Effect
	if watch.Role != wiring.Other || effect == nil {
		return false
	}
	if !effect.Op.IsEnqueue() {
		return slices.ContainsFunc(p.World.Methods(effect.Argument(1), framework.SourceMethod), func(start flow.Callable) bool {
			return p.hasTimer(start.Func, tickerDepth)
		})
	}
	for site := range watch.Stack() {
		if flow.IsWorker(site.Frame.Func) {
			return false
		}
		if p.hasTimer(site.Frame.Func, 0) {
			return true
		}
	}
	return false
}

func (p *Package) hasTimer(fn *ir.Func, depth int) bool {
	for i := 0; fn != nil && i < len(fn.Instrs); i++ {
		instr := &fn.Instrs[i]
		if instr.Call != nil && framework.IsTimer(instr.Call.Func) || depth > 0 && p.hasTimer(p.Program.Callee(instr), depth-1) {
			return true
		}
	}
	return false
}
