package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// EarlyMark is a field that says which input has been dealt with, such as an observed generation or a hash.
// The pass saves it although a call fails, and the retry that it asks for skips that call.
type EarlyMark struct {
	// At is where the field is set, or the call that leads there.
	At          Position
	Field, Call string
	Trace       []Step
}

// marking is a path on which a call fails and a mark is saved, in either order.
type marking struct {
	savedMark
	fault *paths.Event
	// isAnswered says that a return has asked for a requeue in the branch of a failure.
	isAnswered bool
}

func answersFailure(event *paths.Event) bool {
	return event.Kind == paths.Returned && event.Retry > paths.MaybeRetry && event.InFailureBranch()
}

// listEarlyMarks lists one for each place that sets such a field.
func (r *review) listEarlyMarks() (marks []EarlyMark) {
	graph := r.model.NotDeleting
	if graph == nil {
		return nil
	}
	closedBy := findMarks(graph)
	skipped := faultsBehind(graph, closedBy)
	if len(skipped) == 0 {
		return nil
	}
	cares := func(event *paths.Event) bool {
		return event.Kind == paths.Failed || event.Kind == paths.Unfollowed || event.Kind == paths.Acted && event.Effect.Own || answersFailure(event)
	}
	step := func(p marking, event *paths.Event, next func(marking)) {
		switch {
		case skipped[event] && p.fault == nil:
			p.fault = event
		case event.IsUnexpectedFailure(), event.Kind == paths.Unfollowed:
			return
		case answersFailure(event):
			p.isAnswered = p.fault != nil
		}
		if mark, isKept := r.followMark(p.savedMark, closedBy, event); isKept {
			p.savedMark = mark
			next(p)
		}
	}
	for _, end := range paths.TraceAmong(graph, cares, marking{}, step) {
		p, asks := end.State, Ending{r: r, returned: end.Return, exit: end.Return}.asks(Need{})
		if p.fault == nil || !p.isAnswered && !end.Return.Transient || p.save == nil || asks.Truth != Yes || !r.keepFrom(closedBy[p.edit], p.fault.Effect) {
			continue
		}
		at, isPlaced := r.model.Place(p.edit.Beside(p.fault.Site))
		if !isPlaced || slices.ContainsFunc(marks, func(other EarlyMark) bool { return other.At == at }) {
			continue
		}
		marks = append(marks, EarlyMark{At: at, Field: p.edit.Effect.Path, Call: model.CallName(p.fault.Beside(p.edit.Site)), Trace: []Step{
			stepAt(p.fault, "%s", model.DescribeFault(p.fault.Effect)), stepAt(p.save, "the field is saved here"),
			stepAt(closedBy[p.edit][0], "the retry tests it here, and skips the call"),
		}})
	}
	slices.SortFunc(marks, func(a, b EarlyMark) int { return a.At.Compare(b.At) })
	return marks
}

// faultsBehind returns the transient failures of the calls that some mark keeps a pass from.
func faultsBehind(graph *paths.Graph, closedBy map[*paths.Event]gates) map[*paths.Event]bool {
	faults := map[*paths.Event]bool{}
	for _, closed := range closedBy {
		for _, event := range graph.Events() {
			isWork := event.IsFault() && event.Effect.Action&flow.Changes != 0 && !event.Effect.Own && event.Hints()&ir.BestEffort == 0
			if isWork && closed.areOnlyWayTo(event.Site) {
				faults[event] = true
			}
		}
	}
	return faults
}

// keepFrom reports whether a pass that takes none of some sides makes neither a call nor one like it.
func (r *review) keepFrom(closed gates, call *flow.Effect) bool {
	return !slices.ContainsFunc(r.model.Run.Effects, func(other *flow.Effect) bool {
		isAlike := other.Op == call.Op && model.Describe(other) == model.Describe(call)
		return isAlike && r.model.NotDeleting.Acted(other) != nil && !closed.areOnlyWayTo(other.Site)
	})
}
