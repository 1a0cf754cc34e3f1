package query

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// DroppedDelete is a watch that drops every delete event of a kind whose absence the pass acts on.
type DroppedDelete struct {
	At   Position
	Kind framework.Kind
	// IsOwn says that the kind is the reconciled one, and what is missed the cleanup after it.
	IsOwn bool
	Trace []Step
	// Wakes says whether the pass is run for the deletion in another way.
	Wakes Answer
}

func (r *review) listDroppedDeletes() (dropped []DroppedDelete) {
	if !framework.IsKnown(r.model.Primary) || r.model.Framework == framework.PolicyMachinery {
		return nil
	}
	for _, watch := range r.model.Watches {
		if slices.Index(r.model.WatchesOn(watch.Kind), watch) != 0 || r.model.Admits(watch.Kind, wiring.Deleted) != paths.No {
			continue
		}
		at, isPlaced := placeIn(r.pkg, watch.Dropper(wiring.Deleted))
		if !isPlaced {
			continue
		}
		d := DroppedDelete{At: at, Kind: watch.Kind, IsOwn: framework.SameKind(watch.Kind, r.model.Primary)}
		if d.IsOwn && r.missesCleanup(&d) || !d.IsOwn && r.missesChild(&d) {
			dropped = append(dropped, d)
		}
	}
	return dropped
}

// missesChild reports whether the pass makes a child of the kind whenever it finds none.
func (r *review) missesChild(d *DroppedDelete) bool {
	stages := stageSearch{r: r}
	isKeptInShape := updatesKind(r.children(), d.Kind) && r.model.Admits(d.Kind, wiring.Updated(flow.Spec|flow.Status)) == paths.Yes
	for _, c := range r.children() {
		if framework.SameKind(c.kind, d.Kind) && (c.owner.IsValid() || c.isMade() && isKeptInShape) && r.looksAfter(c) && !stages.isForOne(c.write, c.kind) {
			d.Wakes = r.wakesWhenFinished(Need{changes: []awaited{{kind: c.kind, change: wiring.Deleted, whose: aChild}}})
			d.Trace = []Step{stepAt(c.write, "a pass would make it again here")}
			return true
		}
	}
	return false
}

// missesCleanup reports whether the pass cleans up only once it finds its object gone. No period brings back such a key.
func (r *review) missesCleanup(d *DroppedDelete) bool {
	graph := r.model.NotDeleting
	if r.model.HasFinalizer() || graph == nil {
		return false
	}
	var cleanup *paths.Event
	cares := func(event *paths.Event) bool {
		return event.Effect != nil && event.Effect.Own && event.Effect.Op == framework.Get || event.ChangesOthers()
	}
	paths.TraceAmong(graph, cares, false, func(isGone bool, event *paths.Event, next func(bool)) {
		switch {
		case !cares(event):
			next(isGone)
		case isGone && event.ChangesOthers():
			cleanup = cmp.Or(cleanup, event)
		case event.IsGone():
			next(true)
		}
	})
	if cleanup == nil || graph.IsFaultFree(cleanup) {
		return false
	}
	d.Wakes, d.Trace = Answer{Truth: No}, []Step{stepAt(cleanup, "this runs only once %s is gone", r.model.Subject())}
	if len(r.model.Watches) > 1 || !r.model.KnowsAllWakeups() || r.model.Run.Root.Actions&flow.Enqueues != 0 && r.model.Queue == nil || len(r.model.Run.Timers) > 0 {
		d.Wakes = answer(Unknown, r.model.Work.Func.At, "another watch or a timer may bring the key once the object is gone")
	}
	return true
}
