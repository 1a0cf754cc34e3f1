package forgottenerror

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// findOverwritten finds failure branches that end by returning a later call's error, which they
// have just found to be nil. The author meant to return the first, whatever its source.
func findOverwritten(pass *model.Reconcile, graph *paths.Graph) []report.Finding {
	var findings []report.Finding
	for _, returned := range graph.Events() {
		second := returnedVariable(returned)
		if second == ir.NoReg || returned.Frame.Func.TestOf(second, false, returned.Reg) == ir.NoReg {
			continue
		}
		fn := returned.Frame.Func
		for first := range second {
			call := flow.Site{Frame: returned.Frame, Reg: callOf(fn, first)}
			if !fn.Instrs[first].Type.Is(ir.Error) || call.Reg == ir.NoReg || call.Actions()&flow.Remote == 0 {
				continue
			}
			test := fn.TestOf(first, true, returned.Reg)
			if test == ir.NoReg || !slices.Contains(fn.Blocks[fn.BlockOf(test)].Succs, fn.BlockOf(second)) || !endsUnretried(pass, graph, returned) {
				continue
			}
			if at, ok := pass.Place(call); ok {
				finding := report.Finding{At: at, Message: fmt.Sprintf(
					"the error of %s is overwritten in its own failure branch, which then returns nil, so nothing retries %s; keep the later error in a variable of its own",
					model.CallName(call), pass.Subject())}
				finding.Add(flow.Site{Frame: returned.Frame, Reg: callOf(fn, second)}, "this call replaces it")
				finding.Add(returned, "the error returned here is nil")
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

// returnedVariable returns the call's error that a successful return passes on in place of nil.
func returnedVariable(event *paths.Event) ir.Reg {
	fn := event.Frame.Func
	if event.Kind != paths.Returned || event.Error != paths.No || event.Instr().Op != ir.Return || fn.ErrorResult() < 0 {
		return ir.NoReg
	}
	if value := fn.Returned(event.Reg, fn.ErrorResult()); callOf(fn, value) != ir.NoReg {
		return value
	}
	return ir.NoReg
}

// returnsShadowed reports whether the failure's branch returns an earlier error in place of its own.
func returnsShadowed(lost loss) bool {
	if lost.dropped == nil {
		return false
	}
	value := returnedVariable(lost.dropped)
	return value != ir.NoReg && value < lost.call.Reg
}

func callOf(fn *ir.Func, value ir.Reg) ir.Reg {
	if value != ir.NoReg && fn.Instrs[value].Op == ir.Extract {
		value = fn.Instrs[value].Args[0]
	}
	if value == ir.NoReg || fn.Instrs[value].Op != ir.Invoke {
		return ir.NoReg
	}
	return value
}

func endsUnretried(pass *model.Reconcile, graph *paths.Graph, returned *paths.Event) bool {
	return slices.ContainsFunc(paths.Trace(graph, false, func(passed bool, event *paths.Event, next func(bool)) {
		if !event.MayRetry() {
			next(passed || event == returned)
		}
	}), func(end paths.End[bool]) bool { return end.State && pass.Retry(end.Return) == paths.NoRetry })
}
