package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// removal is a finalizer taken off in memory, and a status write that did not carry that.
type removal struct{ release, status *paths.Event }

// isUndone reports whether the reply to the status write has put the finalizer back in memory.
func (s removal) isUndone() bool {
	objects := s.release.Effect.Objects
	return s.status != nil && len(objects) == 1 && model.Refills(s.status.Effect) && model.ActsOnlyOn(s.status.Effect, objects[0])
}

// UnsavedRemoval is a finalizer that a deletion pass takes off in memory only.
type UnsavedRemoval struct {
	At Position
	// IsSentWithStatus says that the next write is of the status, which does not carry it.
	IsSentWithStatus bool
	Trace            []Step
}

// listUnsavedRemovals lists those that no path saves.
func (r *review) listUnsavedRemovals() (unsaved []UnsavedRemoval) {
	if r.model.Framework.SavesObject() || !r.model.HasFinalizer() {
		return nil
	}
	saved := map[*paths.Event]bool{}
	ends := paths.Trace(r.model.Deleting, removal{}, func(s removal, event *paths.Event, next func(removal)) {
		switch {
		case event.Kind == paths.Failed && s.release != nil:
			return
		case s.release == nil:
			if event.Releases() && event.Effect.Op == framework.RemoveFinalizer {
				next(removal{release: event})
			}
		case event.Releases() && s.status != nil:
			saved[s.release] = true
			return
		case event.Did(flow.Writes) && s.isUndone() && model.ActsOnlyOn(event.Effect, s.status.Effect.Objects[0]):
		case event.Does(framework.Update) && r.sendsEarlierCopy(event.Effect, s.release.Effect):
		case event.Kind == paths.Unfollowed, event.Did(flow.CallsOutOfView), event.Did(flow.Writes) && r.maySaveFinalizers(event.Effect):
			saved[s.release] = true
			return
		case event.Did(flow.Writes) && event.Effect.Own && !s.isUndone():
			s.status = event
		}
		next(s)
	})
	for _, end := range ends {
		s := end.State
		if s.release == nil || saved[s.release] || model.Escapes(r.model.Run, s.release.Effect.Objects) {
			continue
		}
		at, ok := r.model.Place(s.release.Site)
		if !ok {
			continue
		}
		found := UnsavedRemoval{At: at, IsSentWithStatus: s.status != nil}
		if found.IsSentWithStatus {
			found.Trace = []Step{stepAt(s.status, "a write of the status leaves the finalizers as they were")}
		}
		found.Trace = append(found.Trace, stepAt(end.Return, "the pass ends without saving the removal"))
		unsaved = append(unsaved, found)
	}
	return unsaved
}

// sendsEarlierCopy reports whether a write is of another copy of the object, which was there before a removal and has had none of its own.
func (r *review) sendsEarlierCopy(write, release *flow.Effect) bool {
	if len(write.Objects) != 1 || len(release.Objects) != 1 || write.Has(framework.StatusOnly) {
		return false
	}
	sent, edited := write.Objects[0], release.Objects[0]
	copied := sent
	if edited.API.CopyOf == sent {
		copied = edited
	} else if sent.API.CopyOf != edited {
		return false
	}
	isFilledLater := func(effect *flow.Effect) bool {
		return slices.Contains(effect.Objects, sent) && (effect.Op == framework.RemoveFinalizer || effect.Action == flow.Edits && effect.Path == "")
	}
	return copied.Site.IsValid() && release.ComesOnlyAfter(copied.Site) && !inLoop(release.Site) && !slices.ContainsFunc(r.model.Run.Effects, isFilledLater)
}

func (r *review) maySaveFinalizers(write *flow.Effect) bool {
	return model.MaySaveFinalizers(write) && (write.Own || mayActOn(write, r.model.Primary))
}
