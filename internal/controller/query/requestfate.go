package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// requestFate is what a caller goes on to return, on the paths with no failure, once its callee has certainly asked for a pass.
type requestFate struct{ isLost, isPassedOn bool }

func (r *review) fatesOfRequests(graph *paths.Graph, feeds map[string]bool) map[*paths.Event]requestFate {
	isRequest := func(event *paths.Event) bool {
		return event.Retry > paths.MaybeRetry && event.Error == paths.No && r.requestIn(event, feeds) >= 0 && !isForwarded(event.Frame.Caller)
	}
	if !slices.ContainsFunc(graph.Events(), isRequest) {
		return nil
	}
	fates := map[*paths.Event]requestFate{}
	paths.TraceSharing(graph, nil, func(request, event *paths.Event, next func(*paths.Event)) {
		switch {
		case request == nil && isRequest(event):
			next(event)
		case request == nil:
		case event.IsUnexpectedFailure(), event.Kind == paths.Returned && event.Frame == request.Frame.Caller.Frame && event.Error == paths.Yes && !event.Requeues:
			return
		case event.Kind == paths.Unfollowed, event.Kind == paths.Returned && event.Frame == request.Frame.Caller.Frame:
			fate, isQuiet := fates[request], event.Kind == paths.Returned && event.Retry == paths.NoRetry && event.Error == paths.No
			fate.isLost, fate.isPassedOn = fate.isLost || isQuiet, fate.isPassedOn || !isQuiet
			fates[request] = fate
			return
		}
		next(request)
	}, paths.Sharing[*paths.Event]{Ignores: func(*paths.Event) paths.Kinds {
		return ^paths.KindsOf(paths.Returned, paths.Failed, paths.Unfollowed)
	}})
	return fates
}

// isForwarded reports whether a caller returns a call's results as they are, or has no Result to return.
func isForwarded(call flow.Site) bool {
	fn := call.Frame.Func
	last := flow.Site{Frame: call.Frame, Reg: fn.Blocks[fn.BlockOf(call.Reg)].End - 1}
	return !slices.ContainsFunc(fn.Results, func(t *ir.Type) bool { return t.Is(ir.Result) }) || last.Instr().Op == ir.Return && flow.IsTailCall(call, last)
}

// use says what becomes of a result that the caller's code does use.
func (f requestFate) use(call flow.Site, index int) ResultUse {
	switch {
	case f.isLost && isOnlyReturned(call.Frame.Func, call.Frame.Func.ResultOf(call.Reg, index)) && !hasUnknownOrder(call):
		return Replaced
	case f.isLost && !f.isPassedOn:
		return OnlyLookedAt
	}
	return Used
}

// isOnlyReturned reports whether nothing looks at a value on its way to the function's returns.
func isOnlyReturned(fn *ir.Func, value ir.Reg) bool {
	carriers := []ir.Reg{value}
	for i := 0; i < len(carriers); i++ {
		for _, user := range fn.Users(carriers[i]) {
			carrier := user
			switch instr := &fn.Instrs[user]; {
			case instr.Op == ir.Return, instr.Op == ir.Store && instr.Args[0] == carriers[i]:
				continue
			case instr.Op == ir.Store && instr.Args[0] != ir.NoReg && fn.Instrs[instr.Args[0]].Op == ir.Alloc:
				carrier = instr.Args[0]
			case instr.Op != ir.Phi && instr.Op != ir.Load:
				return false
			}
			if !slices.Contains(carriers, carrier) {
				carriers = append(carriers, carrier)
			}
		}
	}
	return true
}

// hasUnknownOrder reports whether a loop calls several steps, of which the one that asks may be the last.
func hasUnknownOrder(call flow.Site) bool {
	fn := call.Frame.Func
	step, isStep := call.AsStepCall()
	return len(call.Step().Callees) > 1 && fn.Blocks[fn.BlockOf(call.Reg)].InLoop && (!isStep || len(step.Sequences()) == 0)
}
