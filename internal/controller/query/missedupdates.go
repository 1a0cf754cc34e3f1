package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// MissedUpdate is a watch that drops an update which the pass depends on.
type MissedUpdate struct {
	At    Position
	Kind  framework.Kind
	Trace []Step
	// Wakes says whether a pass that has finished is followed by another all the same.
	Wakes Answer
}

// findMissedDeletion returns nil unless every watch on the reconciled kind drops the update that starts a deletion which the pass's finalizer holds up.
func (r *review) findMissedDeletion() *MissedUpdate {
	kind, graph := r.model.Primary, r.model.Deleting
	if graph == nil || r.admitsOwn(wiring.MarkedForDeletion) != No {
		return nil
	}
	release := slices.IndexFunc(graph.Events(), (*paths.Event).Releases)
	at, isPlaced := placeIn(r.pkg, r.model.WatchesOn(kind)[0].Dropper(wiring.MarkedForDeletion))
	if release < 0 || !isPlaced || !slices.ContainsFunc(r.model.NotDeleting.Events(), addsOwnFinalizer) {
		return nil
	}
	return &MissedUpdate{
		At: at, Kind: kind, Trace: []Step{stepAt(graph.Events()[release], "the finalizer is removed only here")},
		Wakes: r.wakesWhenFinished(Need{changes: []awaited{{kind: kind, change: wiring.MarkedForDeletion, whose: itself}}}),
	}
}

// findUnwatchedPrimary is for a controller whose watches are all on other kinds than the one whose spec it acts on.
func (r *review) findUnwatchedPrimary() *MissedUpdate {
	kind, graph := r.model.Primary, r.model.NotDeleting
	isApart := framework.IsKnown(kind) && len(r.model.WatchesOn(kind)) == 0 && r.model.KnowsAllWakeups() && r.model.Framework == framework.ControllerRuntime
	if !isApart || graph == nil || !r.model.Site.IsValid() {
		return nil
	}
	// One that only sums up other objects in its status may well leave the rest to a second controller.
	actsOnSpec := func(event *paths.Event) bool { return event.ChangesOthers() || addsOwnFinalizer(event) }
	read := slices.IndexFunc(graph.Events(), func(event *paths.Event) bool { return event.Does(framework.Get) && event.Effect.Own })
	at, isPlaced := placeIn(r.pkg, r.model.Site)
	if read < 0 || !isPlaced || r.model.IsWiringJudged(r.model.Site) || !r.savesOwnStatus() || !slices.ContainsFunc(graph.Events(), actsOnSpec) {
		return nil
	}
	return &MissedUpdate{
		At: at, Kind: kind, Trace: []Step{stepAt(graph.Events()[read], "the pass reads the %s by its key", kind.Name())},
		Wakes: r.wakesAnyway(Need{changes: []awaited{{kind: kind, change: wiring.Created, whose: itself}}}),
	}
}

func addsOwnFinalizer(event *paths.Event) bool {
	return event.Does(framework.AddFinalizer) && event.Effect.Own
}

// listIdleHandlers lists the update handlers that look at an update and never enqueue, where the pass uses what is in such objects.
func (r *review) listIdleHandlers() (idle []MissedUpdate) {
	for _, watch := range r.model.Watches {
		if framework.SameKind(watch.Kind, r.model.Primary) || watch.Admits(wiring.Created) == paths.No || !watch.IsIdleOnUpdate() {
			continue
		}
		at, isPlaced := placeIn(r.pkg, watch.Site)
		if read := r.readsContentOf(watch.Kind); isPlaced && read.IsValid() {
			idle = append(idle, MissedUpdate{
				At: at, Kind: watch.Kind, Trace: []Step{stepAt(read, "the pass reads the %s here", watch.Kind.Name())},
				Wakes: r.wakesWhenFinished(Need{changes: []awaited{{kind: watch.Kind, change: wiring.AnyUpdate, whose: aChild}}}),
			})
		}
	}
	return idle
}

// readsContentOf returns the first read of a kind that asks for more than whether an object is there.
func (r *review) readsContentOf(kind framework.Kind) flow.Site {
	for _, read := range r.model.Run.Effects {
		if read.Op.IsRead() && actsOn(read, kind) && !onlyAsksPresence(read) {
			return read.Site
		}
	}
	return flow.Site{}
}

// listIdlePredicates lists those that let no change of an object's content through, where the pass reads the status of such objects.
func (r *review) listIdlePredicates() (idle []MissedUpdate) {
	for _, watch := range r.model.Watches {
		i := slices.IndexFunc(watch.Filters, watch.IgnoresContent)
		if i < 0 || !framework.IsKnown(watch.Kind) || r.model.IsWiringJudged(watch.Site) {
			continue
		}
		at, isPlaced := placeIn(r.pkg, watch.Site)
		dropped, use := r.droppedUpdate(watch.Kind)
		if isPlaced && dropped.Field != "" && !r.isNamedByWait(watch.Filters[i]) {
			idle = append(idle, MissedUpdate{At: at, Kind: watch.Kind, Wakes: r.wakesWhenFinished(Need{changes: []awaited{{kind: watch.Kind, change: wiring.Updated(flow.Status), whose: aChild}}}),
				Trace: []Step{stepAt(use, "the pass depends on the %s's %s here", watch.Kind.Name(), dropped.Field)}})
		}
	}
	return idle
}

// findInvertedTest returns nil unless the watches on the reconciled kind may admit a new status, but not together with a new generation.
func (r *review) findInvertedTest() *MissedUpdate {
	edited := wiring.Updated(flow.Spec | flow.Generation | flow.Status)
	if r.admitsOwn(edited) != No || r.admitsOwn(wiring.Updated(flow.Status)) == No {
		return nil
	}
	watch := r.model.WatchesOn(r.model.Primary)[0]
	at, isPlaced := placeIn(r.pkg, watch.Dropper(edited))
	events := r.model.NotDeleting.Events()
	use := slices.IndexFunc(events, func(test *paths.Event) bool { return test.Kind == paths.Branched && ownParts(test)&flow.Spec != 0 })
	if !isPlaced || use < 0 || r.model.IsWiringJudged(watch.Site) {
		return nil
	}
	return &MissedUpdate{
		At: at, Kind: r.model.Primary, Trace: []Step{stepAt(events[use], "the pass depends on the spec here")},
		Wakes: r.wakesWhenFinished(Need{changes: []awaited{{kind: r.model.Primary, change: edited, whose: itself}}}),
	}
}
