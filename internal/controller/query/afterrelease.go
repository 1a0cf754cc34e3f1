package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// listRepeats lists the cleanups that are made again. One that only lacks a test for the finalizer gives way to any other.
func (r *review) listRepeats() []*Cleanup {
	cleanups := append(r.listCleanups(), r.listEchoes()...)
	if slices.ContainsFunc(cleanups, func(c *Cleanup) bool { return c.IsRepeated.Truth == Yes }) {
		return cleanups
	}
	return append(cleanups, r.findLingering()...)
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
		case s.isUnguarded(event) && isRemoval(event.Effect) && s.releases.CanFollow(event):
			removal = event
		}
		next(removal)
	})
	for _, end := range ends {
		if removal := end.State; removal != nil {
			released := s.graph.After(removal, nil).Effects()
			release := released[slices.IndexFunc(released, (*paths.Event).Releases)]
			isRepeated := answer(Yes, release, "this starts another pass if some other finalizer keeps the object, as foreground deletion does")
			return r.repeatedVia(Lingering, removal, removal, isRepeated)
		}
	}
	return nil
}

// Remake is the work for a live object, which a deletion pass runs on into once it has released the finalizer.
type Remake struct {
	// At is the call that leads to the change, in the function that also leads to the release.
	At    Position
	Call  string
	Trace []Step
}

// findRemake returns the first change outside the cluster that follows both a removal there and the release, or nil.
func (r *review) findRemake() *Remake {
	s := r.searchCleanups()
	if s == nil {
		return nil
	}
	for _, removal := range s.graph.Events() {
		if !removal.Did(flow.MutatesOutside) || !isRemoval(removal.Effect) || !s.graph.IsFaultFree(removal) || r.isRoutine(removal.Effect) {
			continue
		}
		for _, release := range s.graph.After(removal, nil).Effects() {
			if !release.Releases() {
				continue
			}
			if remake := r.remakeAfter(s.graph, removal, release); remake != nil {
				return remake
			}
		}
		return nil
	}
	return nil
}

func (r *review) remakeAfter(graph *paths.Graph, removal, release *paths.Event) *Remake {
	// A test of the finalizers may keep the pass from going on.
	isPlain := func(event *paths.Event) bool {
		return event.Kind != paths.Unfollowed && !event.TestsOwn(framework.FinalizersField)
	}
	for _, change := range graph.After(release, isPlain).Effects() {
		call := model.ExternalCall(change.Effect)
		if !change.Did(flow.MutatesOutside) || !r.isRoutine(change.Effect) || !framework.SuggestsCreation(model.CallName(call)) || canLeadTo(change.Beside(release.Site), release.Beside(change.Site)) {
			continue
		}
		if at, isPlaced := r.model.PlaceFor(change.Beside(release.Site), change.Effect); isPlaced {
			return &Remake{At: at, Call: model.CallName(call), Trace: []Step{
				stepAt(model.ExternalCall(removal.Effect), "the cleanup is made here"), stepAt(release, "the finalizer comes off here, and the pass does not return"),
			}}
		}
	}
	return nil
}
