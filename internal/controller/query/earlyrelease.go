package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// EarlyRelease is a finalizer that is taken off before a cleanup, and saved however that cleanup ends.
type EarlyRelease struct {
	// At is the removal of the finalizer.
	At    Position
	Call  string
	Trace []Step
}

// releasing is a path that has taken the finalizer off.
type releasing struct {
	release, save, fault *paths.Event
}

// findEarlyRelease returns the first, or nil.
func (r *review) findEarlyRelease() *EarlyRelease {
	graph := r.model.Deleting
	if graph == nil {
		return nil
	}
	isLate := map[*flow.Effect]bool{}
	for _, event := range graph.Events() {
		if event.Releases() && graph.IsFaultFree(event) {
			for _, later := range graph.After(event, nil).Effects() {
				if _, isKnown := isLate[later.Effect]; !isKnown {
					isLate[later.Effect] = r.isLastCleanup(later)
				}
			}
		}
	}
	cares := func(event *paths.Event) bool {
		return event.Releases() || savesFinalizers(event) || event.Kind == paths.Unfollowed || event.IsFault() && isLate[event.Effect] || addsOwnFinalizer(event)
	}
	if !slices.ContainsFunc(graph.Events(), func(event *paths.Event) bool { return event.IsFault() && isLate[event.Effect] }) {
		return nil
	}
	step := func(p releasing, event *paths.Event, next func(releasing)) {
		switch {
		case !cares(event):
		case event.Kind == paths.Unfollowed, addsOwnFinalizer(event):
			return
		case event.Releases() && p.release == nil:
			if p.release = event; event.Effect.Detail == framework.RemovesFinalizer {
				p.save = event
			}
		case p.release == nil:
		case event.IsFault() && p.fault == nil:
			p.fault = event
		case savesFinalizers(event) && p.save == nil:
			p.save = event
		}
		next(p)
	}
	for _, end := range paths.TraceAmong(graph, cares, releasing{}, step) {
		// A pass that hands the error on counts on a retry. One that drops it is a Failure.
		p := end.State
		if p.save == nil || p.fault == nil || end.Return.Error != paths.Yes || !end.Return.Transient {
			continue
		}
		call := model.ExternalCall(p.fault.Effect)
		if at, isPlaced := r.model.PlaceFor(p.release.Site, p.fault.Effect); isPlaced {
			return &EarlyRelease{At: at, Call: model.CallName(call), Trace: []Step{
				stepAt(call, "%s", model.DescribeFault(p.fault.Effect)), stepAt(p.save, "the removal is saved here, whether or not that call fails"),
			}}
		}
	}
	return nil
}

// isLastCleanup reports whether an event takes away what nothing else would, with no finalizer left to come off after it.
func (r *review) isLastCleanup(event *paths.Event) bool {
	call := event.Effect
	isRemoved := event.Did(flow.MutatesOutside) && isRemoval(call) || event.Does(framework.Delete) && !call.Own && !r.leavesToCollector(call)
	if !isRemoved || event.Hints()&ir.BestEffort != 0 {
		return false
	}
	// The pass for an object that is gone may make the call too.
	isMadeWithoutObject := slices.ContainsFunc(r.model.NotDeleting.Events(), func(other *paths.Event) bool {
		return other.Kind == paths.Acted && isSameCall(other.Effect, call)
	})
	return !isMadeWithoutObject && !slices.ContainsFunc(r.model.Deleting.After(event, nil).Effects(), (*paths.Event).Releases)
}
