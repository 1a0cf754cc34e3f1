package query

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// savedMark is how far a path has come with a field that says which input has been dealt with.
type savedMark struct{ edit, save *paths.Event }

// followMark adds one event. It reports false where the pass may take the mark back.
func (r *review) followMark(mark savedMark, closedBy map[*paths.Event]gates, event *paths.Event) (savedMark, bool) {
	switch {
	case closedBy[event] != nil:
		mark.edit = cmp.Or(mark.edit, event)
	case mark.edit == nil:
	case event.EditsOwn() && flow.Overlap(event.Effect.Path, mark.edit.Effect.Path):
		return mark, false
	case mark.save == nil && r.stores(event, mark.edit):
		mark.save = event
	}
	return mark, true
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

// stores reports whether an event is a write of the reconciled object that saves an edit.
func (r *review) stores(write, edit *paths.Event) bool {
	part := flow.PartOf(edit.Effect.Path)
	return write.Did(flow.Writes) && write.Effect.Own && r.saved(write.Effect, part)&part != 0
}
