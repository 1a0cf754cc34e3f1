package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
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
	fault, edit, save *paths.Event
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
		case closedBy[event] != nil:
			if p.edit == nil {
				p.edit = event
			}
		case p.edit == nil:
		case event.EditsOwn() && flow.Overlap(event.Effect.Path, p.edit.Effect.Path):
			// The pass may take the mark back.
			return
		case p.save == nil && r.stores(event, p.edit):
			p.save = event
		}
		next(p)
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

// findMarks gives, for each edit that sets a field to the very input that some tests compare it with, the sides that find the two to differ.
func findMarks(graph *paths.Graph) map[*paths.Event]gates {
	closedBy := map[*paths.Event]gates{}
	edits := slices.DeleteFunc(slices.Clone(graph.Events()), func(edit *paths.Event) bool { return !mayMark(edit) })
	for _, test := range graph.Events() {
		if len(edits) == 0 || test.Kind != paths.Branched || len(test.OwnFields()) == 0 {
			continue
		}
		x, operator, y := test.Relation()
		if operator != "!=" && operator != "<" && operator != ">" {
			continue
		}
		for _, edit := range edits {
			if marksWith(edit, x, y) || marksWith(edit, y, x) {
				closedBy[edit] = append(closedBy[edit], test)
			}
		}
	}
	return closedBy
}

func mayMark(edit *paths.Event) bool {
	return edit.EditsOwn() && edit.Does(framework.SetField) && flow.PartOf(edit.Effect.Path)&(flow.Status|flow.Annotations|flow.Labels) != 0 &&
		len(edit.Effect.Stored.Origins()) > 0
}

// marksWith reports whether an edit stores an input in a field.
func marksWith(edit *paths.Event, field, input flow.Site) bool {
	isOther := func(origin *flow.Object) bool { return !isOwnField(origin) || origin.Path() != edit.Effect.Path }
	tested, origins := field.Value().Origins(), input.Value().Origins()
	if len(tested) == 0 || slices.ContainsFunc(tested, isOther) || len(origins) == 0 || input.Value().ReadsClock() {
		return false
	}
	return edit.Effect.Stored == input.Value() || isPlainRead(input) && slices.Equal(edit.Effect.Stored.Origins(), origins)
}

// isPlainRead reports whether a value is that of one field, so that the same origin means the same value.
func isPlainRead(at flow.Site) bool {
	call := at.Step().Effect
	return len(at.Value().Origins()) == 1 && (at.Instr().Op == ir.Load || call != nil && call.Op == framework.GetField)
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

// stores reports whether an event is a write of the reconciled object that saves an edit.
func (r *review) stores(write, edit *paths.Event) bool {
	part := flow.PartOf(edit.Effect.Path)
	return write.Did(flow.Writes) && write.Effect.Own && r.saved(write.Effect, part)&part != 0
}
