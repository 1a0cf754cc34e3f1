package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// HalfMade is a step that only the pass which makes something outside the cluster takes. If it fails, the next pass
// finds the thing there, and takes it for finished.
type HalfMade struct {
	At             Position
	Creation, Call string
	Trace          []Step
}

// listHalfMade lists the first such step for each look outside.
func (r *review) listHalfMade() (found []HalfMade) {
	graph := r.model.NotDeleting
	if graph == nil || r.model.Run.Root.Actions&flow.MutatesOutside == 0 {
		return nil
	}
	var changes []*flow.Effect
	for _, event := range graph.Events() {
		if event.Did(flow.MutatesOutside) && !mayGoToCluster(event) {
			changes = append(changes, event.Effect)
		}
	}
	for _, look := range graph.Events() {
		if len(changes) < 2 || !findsNothingOutside(look) {
			continue
		}
		creation, step := r.stepAfterCreation(look, changes)
		if step == nil {
			continue
		}
		call := step.Beside(creation.Site)
		at, isPlaced := r.model.Place(call)
		if isPlaced && !slices.ContainsFunc(found, func(other HalfMade) bool { return other.At == at }) {
			found = append(found, HalfMade{At: at, Creation: model.CallName(creation.Beside(step.Site)), Call: model.CallName(call), Trace: []Step{
				stepAt(model.ExternalCall(creation), "it is made here"), stepAt(model.ExternalCall(step), "%s", model.DescribeFault(step)),
				stepAt(look, "the next pass finds it here, and skips the call"),
			}})
		}
	}
	return found
}

// findsNothingOutside recognises the side on which a read of another system has come back with nil, or with an error of some sort.
func findsNothingOutside(test *paths.Event) bool {
	if test.Kind != paths.Branched || test.TestsError() {
		return false
	}
	origins := test.Condition().Origins()
	isFrom := func(source flow.Source) bool {
		return slices.ContainsFunc(origins, func(origin *flow.Object) bool {
			return origin.Source == source && origin.Made.Action == flow.ReadsOutside
		})
	}
	if testsForNil(test) {
		return isFrom(flow.Reply) && findsUnset(test)
	}
	asked := callOf(test.Frame.Func, test.Instr().Args[0])
	return test.Taken && isFrom(flow.Failure) && asked != ir.NoReg && len(errorsHandedTo(test.Frame.Func, asked)) > 0
}

// stepAfterCreation returns a creation behind a look, and a later change there to what it has made. It returns nil if a pass
// that finds the thing may change it, or if the creation may be undone.
func (r *review) stepAfterCreation(look *paths.Event, changes []*flow.Effect) (creation, step *flow.Effect) {
	var behind, elsewhere []*flow.Effect
	for _, change := range changes {
		switch isBehind := look.Guards(change.Site); {
		case isBehind && isRemoval(change), look.OtherSide().Guards(change.Site) && !isBehind:
			return nil, nil
		case isBehind:
			behind = append(behind, change)
		default:
			elsewhere = append(elsewhere, change)
		}
	}
	for i, creation := range behind {
		for _, step := range behind[i+1:] {
			isAlike := func(other *flow.Effect) bool { return model.Describe(other) == model.Describe(step) }
			isOnlyHere := !isAlike(creation) && !slices.ContainsFunc(elsewhere, isAlike) && step.ComesOnlyAfter(creation.Site)
			if isOnlyHere && step.Hints()&ir.BestEffort == 0 && isCreation(creation, look.Frame) && r.usesReply(step, creation) {
				return creation, step
			}
		}
	}
	return nil, nil
}

func (r *review) usesReply(call, earlier *flow.Effect) bool {
	return slices.ContainsFunc(r.model.Run.World().OriginsWithin(call.Args...), func(origin *flow.Object) bool {
		return origin.Source == flow.Reply && origin.Made == earlier
	})
}

// isCreation goes by the name of the external call, or of any helper between that and a frame.
func isCreation(change *flow.Effect, within *flow.Frame) bool {
	for call := range model.ExternalCall(change).Stack() {
		if call.Frame.Depth >= within.Depth && framework.SuggestsCreation(model.CallName(call)) {
			return true
		}
	}
	return false
}
