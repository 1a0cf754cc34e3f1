package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// UnfinishedCleanup is a function that asks for another pass to finish a deletion, after which this one lets the finalizer go.
type UnfinishedCleanup struct {
	// At is the call of that function.
	At     Position
	Callee string
	Trace  []Step
}

// goingOn is a path on which a cleanup has asked for more time.
type goingOn struct {
	// asks is the outermost return that has handed the request up.
	asks, release *paths.Event
	isSaved       bool
}

// findUnfinishedCleanup returns the first, or nil.
func (r *review) findUnfinishedCleanup() *UnfinishedCleanup {
	graph := r.model.Deleting
	if graph == nil || !r.model.HasFinalizer() {
		return nil
	}
	var asksToFinish memos[*paths.Event, bool]
	isRequest := func(event *paths.Event) bool {
		return event.Kind == paths.Returned && event.Retry > paths.MaybeRetry && asksToFinish.get(event, func() bool { return r.asksToFinish(event) })
	}
	if !slices.ContainsFunc(graph.Events(), isRequest) {
		return nil
	}
	ends := paths.Trace(graph, goingOn{}, func(p goingOn, event *paths.Event, next func(goingOn)) {
		switch {
		case p.isSaved:
		case event.IsError(), event.Kind == paths.Unfollowed:
			return
		case p.release == nil && isRequest(event):
			p.asks = event
		case event.Releases() && p.asks == nil:
			return
		case event.Releases() && p.release == nil:
			p.release = event
		case p.release != nil && savesFinalizers(event):
			p.isSaved = true
		}
		next(p)
	})
	for _, end := range ends {
		asks := end.State.asks
		if !end.State.isSaved || isLookedAt(asks) {
			continue
		}
		if at, isPlaced := r.model.Place(asks.Frame.Caller); isPlaced {
			return &UnfinishedCleanup{At: at, Callee: model.CallName(asks.Frame.Caller), Trace: []Step{
				stepAt(asks, "it asks for another pass here"), stepAt(end.State.release, "the finalizer is removed all the same"),
			}}
		}
	}
	return nil
}

// isLookedAt reports whether the caller tests a request or hands it to other code, which the paths may have misread.
func isLookedAt(request *paths.Event) bool {
	call := request.Frame.Caller
	use, _ := useOf(call, 0, request.Outcome)
	return use == Used && !isOnlyReturned(call.Frame.Func, call.Frame.Func.ResultOf(call.Reg, 0))
}

// asksToFinish recognises the request of a function that only a deletion runs, that takes something away, and that can also finish without one.
func (r *review) asksToFinish(returned *paths.Event) bool {
	call := returned.Frame.Caller
	if returned.Error != paths.No || !returnsResult(returned) || !call.IsValid() || call.Instr().Op != ir.Invoke || call.Instr().Call.Hints&ir.BestEffort != 0 {
		return false
	}
	isLive := func(event *paths.Event) bool { return event.Frame == returned.Frame }
	return returned.Frame.Actions&(flow.Deletes|flow.MutatesOutside) != 0 && canFinish(r.model.Deleting, returned.Frame) && !slices.ContainsFunc(r.model.NotDeleting.Events(), isLive)
}
