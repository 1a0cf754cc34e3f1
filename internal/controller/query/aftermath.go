package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// stopAfterChange is for a pass that finds something amiss, changes it and returns, as if that brought the next pass.
// It returns nil unless that pass would find all well and go on to other work.
func (r *review) stopAfterChange(graph *paths.Graph, change *paths.Event, anyWork *paths.Goal) *Wait {
	if graph.Deleting || !change.ChangesOthers() || change.Hints()&ir.BestEffort != 0 {
		return nil
	}
	w := r.aftermathOf(change)
	if w == nil || !r.explains && r.wakesAnyway(w.need).Truth != No || anyWork.CanFollow(change) {
		return nil
	}
	if w.goal = r.causeOf(graph, change); w.goal == nil {
		return nil
	}
	w.after, w.otherwise = graph.AfterAlone(change), graph.After(graph.Opposite(w.goal), nil)
	if r.isSettledLater(w, graph) || w.isFinal(graph) {
		return nil
	}
	skipped := w.otherwise.Effects()
	i := slices.IndexFunc(skipped, func(work *paths.Event) bool { return r.leavesUndone(w, graph, work) })
	if i < 0 {
		return nil
	}
	w.work = skipped[i].Beside(change.Site)
	if returned := w.exit(); returned == nil || returned.Frame == w.work.Frame && canLeadTo(w.work, returned.Site) {
		return nil
	}
	return w
}

// aftermathOf leaves out a Create, which is a wait for an arrival.
func (r *review) aftermathOf(change *paths.Event) *Wait {
	call := change.Effect
	w := &Wait{On: Aftermath, event: change, hasActed: true}
	switch {
	case change.Did(flow.MutatesOutside):
		w.Call, w.need.isOutside = model.CallName(model.ExternalCall(call)), true
	case len(call.Kinds()) != 1 || framework.SameKind(call.Kinds()[0], r.model.Primary):
		return nil
	case call.Op == framework.Delete, call.Op == framework.Update, call.Op == framework.Patch:
		w.Call, w.Kind = model.Describe(call), call.Kinds()[0]
		// A new spec is followed by a new status.
		w.need.changes = []awaited{{kind: w.Kind, change: wiring.Updated(flow.Spec | flow.Status | flow.Metadata), whose: anybodys}}
		if call.Op == framework.Delete {
			w.need.changes = append(w.need.changes, awaited{kind: w.Kind, change: wiring.Deleted, whose: anybodys})
		}
	default:
		return nil
	}
	return w
}

// causeOf returns the innermost test that leads to a change, and is of the very thing that is changed or of the pass's record of it.
func (r *review) causeOf(graph *paths.Graph, change *paths.Event) (cause *paths.Event) {
	isOfSubject := func(origin *flow.Object) bool {
		if change.Did(flow.MutatesOutside) {
			return isRecordOf(graph, change, origin) || (origin.Source == flow.Reply || origin.Source == flow.Failure) && origin.Made.Action == flow.ReadsOutside
		}
		// The write may send a copy of what was read, or an object that is built afresh.
		holder := origin.Holder()
		isStoredTwin := holder != nil && holder.API.Read != nil && holder.API.Read.Op == framework.Get && actsOn(change.Effect, holder.API.Kind) && !r.namesAnother(change.Effect, holder.API.Read)
		return (isStoredTwin || slices.Contains(change.Effect.Objects, holder)) && origin.Part() != flow.Identity
	}
	for _, guard := range graph.Events() {
		if guard.Kind != paths.Branched || guard.TestsError() || guard.Frame.Func.IsLoopTest(guard.Reg) {
			continue
		}
		// Of several tests that are joined by an or, the last stands for all.
		if isLastOfSeveral := guard.LeadsStraightTo(change.Site) && guard.Guards(change.Site); !isLastOfSeveral && !guard.Encloses(change.Site) {
			continue
		}
		isInner := cause == nil || cause.Encloses(guard.Site)
		if isInner && graph.Opposite(guard) != nil && slices.ContainsFunc(guard.Condition().Origins(), isOfSubject) {
			cause = guard
		}
	}
	return cause
}

// isRecordOf reports whether the pass goes on to fill in a field of its status from the reply to a change.
func isRecordOf(graph *paths.Graph, change *paths.Event, field *flow.Object) bool {
	return isOwnField(field) && field.Part() == flow.Status && slices.ContainsFunc(graph.After(change, nil).Effects(), func(edit *paths.Event) bool {
		return edit.EditsOwn() && edit.Effect.Path == field.Path() &&
			slices.ContainsFunc(edit.Effect.Stored.Origins(), func(origin *flow.Object) bool { return origin.Made == change.Effect })
	})
}

// leavesUndone reports whether an effect on the other side is more than upkeep of what has just been changed, and has no twin on this side.
func (r *review) leavesUndone(w *Wait, graph *paths.Graph, work *paths.Event) bool {
	if w.after.Has(work) || work == w.event {
		return false
	}
	if work.ChangesOthers() {
		isOtherKind := len(work.Effect.Kinds()) == 1 && !actsOn(w.event.Effect, work.Effect.Kinds()[0])
		return work.Did(flow.Writes) && isOtherKind && !hasCall(graph.After(w.goal, nil), work)
	}
	if !setsOwnStatus(work) || !r.reportsSuccess(work) {
		return false
	}
	return !slices.ContainsFunc(graph.After(w.goal, nil).Effects(), func(twin *paths.Event) bool {
		return twin.EditsOwn() && flow.Overlap(twin.Effect.Path, work.Effect.Path) && (r.reportsSuccess(twin) || twin.Does(framework.SetField) && twin.Effect.Stored.Open)
	})
}

// reportsSuccess recognises an edit that gives a field the state worth waiting for, or affirms a condition.
func (r *review) reportsSuccess(edit *paths.Event) bool {
	verdict := edit.Effect.Stored
	if edit.Does(framework.SetCondition) {
		condition := edit.Effect.Argument(edit.Effect.Key)
		if len(condition.Objects()) == 0 {
			return !deniesCondition(edit)
		}
		verdict = r.model.Run.World().Field(condition, framework.ConditionStatusField)
	}
	state, _ := verdict.Const()
	return framework.IsReadyState(state)
}
