package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// findSkippedWork looks on the other side of the wait for something that this side never does.
func (r *review) findSkippedWork(w *Wait, graph *paths.Graph) bool {
	changesSubject := func(event *paths.Event) bool { return r.changesSubject(w, event) }
	otherwise := w.otherwise
	if w.IsJustMade {
		// What follows a change to the object is not needed for one that was made as it should be.
		otherwise = graph.After(graph.Opposite(w.event), func(event *paths.Event) bool { return !changesSubject(event) })
	}
	holdsFinalizer := w.isDeleting && slices.ContainsFunc(otherwise.Effects(), (*paths.Event).Releases)
	mayBeAsWanted := !w.hasActed && w.On != Removal && !w.isPending() && !holdsFinalizer
	// An empty reply is not what a change would have brought about, but it may mean that there is nothing to do.
	findsNone := w.On == ExternalState && !w.isDeleting && findsEmpty(w.event)
	var skipped *paths.Event
	for _, event := range otherwise.Effects() {
		// In a loop this side reaches the other side's own calls too, for the next member or the next phase.
		isForNextRound := func() bool {
			if w.On.isTime() {
				return w.event.OtherSide().Guards(event.Site)
			}
			return w.event.IsBranch() && w.event.OtherSide().Encloses(event.Site) && changesSubject(event)
		}
		if w.after.Has(event) && !isForNextRound() {
			continue
		}
		if changesSubject(event) && findsNone && !w.after.Has(event) {
			w.IsForAnyMember = true
		} else if changesSubject(event) {
			// What has done its job is cleared away, so the pass waits for that.
			clearsAway := event.Does(framework.Delete) && w.On == OtherStatus && w.isNotYet()
			if mayBeAsWanted && !clearsAway && !r.onlyMarks(w, event) && !w.isInOtherPhase(event) {
				return false
			}
			if !w.isPending() && !w.configures(event) && !w.awaitsRoom() || w.after.Has(event) {
				continue
			}
		}
		// Work that each finished pass comes back for is due at that time, and not just allowed again.
		if w.On == Deadline && r.resetsClock(w, event) && len(r.standingRequeues()) == 0 {
			w.On = Throttle
		}
		if r.isWork(w, event) && (skipped == nil || w.weight(event) > w.weight(skipped)) {
			skipped = event
		}
	}
	if skipped == nil {
		return false
	}
	w.work, w.OnlyMirrors = skipped.Beside(w.event.Site), skipped.EditsOwn() && w.copiesSubject(skipped.Effect)
	// A finalizer that stays is no optional step, nor is one that a condition reports on.
	if w.On.isTime() || skipped.Releases() || r.stopsEarly(w) || skipped.ChangesOthers() && r.deniesWhatOtherSideAffirms(w) {
		return true
	}
	// With no return of its own, a wait only shows in the status.
	w.OnlyMirrors = true
	isAbsent := w.On == Arrival && w.exit() != nil && w.exit().Frame == w.work.Frame
	return !w.hasActed && skipped.EditsOwn() && (isAbsent || w.missesSuccess())
}

// onlyMarks reports whether a change to the awaited object leaves its absence a wait: a pass labels or adopts a user's object in order to use it.
func (r *review) onlyMarks(w *Wait, change *paths.Event) bool {
	return change.Did(flow.Writes) && (w.isForUsersObject() || w.On == Arrival && w.read.Op == framework.Get && r.onlyClaims(w.read))
}

// onlyClaims reports whether the pass gives the object that a read finds an owner or a finalizer, and changes nothing else of it.
func (r *review) onlyClaims(read *flow.Effect) bool {
	var edited flow.Part
	for _, edit := range r.model.Run.Effects {
		if edit.Action == flow.Edits && edit.Op != framework.Fill && slices.ContainsFunc(edit.Objects, func(object *flow.Object) bool { return object.API.Read == read }) {
			edited |= flow.PartOf(edit.Path)
		}
	}
	return edited != 0 && edited&^(flow.Finalizers|flow.Owners) == 0
}

// configures reports whether a change to a user's object carries the reconciled object's spec into that object's.
func (w *Wait) configures(change *paths.Event) bool {
	return w.isForUsersObject() && change.Did(flow.Writes) && slices.ContainsFunc(w.otherwise.Effects(), func(edit *paths.Event) bool {
		return edit.Does(framework.SetField) && actsOn(edit.Effect, w.Kind) && flow.PartOf(edit.Effect.Path) == flow.Spec &&
			slices.ContainsFunc(edit.Effect.Stored.Origins(), isOwnSpec)
	})
}

// weight orders skipped work by how well it shows what is lost.
func (w *Wait) weight(work *paths.Event) int {
	switch {
	case work.ChangesOthers():
		return 3
	case !work.EditsOwn():
		return 0
	case w.copiesSubject(work.Effect):
		return 1
	}
	return 2
}

// isInOtherPhase reports whether an event lies in another of the functions that one call runs in turn, whose order is not known.
func (w *Wait) isInOtherPhase(event *paths.Event) bool {
	call := event.Beside(w.event.Site)
	waiting, _ := w.event.In(call.Frame)
	return waiting == call && len(call.Step().Callees) > 1
}

// changesSubject reports whether the other side changes the very thing that was tested, so that
// this side found it already as wanted.
func (r *review) changesSubject(w *Wait, event *paths.Event) bool {
	switch {
	case w.On == ExternalState:
		return event.Did(flow.MutatesOutside)
	case w.On.isTime() || w.On == Adoption || w.On == OtherFinalizer || w.On == Admission || w.IsOwnStatus || w.IsOwnMark || !event.Did(flow.Writes|flow.Deletes):
		return false
	}
	kinds := event.Effect.Kinds()
	if len(kinds) == 0 {
		return !event.Effect.Own && w.On != Removal
	}
	return actsOn(event.Effect, w.Kind) && r.mayWriteSubject(w, event.Effect) ||
		slices.ContainsFunc(kinds, func(kind framework.Kind) bool { return !framework.SameKind(kind, w.Kind) && w.compares(kind) })
}

// mayWriteSubject is for a write to an object of the awaited kind. One that was found is not created again.
func (r *review) mayWriteSubject(w *Wait, write *flow.Effect) bool {
	if w.On != Arrival || w.IsForAnyMember || write.Op == framework.Delete {
		return true
	}
	return write.Op != framework.Create && !r.namesAnother(write, w.read)
}

// compares reports whether the test also looks at another object of kind, as one for a difference does.
func (w *Wait) compares(kind framework.Kind) bool {
	return w.event.IsBranch() && slices.ContainsFunc(w.event.Condition().Origins(), func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && !holder.API.Own && framework.SameKind(holder.API.Kind, kind)
	})
}

func (r *review) isWork(w *Wait, event *paths.Event) bool {
	switch {
	case w.IsOwnStatus && cleansUp(event):
		// What was never recorded needs no cleaning up.
		return false
	case w.isDeleting && (w.On == Removal || w.On == OtherFinalizer || w.hasActed) || event.Releases():
		return event.Releases()
	case event.Did(flow.Changes) && (!event.Effect.Own || event.Effect.Op == framework.Delete), event.Does(framework.AddFinalizer):
		return true
	case r.deliversInObject(event):
		return w.On.isTime() || w.event.IsBranch() && w.isNotYet() && w.On != ExternalState
	}
	isBadNews := deniesCondition(event) || (event.EditsOwn() || savesStatus(event)) && r.notesFailure(event)
	// A search that only decides the status is as likely to be for a member that has failed.
	if isBadNews || w.IsForAnyMember && testsForNil(w.event) {
		return false
	}
	isVague := w.On.isTime() || w.Field == wholeState
	notesOutcome := event.EditsOwn() && flow.PartOf(event.Effect.Path) == flow.Annotations &&
		(w.On == ExternalState || w.On.isTime() || w.IsOwnStatus || w.On == OtherStatus && !r.savesOwnStatus())
	renewsChild := w.On.isTime() && event.Does(framework.SetField) && !event.Effect.Own && flow.PartOf(event.Effect.Path) == flow.Spec
	if !setsOwnStatus(event) && !notesOutcome && !renewsChild && (!savesStatus(event) || isVague || slices.ContainsFunc(w.after.Effects(), savesStatus)) {
		return false
	}
	// Progress that shows only in the status counts where the wait is plainly for progress.
	if !w.event.IsBranch() {
		return true
	}
	return (w.On.isTime() || w.isNotYet()) && (w.hinge().OtherSide().Guards(event.Site) || w.isInCaller(event) || setsReadyState(event)) && !w.fillsInToo(event.Effect)
}

// deliversInObject recognises an edit of the spec or the labels of a built-in object, which is all that its controller may be there for.
func (r *review) deliversInObject(edit *paths.Event) bool {
	return edit.EditsOwn() && framework.IsBuiltIn(r.model.Primary) && edit.Effect.Path != "" && flow.PartOf(edit.Effect.Path)&(flow.Spec|flow.Labels) != 0
}

func setsOwnStatus(event *paths.Event) bool {
	return event.EditsOwn() && flow.PartOf(event.Effect.Path) == flow.Status
}

// deniesCondition recognises the report that something else is not ready, which is no progress.
func deniesCondition(event *paths.Event) bool {
	return event.Does(framework.SetCondition) && event.Effect.Detail == framework.Denies
}

func savesStatus(event *paths.Event) bool {
	return event.Did(flow.Writes) && event.Effect.Own && event.Effect.Has(framework.StatusOnly)
}

// awaitsRoom reports whether a live object waits for another to go, so that it can make a new one.
func (w *Wait) awaitsRoom() bool { return w.On == Removal && !w.isDeleting }

// fillsInToo reports whether the waiting side also gives a computed value to the field that the other side does.
func (w *Wait) fillsInToo(edit *flow.Effect) bool {
	isComputed := func(edit *flow.Effect) bool {
		return edit.Op == framework.SetField && len(edit.Stored.Origins()) > 0 && len(edit.Stored.Consts) == 0
	}
	return isComputed(edit) && slices.ContainsFunc(w.after.Effects(), func(event *paths.Event) bool {
		return event.EditsOwn() && event.Effect.Path == edit.Path && isComputed(event.Effect) && w.event.Guards(event.Site)
	})
}

// stopsEarly reports whether the waiting side leaves by a return of its own, rather than
// pass by an optional step.
func (r *review) stopsEarly(w *Wait) bool {
	returned := w.exit()
	if returned == nil {
		return false
	}
	isReported := w.event.IsBranch() && w.event.Frame != w.work.Frame || returned.Frame != w.work.Frame
	if isReported && w.event.IsBranch() && (!w.isNotYet() && w.On != Removal || isForAnyError(returned.Site) && !w.isPending() && !r.sortsErrorsAt(returned.Site)) {
		return false
	}
	if returned.Frame != w.work.Frame {
		return returned.Frame.Depth >= r.model.Work.Depth
	}
	// In a loop the work leads to this return too, but only by way of the next round's wait.
	fn, avoided := w.work.Frame.Func, int32(-1)
	if waiting, _ := w.event.In(w.work.Frame); fn.LoopOf(fn.BlockOf(waiting.Reg)).Has(fn.BlockOf(w.work.Reg)) {
		avoided = fn.BlockOf(waiting.Reg)
	}
	return !fn.Reach(fn.BlockOf(w.work.Reg), avoided)[fn.BlockOf(returned.Reg)] || w.event.IsBranch() && w.event.Encloses(returned.Site)
}

// isForAnyError reports whether a return is taken for an error without a look at which it is. What a helper reports so is a fault, not a wait.
func isForAnyError(returned flow.Site) (isForAny bool) {
	fn := returned.Frame.Func
	for _, branch := range fn.BranchesTo(returned.Reg) {
		err, failed := fn.ErrorTest(branch)
		isForAny = failed || isForAny && err != ir.NoReg
	}
	return isForAny
}

// sortsErrorsAt reports whether a return hands on some errors, so that a helper of its own tells them apart.
func (r *review) sortsErrorsAt(returned flow.Site) bool {
	return slices.ContainsFunc(r.model.Graphs(), func(graph *paths.Graph) bool {
		return slices.ContainsFunc(graph.Events(), func(event *paths.Event) bool {
			return event.Kind == paths.Returned && event.Site == returned && event.Error == paths.Yes && event.Transient
		})
	})
}

// resetsClock reports whether an event sets, from the clock, the very time that the wait counts from.
func (r *review) resetsClock(w *Wait, event *paths.Event) bool {
	storesNow := event.Did(flow.Edits) && (event.Effect.Stored.ReadsClock() || r.model.Run.World().HoldsNow(event.Effect.Stored))
	return storesNow && slices.ContainsFunc(withOriginsOfDelays(w.event.Condition().Origins()), func(origin *flow.Object) bool {
		return slices.Contains(event.Effect.Objects, origin.Holder()) && origin.Path() != "" && flow.Overlap(origin.Path(), event.Effect.Path)
	})
}

// withOriginsOfDelays adds what the helpers among some origins have worked their delays out from.
func withOriginsOfDelays(origins []*flow.Object) []*flow.Object {
	all := slices.Clone(origins)
	for _, origin := range origins {
		if origin.Source != flow.Delay {
			continue
		}
		helper := origin.Site.Frame
		for _, returned := range helper.Func.WithOp(ir.Return) {
			for _, result := range helper.Func.Instrs[returned].Args {
				all = append(all, helper.Value(result).Origins()...)
			}
		}
	}
	return all
}

// copiesSubject reports whether an edit stores something of the awaited object.
func (w *Wait) copiesSubject(edit *flow.Effect) bool {
	return w.read != nil && edit.Op == framework.SetField && slices.ContainsFunc(edit.Stored.Origins(), func(origin *flow.Object) bool {
		return origin.Holder() != nil && origin.Holder().API.Read == w.read
	})
}
