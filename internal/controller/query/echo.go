package query

import (
	"net/http"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// echo is a pass that changes something outside the cluster, and raises an event on its own object while the finalizer is on.
type echo struct {
	mutation, write *paths.Event
	// requeue is the first return after the release that asks for a pass at once.
	requeue *paths.Event
	// edited holds the parts of the object that only a deletion sets, so that the first one changes them.
	edited     flow.Part
	isReleased bool
}

// listEchoes lists the cleanups that the pass's own write or requeue repeats, although it goes on to release the finalizer.
func (r *review) listEchoes() (cleanups []*Cleanup) {
	s := r.searchCleanups()
	if s == nil || r.model.NotDeleting == nil || r.readsItselfLive() {
		return nil
	}
	unguarded := map[*paths.Event]bool{}
	for _, event := range s.graph.Events() {
		if s.isUnguarded(event) && isRemoval(event.Effect) {
			unguarded[event] = true
		}
	}
	if len(unguarded) == 0 {
		return nil
	}
	isLive := map[*paths.Event]bool{}
	for _, event := range r.model.NotDeleting.Events() {
		isLive[event] = true
	}
	for _, graph := range r.model.Graphs() {
		ends := paths.Trace(graph, echo{}, func(e echo, event *paths.Event, next func(echo)) {
			switch {
			case !event.IsFaultFree(), event.Kind == paths.Unfollowed:
				return
			case e.isReleased && findsNothingRemoved(event):
				return
			case e.isReleased:
				if e.requeue == nil && event.Kind == paths.Returned && event.Requeue == paths.Yes {
					e.requeue = event
				}
			case event.Releases():
				e.isReleased = true
			case e.mutation == nil && unguarded[event]:
				e.mutation = event
			case e.write != nil:
			case event.EditsOwn() && !isLive[event] && setsState(event.Effect):
				e.edited |= flow.PartOf(event.Effect.Path)
			case event.Did(flow.Writes|flow.Deletes) && r.raisesEvent(graph, event.Effect, e.edited):
				e.write, e.edited = event, 0
			}
			next(e)
		})
		for _, end := range ends {
			e := end.State
			if !e.isReleased || e.mutation == nil {
				continue
			}
			if e.requeue != nil && end.Return.Requeue == paths.Yes && end.Return.Error == paths.No {
				isStale := answer(Yes, e.requeue, "the next pass comes at once, and may read the object before the cache has lost the finalizer")
				cleanups = append(cleanups, r.repeatedVia(LateRequeue, e.mutation, e.requeue.Site, assuming(isStale, r.premise(digest.ReadsMayBeStale, r.model.Primary)))...)
			} else if e.write != nil {
				isStale := answer(Yes, e.write, "the event of %s starts a pass before the cache has lost the finalizer", model.Describe(e.write.Effect))
				cleanups = append(cleanups, r.repeatedVia(OwnEvent, e.mutation, e.write.Site, assuming(isStale, r.premise(digest.ReadsMayBeStale, r.model.Primary)))...)
			}
		}
	}
	return cleanups
}

// findsNothingRemoved recognises the side on which the removal of a finalizer has answered that there was none.
func findsNothingRemoved(test *paths.Event) bool {
	if test.Kind != paths.Branched || test.Taken {
		return false
	}
	removal := test.Frame.Step(test.Instr().Args[0]).Effect
	return removal != nil && removal.Op == framework.RemoveFinalizer
}

func (r *review) readsItselfLive() bool {
	return slices.ContainsFunc(r.model.Run.Effects, func(read *flow.Effect) bool {
		return read.Own && read.Op == framework.Get && read.Source == flow.APIServer
	})
}

// isRemoval reports whether an external call takes something away, by its own name or that of the client's method.
func isRemoval(call *flow.Effect) bool {
	if call.Role == framework.HTTPRequest && slices.ContainsFunc(call.Argument(call.Arg).Objects(), func(request *flow.Object) bool {
		return request.Made != nil && request.Made.Role == framework.HTTPRequest && slices.Contains(request.Made.Argument(request.Made.Arg).Consts, http.MethodDelete)
	}) {
		return true
	}
	return framework.SuggestsRemoval(model.CallName(model.ExternalCall(call)))
}

func setsState(edit *flow.Effect) bool {
	_, isConst := edit.Stored.Const()
	return edit.Op == framework.SetCondition || edit.Op == framework.SetField && isConst
}

// raisesEvent reports whether a write changes the reconciled object in a way that a watch admits.
func (r *review) raisesEvent(graph *paths.Graph, write *flow.Effect, edited flow.Part) bool {
	switch {
	case !write.Own || write.Has(framework.DryRun):
		return false
	case write.Op == framework.Delete:
		return !graph.Deleting && r.admitsOwn(wiring.MarkedForDeletion) == Yes
	}
	saved := edited & model.Saved(write, edited)
	return saved != 0 && r.admitsOwn(updateIn(graph, saved)) == Yes
}
