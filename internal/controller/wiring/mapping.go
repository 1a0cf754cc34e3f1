package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// maxMappingWeight is the weight of the largest map function that is run.
const maxMappingWeight = 2000

// mapsToNothing reports whether the handler's map function certainly returns no request for an object of the watched kind.
func (w *Watch) mapsToNothing() bool {
	if w.isIdle == nil {
		w.isIdle = new(w.Handler.Made != nil && len(w.Handler.Made.Args) == 1 && w.evaluator.returnsNothing(w.Handler.Made.Args[0], w.Kind))
	}
	return *w.isIdle
}

func (e *evaluator) returnsNothing(function *flow.Value, kind framework.Kind) bool {
	callables := flow.Callables(function)
	if len(callables) != 1 || function.Only() == nil || function.Open || !framework.IsKnown(kind) {
		return false
	}
	mapping := e.world.Unwrap(callables[0])
	count := len(mapping.Func.Params)
	if mapping.Receiver != nil {
		count--
	}
	if count == 0 || len(mapping.Func.Results) != 1 || mapping.Func.Weight > maxMappingWeight {
		return false
	}
	args := make([]*flow.Value, count)
	args[count-1] = flow.Ref(e.newReaction(framework.CreateEvent, kind).New)
	run := e.world.Call(mapping, args, flow.Options{Primary: kind})
	if run.Root.Actions&(flow.Enqueues|flow.CallsOutOfView) != 0 {
		return false
	}
	var returns []*paths.Event
	live, deleting := paths.WalkBoth(run, source.Position{})
	for _, event := range slices.Concat(live.Events(), deleting.Events()) {
		if event.Kind == paths.Returned && event.Frame == run.Root {
			returns = append(returns, event)
		}
	}
	return len(returns) > 0 && !slices.ContainsFunc(returns, func(returned *paths.Event) bool { return !isEmptyList(returned.Site) })
}

func isEmptyList(returned flow.Site) bool {
	reg := returned.Frame.Func.Returned(returned.Reg, 0)
	if reg == ir.NoReg {
		return false
	}
	made := &returned.Frame.Func.Instrs[reg]
	return returned.Frame.Value(reg).IsZero() || made.Op == ir.List && len(made.Args) == 0
}
