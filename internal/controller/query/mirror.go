package query

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// listMirrors lists, once for each kind or call, the states that the status is derived from, where no wait stands for them.
func (r *review) listMirrors() (mirrors []*Wait) {
	graph := r.model.NotDeleting
	if r.model.Framework == framework.PolicyMachinery || !slices.ContainsFunc(graph.Events(), setsOwnStatus) {
		return nil
	}
	type subject struct {
		kind framework.Kind
		call string
	}
	seen := map[subject]bool{}
	for _, w := range r.listWaits() {
		seen[subject{w.Kind, w.Call}] = seen[subject{w.Kind, w.Call}] || w.wakes().Truth == No
	}
	consider := func(use, edit *paths.Event, value *flow.Value) {
		for _, origin := range value.Origins() {
			if w := r.mirrorOf(use, edit, value, origin); w != nil && !seen[subject{w.Kind, w.Call}] {
				if seen[subject{w.Kind, w.Call}] = true; r.concludeMirror(w, edit) {
					mirrors = append(mirrors, w)
				}
			}
		}
	}
	considerGuards := func(edit *paths.Event, matches func(guard *paths.Event) bool) {
		for _, guard := range graph.GuardsOf(edit.Site) {
			if guard.Encloses(edit.Site) && looksAtProgress(guard) && matches(guard) {
				consider(guard, edit, guard.Condition())
			}
		}
	}
	edits := slices.DeleteFunc(slices.Clone(graph.Events()), func(edit *paths.Event) bool { return !setsOwnStatus(edit) || !graph.IsFaultFree(edit) })
	for _, edit := range edits {
		consider(edit, edit, edit.Effect.Stored)
		considerGuards(edit, (*paths.Event).Rejoins)
	}
	// A test that returns is the weaker witness.
	for _, edit := range edits {
		considerGuards(edit, func(guard *paths.Event) bool { return picksValue(guard, edit, edits) })
	}
	return mirrors
}

// picksValue reports whether the other side of a test sets the field that an edit does, and for more than another reason to deny a condition.
func picksValue(guard, edit *paths.Event, edits []*paths.Event) bool {
	other := guard.OtherSide()
	return slices.ContainsFunc(edits, func(twin *paths.Event) bool {
		return twin.Effect.Path == edit.Effect.Path && other.Guards(twin.Site) && (!deniesCondition(edit) || !deniesCondition(twin))
	})
}

// maxCopiedOrigins is the most that goes into a value which still plainly shows each of them.
const maxCopiedOrigins = 6

// isPlainCopy leaves out what comes of a call, such as an error's text, which depends on all that the call was given.
func isPlainCopy(value *flow.Value) bool {
	origins := value.Origins()
	return len(origins) <= maxCopiedOrigins && !slices.ContainsFunc(origins, func(origin *flow.Object) bool {
		return origin.Holder() == nil && origin.Source != flow.Clock && origin.Source != flow.Request
	})
}

func looksAtProgress(guard *paths.Event) bool {
	return slices.ContainsFunc(guard.Condition().Origins(), func(origin *flow.Object) bool { return origin.Source == flow.Reply || isOthersStatus(origin) })
}

func isOthersStatus(origin *flow.Object) bool {
	holder := origin.Holder()
	return holder != nil && !holder.API.Own && holder.API.Read != nil && framework.IsKnown(holder.API.Kind) && origin.Part() == flow.Status
}

// mirrorOf returns nil unless an origin of value is the status of another object, or an external state that is tested for progress.
func (r *review) mirrorOf(use, edit *paths.Event, value *flow.Value, origin *flow.Object) *Wait {
	if isOthersStatus(origin) && isPlainCopy(value) {
		holder := origin.Holder().API
		w := r.waitOnObject(use, OtherStatus, holder.Read, holder.Kind, wiring.Updated(flow.Status))
		w.Field = origin.Path()
		return w
	}
	if origin.Source != flow.Reply || !r.tellsProgress(use, edit, origin.Made) {
		return nil
	}
	w := &Wait{On: ExternalState, Call: model.CallName(model.ExternalCall(origin.Made)), read: origin.Made, event: use}
	w.need.isOutside = true
	return w
}

// tellsProgress reports whether the pass takes what an external call reports for a stage of something that is under way:
// by the state that it tests for, by the one that it records, by the name of the field that it copies, or by the state for which it later tests its copy.
func (r *review) tellsProgress(use, edit *paths.Event, call *flow.Effect) bool {
	namesStage := func(test *paths.Event) bool {
		state, _, _ := test.Equates()
		return framework.IsReadyState(state) || framework.IsInterimState(state)
	}
	isRead := call.Action == flow.ReadsOutside
	if use.IsBranch() {
		return namesStage(use) || isRead && (setsInterimState(edit) || setsReadyState(edit))
	}
	if !isRead || !edit.Does(framework.SetField) {
		return false
	}
	return copiesStage(edit) || storesReadiness(edit) || len(edit.Effect.Stored.Consts) == 0 &&
		slices.ContainsFunc(r.model.NotDeleting.Events(), func(test *paths.Event) bool { return test.TestsOwn(edit.Effect.Path) && namesStage(test) })
}

// setsReadyState leaves out a flag, which is as often set for work that the pass has finished.
func setsReadyState(edit *paths.Event) bool {
	state, _ := edit.Effect.Stored.Const()
	return edit.Does(framework.SetField) && framework.IsReadyState(state) && !strings.EqualFold(state, "true")
}

// copiesStage recognises a store of a field that is named for holding a stage, in another such field.
func copiesStage(edit *paths.Event) bool {
	if store := edit.Instr(); store.Op != ir.Store || store.Args[1] == ir.NoReg {
		return false
	}
	return framework.NamesStage(nameOfValue(edit.Input(1))) && framework.NamesStage(edit.Effect.Path) && !strings.Contains(edit.Effect.Path, framework.ConditionsField)
}

// storesReadiness recognises a flag that is set to whether some state is the one worth waiting for.
func storesReadiness(edit *paths.Event) bool {
	store := edit.Instr()
	if store.Op != ir.Store || store.Args[1] == ir.NoReg {
		return false
	}
	value := &edit.Frame.Func.Instrs[store.Args[1]]
	return value.Op == ir.Binary && slices.ContainsFunc(value.Args, func(arg ir.Reg) bool {
		state, _ := edit.Frame.Value(arg).Const()
		return framework.IsReadyState(state)
	})
}

// concludeMirror reports whether nothing brings a pass when the state changes. A generation test that drops it is named by itself.
func (r *review) concludeMirror(w *Wait, edit *paths.Event) bool {
	at, isPlaced := r.model.PlaceWired(w.event.Site)
	isFiltered := slices.ContainsFunc(r.model.WatchesOn(w.Kind), func(watch *wiring.Watch) bool { return slices.ContainsFunc(watch.Filters, watch.TestsGeneration) })
	if !isPlaced || isFiltered || r.model.NotDeleting.BarsLaterPasses(edit, w.event.Site) {
		return false
	}
	if w.Wakes = r.wakesWhenFinished(w.need); w.Wakes.Truth != No || r.isPolledInPlace(w.read) || r.pollsAfter(w.event) {
		return false
	}
	if stages := (stageSearch{r: r}); w.On == OtherStatus && stages.isForOne(w.read, w.Kind) {
		return false
	}
	w.At, w.OnlyMirrors = at, true
	w.readWatches(r)
	w.add(w.read, "the state is read here")
	w.add(edit, "the status is set here")
	return true
}
