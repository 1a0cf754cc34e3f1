package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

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
	events := s.graph.Events()
	first := slices.IndexFunc(events, func(event *paths.Event) bool {
		return event.Did(flow.MutatesOutside) && isRemoval(event.Effect) && s.graph.IsFaultFree(event) && !r.isRoutine(event.Effect)
	})
	if first < 0 {
		return nil
	}
	removal := events[first]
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
