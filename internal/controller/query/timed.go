package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// TimedValue is a field that a pass fills in one way before a deadline and in another after it.
type TimedValue struct {
	// At is the test of the deadline.
	At    Position
	Kind  framework.Kind
	Field string
	Trace []Step
	Wakes Answer
}

// listTimedValues returns the first of a controller that sets no timer at all, where no wait stands for it.
func (r *review) listTimedValues() []TimedValue {
	run := r.model.Run
	isWaitForTime := func(w *Wait) bool { return w.On.isTime() }
	if run.Root.Actions&flow.ReadsClock == 0 || len(run.Timers) > 0 || r.model.NotDeleting == nil || slices.ContainsFunc(r.listWaits(), isWaitForTime) {
		return nil
	}
	for test := range run.Root.Sites(ir.If) {
		origins := test.Operand(0).Origins()
		if !test.Operand(0).ReadsClock() || !slices.ContainsFunc(origins, isToldByObject) || clockDirection(test.Frame, test.Instr().Args[0]) == 0 {
			continue
		}
		edit := r.editDecidedBy(origins)
		if at, isPlaced := r.model.PlaceWired(test); edit != nil && isPlaced {
			return []TimedValue{{
				At: at, Kind: edit.Kinds()[0], Field: edit.Path, Wakes: r.wakesWhenFinished(Need{isOutside: true}),
				Trace: []Step{stepAt(test, "this test looks at the clock"), stepAt(edit, "the field is set here")},
			}}
		}
	}
	return nil
}

// editDecidedBy returns a store in a spec or a status of one of several values, among which a test with these origins picks.
func (r *review) editDecidedBy(tested []*flow.Object) *flow.Effect {
	for _, edit := range r.model.Run.Effects {
		if edit.Action != flow.Edits || edit.Op != framework.SetField || len(edit.Kinds()) != 1 || flow.PartOf(edit.Path)&(flow.Spec|flow.Status) == 0 {
			continue
		}
		stored := edit.Stored
		if len(stored.Objects()) == 1 && stored.Objects()[0].Type != nil && stored.Objects()[0].Type.Shape == ir.Scalar {
			stored = r.model.Run.World().Pointee(stored)
		}
		isChoice := stored != nil && len(stored.Refs) == 0 && (len(stored.Consts) > 0 || stored.Zero || edit.Instr().Type.Is(ir.Bool))
		isUnrelated := func(origin *flow.Object) bool { return !slices.Contains(stored.Origins(), origin) }
		if isChoice && !slices.ContainsFunc(tested, isUnrelated) && r.model.NotDeleting.Acted(edit) != nil {
			return edit
		}
	}
	return nil
}
