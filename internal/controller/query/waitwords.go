package query

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// Description says what is awaited, as in "waits while the Secret is missing".
func (w *Wait) Description() string {
	switch w.On {
	case Deadline, Throttle:
		return "until a time that has not come yet"
	case ExternalState:
		return "on the state that " + w.Call + " reports"
	case Arrival:
		if w.IsJustMade {
			return "for the " + w.Kind.Name() + " that it has just made"
		}
		if w.IsForMore {
			return "while it finds too few " + w.Kind.Plural()
		}
		if w.IsForAnyMember {
			return "while it finds no " + w.Kind.Plural()
		}
		return "while the " + w.Kind.Name() + " is missing"
	case Removal:
		if w.IsForLimit {
			return "while the count of " + w.Kind.Plural() + " is at a limit"
		}
		return "while the " + w.Kind.Name() + " still exists"
	case Adoption:
		return "for a " + w.Kind.Name() + " to become its owner"
	case OtherFinalizer:
		return "for another finalizer to go"
	case Admission:
		return "while " + w.Call + " answers false"
	case Aftermath:
		return "after " + w.Call + ", with other work left"
	}
	if w.IsForPeer {
		return "on another " + w.Kind.Name() + "'s " + w.Field
	}
	return "on the " + w.Kind.Name() + "'s " + w.Field
}

func (w *Wait) readWatches(r *review) {
	for _, watch := range r.model.WatchesOn(w.Kind) {
		w.IsWatched = true
		if watch.Admits(w.need.changes[0].change) != paths.No {
			w.IsWatchedByOwner = w.IsWatchedByOwner || watch.Role == wiring.Owned
			w.IsWatchedByName = w.IsWatchedByName || watch.EnqueuesOwnName
		}
	}
}

func (w *Wait) describe(r *review) {
	if len(w.need.changes) > 0 {
		w.readWatches(r)
	}
	w.reason = "when the pass waits " + w.Description()
	if w.read != nil {
		w.add(w.read, "the awaited state is read here")
	}
	if w.On == Aftermath {
		w.add(w.goal, "this test leads to the change")
		w.add(w.event, "the change is made here")
	}
	if w.event.IsBranch() {
		w.add(w.event, "this test decides to stop")
	}
	w.add(w.work, "this work is skipped")
}
