package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// listRepeats lists the cleanups that are made again. Those that take another finalizer or a conflict to repeat give way to any other.
func (r *review) listRepeats() []*Cleanup {
	cleanups := append(r.listCleanups(), r.listEchoes()...)
	if slices.ContainsFunc(cleanups, func(c *Cleanup) bool { return c.IsRepeated.Truth == Yes }) {
		return cleanups
	}
	return slices.Concat(cleanups, r.findLingering(), r.findConflicted())
}

// findLingering returns the first removal that a pass makes again after the release, since nothing asks whether the finalizer is still on.
func (r *review) findLingering() []*Cleanup {
	s := r.searchCleanups()
	isAskedByFramework := r.model.Entry.Deleting || r.model.Framework != framework.ControllerRuntime
	if s == nil || isAskedByFramework || r.admitsOwn(updateIn(s.graph, flow.Finalizers)) != Yes {
		return nil
	}
	// The state is the removal.
	ends := paths.Trace(s.graph, nil, func(removal, event *paths.Event, next func(*paths.Event)) {
		switch {
		case removal != nil:
		case !event.IsFaultFree(), event.Kind == paths.Unfollowed, event.TestsOwn(framework.FinalizersField), event.Releases(), mayEditOwn(event):
			return
		case removesOutside(event) && s.isUnguarded(event) && s.releases.CanFollow(event):
			removal = event
		}
		next(removal)
	})
	for _, end := range ends {
		if removal := end.State; removal != nil {
			released := s.graph.After(removal, nil).Effects()
			release := released[slices.IndexFunc(released, (*paths.Event).Releases)]
			isRepeated := answer(Yes, release, "this starts another pass if some other finalizer keeps the object, as foreground deletion does")
			return r.repeatedVia(Lingering, removal, removal.Beside(release.Site), isRepeated)
		}
	}
	return nil
}

// refusedRelease is a path on which the write that would let the finalizer go meets a conflict.
type refusedRelease struct {
	mutation, conflict  *paths.Event
	isMarked, isRemoved bool
}

// findConflicted returns the first removal that the retry of such a conflict makes again, where any error of it holds the finalizer.
// A marker is no guard if the pass comes to the conflict without saving it.
func (r *review) findConflicted() []*Cleanup {
	s := r.searchCleanups()
	if s == nil || len(r.listRejectedGones()) > 0 {
		return nil
	}
	var excused memo[map[*flow.Effect]bool]
	var unmarked memos[*paths.Event, bool]
	holdsFinalizer := func(removal *paths.Event) bool {
		return s.protectionOf(removal.Effect).tolerance == nil && !excused.get(s.excusedFailures)[removal.Effect]
	}
	isUnmarked := func(removal *paths.Event) bool {
		return unmarked.get(removal, func() bool { return s.isUnmarkedSoFar(removal) })
	}
	ends := paths.Trace(s.graph, refusedRelease{}, func(p refusedRelease, event *paths.Event, next func(refusedRelease)) {
		switch {
		case p.isRemoved && p.conflict == nil && event.Kind == paths.Failed && event.Reason == framework.Conflict && event.Effect.Own && event.Effect.Op == framework.Update:
			// A patch meets none, unless it asks for that.
			p.conflict = event
		case event.IsUnexpectedFailure(), event.Kind == paths.Unfollowed, p.isRemoved && savesFinalizers(event):
			return
		case p.isMarked && event.Did(flow.Writes) && event.Effect.Own:
			return
		case p.mutation != nil && p.conflict == nil && s.protectionOf(p.mutation.Effect).mayBeMarkedBy(event):
			if p.isMarked = event.EditsOwn(); !p.isMarked {
				return
			}
		case p.mutation == nil && removesOutside(event) && isUnmarked(event) && holdsFinalizer(event):
			p.mutation = event
		case event.Releases():
			p.isRemoved = p.mutation != nil
		}
		next(p)
	})
	for _, end := range ends {
		if p := end.State; p.conflict != nil && (Ending{r: r, returned: end.Return, exit: end.Return}).asks(Need{}).Truth == Yes {
			return r.repeatedVia(Conflict, p.mutation, p.mutation.Beside(p.conflict.Site), answer(Yes, p.conflict, "a conflict here keeps the finalizer on, and the pass is retried"))
		}
	}
	return nil
}

// isUnmarkedSoFar reports whether nothing but markers guards a change, and the pass sets none of them on its way there.
func (s *cleanupSearch) isUnmarkedSoFar(mutation *paths.Event) bool {
	guards := s.protectionOf(mutation.Effect)
	if guards.isCovered() || len(guards.markers) == 0 {
		return guards.isNone()
	}
	ahead := s.graph.Goal(func(event *paths.Event) bool { return event == mutation })
	return !slices.ContainsFunc(s.graph.Events(), func(edit *paths.Event) bool { return guards.mayBeMarkedBy(edit) && ahead.CanFollow(edit) })
}

func removesOutside(event *paths.Event) bool {
	return event.Did(flow.MutatesOutside) && event.Hints()&ir.Idempotent == 0 && isRemoval(event.Effect) && !mayGoToCluster(event)
}

// mayGoToCluster recognises a method that is out of view and takes an API object, and so may well act on the cluster.
func mayGoToCluster(event *paths.Event) bool {
	return event.Instr().Call.Dispatch == ir.Dynamic && slices.ContainsFunc(event.Effect.Args, func(arg *flow.Value) bool {
		return slices.ContainsFunc(arg.Objects(), func(object *flow.Object) bool { return object.API != nil })
	})
}

// excusedFailures marks the external changes after some failure of which the finalizer still comes off.
func (s *cleanupSearch) excusedFailures() map[*flow.Effect]bool {
	excused := map[*flow.Effect]bool{}
	paths.Trace(s.graph, nil, func(failed *flow.Effect, event *paths.Event, next func(*flow.Effect)) {
		switch {
		case failed != nil && event.Releases():
			excused[failed] = true
			return
		case event.Kind == paths.Failed && event.Effect.Action == flow.MutatesOutside:
			failed = event.Effect
		}
		next(failed)
	})
	return excused
}
