package query

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// VoidRequeue is a delay with which a pass ends after it has saved a mark, such as the observed generation, by which the next does nothing.
type VoidRequeue struct {
	// At is the return that asks.
	At    Position
	Field string
	Trace []Step
}

// markedRequest is a path on which a mark is set and saved, and a return asks for a delay.
type markedRequest struct {
	savedMark
	request *paths.Event
}

// listVoidRequeues lists one for each return that asks.
func (r *review) listVoidRequeues() (void []VoidRequeue) {
	graph := r.model.NotDeleting
	if graph == nil || len(r.model.Run.Timers) == 0 {
		return nil
	}
	closedBy := findMarks(graph)
	maps.DeleteFunc(closedBy, func(_ *paths.Event, closed gates) bool { return !r.closeWholePass(closed) })
	if len(closedBy) == 0 {
		return nil
	}
	cares := func(event *paths.Event) bool {
		return event.Kind == paths.Failed || event.Kind == paths.Unfollowed || event.Kind == paths.Acted && event.Effect.Own || asksForDelay(event)
	}
	step := func(p markedRequest, event *paths.Event, next func(markedRequest)) {
		switch {
		case event.IsUnexpectedFailure(), event.Kind == paths.Unfollowed:
			return
		case asksForDelay(event):
			p.request = cmp.Or(p.request, event)
		}
		if mark, isKept := r.followMark(p.savedMark, closedBy, event); isKept {
			p.savedMark = mark
			next(p)
		}
	}
	for _, end := range paths.TraceAmong(graph, cares, markedRequest{}, step) {
		p := end.State
		if p.save == nil || p.request == nil || !asksForDelay(end.Return) {
			continue
		}
		at, isPlaced := r.model.Place(p.request.Site)
		if isPlaced && !slices.ContainsFunc(void, func(other VoidRequeue) bool { return other.At == at }) {
			void = append(void, VoidRequeue{At: at, Field: p.edit.Effect.Path, Trace: []Step{
				stepAt(p.edit, "the field is set here"), stepAt(p.save, "it is saved here"),
				stepAt(closedBy[p.edit][0], "the next pass tests it here, and skips all its work"),
			}})
		}
	}
	slices.SortFunc(void, func(a, b VoidRequeue) int { return a.At.Compare(b.At) })
	return void
}

func asksForDelay(event *paths.Event) bool {
	return event.Kind == paths.Returned && event.Delay == paths.Yes && event.Error == paths.No
}

// closeWholePass reports whether a pass that takes none of some sides looks at nothing but its object, saves no status and sets no timer.
func (r *review) closeWholePass(closed gates) bool {
	isOpen := func(site flow.Site) bool { return !closed.areOnlyWayTo(site) }
	return !slices.ContainsFunc(r.model.NotDeleting.Events(), func(event *paths.Event) bool {
		isWork := event.Did(flow.Remote|flow.CallsOutOfView) && !event.Effect.Own || savesStatus(event)
		isTimer := asksForDelay(event) && makesResult(event.Site) && !event.InFailureBranch()
		return (isWork || isTimer) && isOpen(event.Site)
	})
}
