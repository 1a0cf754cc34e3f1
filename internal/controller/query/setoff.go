package query

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// setsOff reports whether an effect on the waiting side may start the very change that is awaited.
func (w *Wait) setsOff(event *paths.Event) bool {
	switch w.On {
	case Arrival:
		return event.Does(framework.Create) && actsOn(event.Effect, w.Kind)
	case Removal:
		return event.Does(framework.Delete) && actsOn(event.Effect, w.Kind)
	case ExternalState:
		return event.Did(flow.MutatesOutside) && (w.isDeleting || w.isPending())
	}
	return false
}

// maySetOff reports whether an effect may do so for some wait.
func maySetOff(event *paths.Event, isDeleting bool) bool {
	return event.Did(flow.MutatesOutside) || isDeleting && event.Does(framework.Delete) || !isDeleting && event.Does(framework.Create)
}

// readActions notes whether the waiting side sets off the change. It reports false if what looked so is other work.
func (r *review) readActions(w *Wait, graph *paths.Graph) bool {
	for _, event := range w.after.Effects() {
		if !w.setsOff(event) {
			continue
		}
		if w.On != Removal && w.isDoneAnyway(graph, event) || w.On == Arrival && (w.IsForAnyMember || r.namesAnother(event.Effect, w.read)) {
			return false
		}
		w.hasActed, w.IsJustMade = true, w.On == Arrival
	}
	if w.IsJustMade {
		w.need.changes[0].whose = anybodys
	}
	return true
}

// isDoneAnyway reports whether the other side has an effect too. What follows a loop's next look is for another object.
func (w *Wait) isDoneAnyway(graph *paths.Graph, effect *paths.Event) bool {
	if !w.otherwise.Has(effect) || w.On != Arrival {
		return w.otherwise.Has(effect)
	}
	frame := effect.Beside(w.read.Site).Frame
	isInRound := func(event *paths.Event) bool {
		return event.Effect != w.read && (event.Kind != paths.Returned || event.Frame != frame)
	}
	return graph.After(graph.Opposite(w.event), isInRound).Has(effect)
}

// noteOtherWrites is for a pass that sets off a change. Since that may take no time, the one more
// pass that any other write buys may well be enough.
func (r *review) noteOtherWrites(w *Wait, graph *paths.Graph) {
	for _, event := range graph.Events() {
		if !event.Did(flow.Writes|flow.Deletes) || w.otherwise.Has(event) && !w.after.Has(event) || !graph.IsFaultFree(event) {
			continue
		}
		write := event.Effect
		if write.Own && r.admitsOwn(updateIn(graph, model.Saved(write, 0)&^flow.Spec)) != No || !write.Own && r.announcesChild(write) != No {
			w.MayGetOnePass = true
			w.add(event, "%s may bring one more pass, which may come too soon", model.Describe(write))
			return
		}
	}
}
