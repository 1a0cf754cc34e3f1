package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// findSkippedWork looks on the other side of the wait for something that this side never does.
func (w *Wait) findSkippedWork(graph *paths.Graph) bool {
	var skipped *paths.Event
	for _, event := range graph.After(graph.Opposite(w.event), nil).Effects() {
		// In a loop this side reaches the other side's own calls too, for the next member.
		isForNextMember := func() bool {
			return w.event.IsBranch() && w.event.OtherSide().Encloses(event.Site) && w.changesSubject(event)
		}
		if w.after.Has(event) && !isForNextMember() {
			continue
		}
		if w.changesSubject(event) {
			return false
		}
		if w.On == Deadline && w.resetsClock(event) {
			w.On = Throttle
		}
		if w.isWork(event) && (skipped == nil || !skipped.ChangesOthers() && event.ChangesOthers()) {
			skipped = event
		}
	}
	if skipped == nil {
		return false
	}
	w.work, w.OnlyMirrors = skipped.Beside(w.event.Site), skipped.EditsOwn() && w.copiesSubject(skipped.Effect)
	return w.On.isTime() || w.stopsEarly()
}

// changesSubject reports whether the other side changes the very thing that was tested, so that
// this side found it already as wanted.
func (w *Wait) changesSubject(event *paths.Event) bool {
	switch {
	case w.On == ExternalState:
		return event.Did(flow.MutatesOutside)
	case w.On.isTime() || !event.Did(flow.Writes|flow.Deletes):
		return false
	}
	kinds := event.Effect.Kinds()
	return len(kinds) == 0 && !event.Effect.Own && w.On != Removal ||
		slices.ContainsFunc(kinds, func(kind framework.Kind) bool { return framework.SameKind(kind, w.Kind) || w.compares(kind) })
}

// compares reports whether the test also looks at another object of kind, as one for a difference does.
func (w *Wait) compares(kind framework.Kind) bool {
	return w.event.IsBranch() && slices.ContainsFunc(w.event.Condition().Origins(), func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && !holder.API.Own && framework.SameKind(holder.API.Kind, kind)
	})
}

func (w *Wait) isWork(event *paths.Event) bool {
	switch {
	case w.On == Removal || event.Releases():
		return event.Releases()
	case event.Did(flow.Changes) && (!event.Effect.Own || event.Effect.Op == framework.Delete), event.Does(framework.AddFinalizer):
		return true
	}
	// Progress that shows only in the status counts where the wait is plainly for progress.
	return event.EditsOwn() && flow.PartOf(event.Effect.Path) == flow.Status && w.event.IsBranch() &&
		(w.On.isTime() || w.isNotYet()) && w.event.OtherSide().Guards(event.Site) && !w.fillsInToo(event.Effect)
}

// fillsInToo reports whether the waiting side also gives a computed value to the field that the other side does.
func (w *Wait) fillsInToo(edit *flow.Effect) bool {
	isComputed := func(edit *flow.Effect) bool {
		return edit.Op == framework.SetField && len(edit.Stored.Origins()) > 0 && len(edit.Stored.Consts) == 0
	}
	return isComputed(edit) && slices.ContainsFunc(w.after.Effects(), func(event *paths.Event) bool {
		return event.EditsOwn() && event.Effect.Path == edit.Path && isComputed(event.Effect) && w.event.Guards(event.Site)
	})
}

// isNotYet reports whether the waiting side is the one on which something is not the case.
// Equality with one state is as likely to be the goal.
func (w *Wait) isNotYet() bool {
	if constant, equal, ok := w.event.Equates(); ok {
		return equal == (constant == "" || constant == "0")
	}
	comparison := w.event.Comparison()
	if comparison == nil {
		return !w.event.Taken
	}
	if slices.ContainsFunc(comparison.Args, func(arg ir.Reg) bool { return w.event.Frame.Value(arg).IsZero() }) &&
		(comparison.Name == "==" || comparison.Name == "!=") {
		return w.event.Taken == (comparison.Name == "==")
	}
	return w.event.Taken == (comparison.Name == "!=" || comparison.Name[0] == '<')
}

// stopsEarly reports whether the waiting side leaves by a return of its own, rather than
// pass by an optional step.
func (w *Wait) stopsEarly() bool {
	returned := w.exit()
	if returned == nil || w.event.IsBranch() && w.event.Frame != w.work.Frame {
		return false
	}
	fn := w.work.Frame.Func
	return !fn.Reach(fn.BlockOf(w.work.Reg), -1)[fn.BlockOf(returned.Reg)] || w.event.IsBranch() && w.event.Encloses(returned.Site)
}

// resetsClock reports whether an event sets, from the clock, the very time that the wait counts from.
func (w *Wait) resetsClock(event *paths.Event) bool {
	return event.Did(flow.Edits) && event.Effect.Stored.ReadsClock() && slices.ContainsFunc(w.event.Condition().Origins(), func(origin *flow.Object) bool {
		return slices.Contains(event.Effect.Objects, origin.Holder()) && origin.Path() != "" && flow.Overlap(origin.Path(), event.Effect.Path)
	})
}

// copiesSubject reports whether an edit stores something of the awaited object.
func (w *Wait) copiesSubject(edit *flow.Effect) bool {
	return w.read != nil && edit.Op == framework.SetField && slices.ContainsFunc(edit.Stored.Origins(), func(origin *flow.Object) bool {
		return origin.Holder() != nil && origin.Holder().API.Read == w.read
	})
}
