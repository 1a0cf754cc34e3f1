package query

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Child is a kind of object that the pass looks after.
type Child struct {
	// At is the write.
	At    Position
	Kind  framework.Kind
	Trace []Step
	// IsControlled says that the reconciled object is seen to become its controller.
	IsControlled bool
	// IsWatchedByReference says that the kind has watches, which are only for the objects that a spec names.
	IsWatchedByReference bool
	// IsOfOwnKind says that it is of the reconciled kind, whose watches enqueue each object for itself.
	IsOfOwnKind bool
	// MayBeRequest says that it is of a custom kind or one that runs once, and that the pass never changes one that it has made.
	MayBeRequest bool
	// Drift is for one that is changed or deleted.
	Drift
}

// listUnwatchedChildren lists, once each, those of a kind that the controller has no watch on.
func (r *review) listUnwatchedChildren() (unwatched []Child) {
	if !r.hasOwnWatches() {
		return nil
	}
	children, stages := append(r.children(), r.convertedChildren()...), stageSearch{r: r}
	// What a run needs is made again before the next one, and is not missed in between.
	startsRuns := startsOnlyRuns(children)
	// A controlled child is the better witness of its kind.
	slices.SortStableFunc(children, func(a, b child) int { return cmp.Compare(b.controlled, a.controlled) })
	for _, c := range children {
		isListed := slices.ContainsFunc(unwatched, func(other Child) bool { return framework.SameKind(other.Kind, c.kind) })
		isCovered := r.mayBeWatched(c) || startsRuns && c.kind.Facts().Has(framework.EquipsPods)
		isControlled := c.isControlled()
		if !isControlled && !c.isMade() || isListed || isCovered {
			continue
		}
		at, isPlaced := r.model.PlaceWired(c.write.Site)
		if !isPlaced {
			continue
		}
		if isKeptUp := r.looksAfter(c) && !stages.isForOne(c.write, c.kind) || r.isRemadeByMark(c); !isKeptUp {
			continue
		}
		listed := Child{At: at, Kind: c.kind, IsControlled: isControlled, IsWatchedByReference: len(r.model.WatchesOn(c.kind)) > 0}
		listed.IsOfOwnKind = framework.SameKind(c.kind, r.model.Primary)
		listed.Drift = r.driftOf(awaited{kind: c.kind, change: wiring.Deleted, whose: anUnnamedChild})
		listed.MayBeRequest = (!framework.IsBuiltIn(c.kind) || c.runsOnce()) && !updatesKind(children, c.kind)
		if isControlled {
			listed.Trace = []Step{stepAt(c.owner, "%s becomes the controller here", r.model.Subject())}
		}
		listed.Trace = append(listed.Trace, stepAt(c.write, "the child is written here"))
		unwatched = append(unwatched, listed)
	}
	return unwatched
}

// startsOnlyRuns reports whether some children are Jobs or Pods, and none is a workload that keeps running.
func startsOnlyRuns(children []child) bool {
	return slices.ContainsFunc(children, func(c child) bool { return c.write.Op == framework.Create && c.runsOnce() }) &&
		!slices.ContainsFunc(children, func(c child) bool { return c.isMade() && c.keepsRunning() })
}

// mayBeWatched reports whether some watch on a child's kind may be meant for it.
func (r *review) mayBeWatched(c child) bool {
	watches := r.model.WatchesOn(c.kind)
	if framework.SameKind(c.kind, r.model.Primary) {
		return !c.isControlled() || slices.ContainsFunc(watches, func(watch *wiring.Watch) bool { return !watch.EnqueuesOwnName || watch.Handler != nil })
	}
	if len(watches) == 0 {
		return false
	}
	isNamedBySpec := func(object *flow.Object) bool {
		parts := ingredientsOf(r.model.Run.World().MetaField(object, framework.NameField), object)
		if read := object.API.Read; len(parts) == 0 && read != nil && read.Op == framework.Get {
			parts = ingredientsOf(r.keyField(read, framework.NameField), nil)
		}
		return len(parts) == 0 || slices.ContainsFunc(parts, func(part ingredient) bool { return part.field != "" })
	}
	return slices.ContainsFunc(watches, func(watch *wiring.Watch) bool { return !watch.FindsOnlyReferrers() }) || slices.ContainsFunc(c.write.Objects, isNamedBySpec)
}

// hasOwnWatches reports whether the controller is one whose watches should cover what it works with: that of a kind, or one with no kind of its own.
func (r *review) hasOwnWatches() bool {
	// Several kinds that each enqueue their own names are as many triggers of one pass.
	isMapped := func(watch *wiring.Watch) bool {
		return framework.IsKnown(watch.Kind) && (watch.Role == wiring.Related || watch.Role == wiring.Primary && len(r.model.Watches) > 1)
	}
	hasNoKind := r.model.Primary == "" && len(r.model.Watches) > 0
	isOfNoKind := hasNoKind && (r.model.Framework == framework.ClientGo || r.model.Framework == framework.ControllerRuntime && slices.ContainsFunc(r.model.Watches, isMapped))
	return isOfNoKind || framework.IsKnown(r.model.Primary) && r.model.Framework != framework.PolicyMachinery
}

func updatesKind(children []child, kind framework.Kind) bool {
	return slices.ContainsFunc(children, func(c child) bool { return c.write.Op != framework.Create && framework.SameKind(c.kind, kind) })
}

// restoration is a write that a pass with no error makes after it has missed an object of a kind, or, with no kind, at all.
type restoration struct {
	write  *flow.Effect
	missed framework.Kind
}

// unknownKind is what a pass has missed when its read shows no kind.
const unknownKind framework.Kind = "?"

// looksAfter reports whether the pass keeps a child in shape, or makes it whenever it finds none.
func (r *review) looksAfter(c child) bool {
	// An update of the kind is the better witness.
	isOwnedCreate := c.write.Op == framework.Create && c.owner.IsValid()
	if isOwnedCreate && !updatesKind(r.written.get(r.listChildren), c.kind) && r.acceptsExisting(c.write) {
		return true
	}
	if c.write.Op == framework.Create && !c.isConverted && !r.mayMiss(c.kind) {
		return false
	}
	// Most children are watched, and few questions are about those.
	isWatched := len(r.model.WatchesOn(c.kind)) > 0
	restored := r.restored.get(isWatched, func() map[restoration]bool { return r.findRestored(isWatched) })
	missed := c.kind
	if c.isConverted {
		missed = unknownKind
	}
	return restored[restoration{c.write, missed}] || c.write.Op != framework.Create && restored[restoration{write: c.write}]
}

// acceptsExisting reports whether a pass goes on after a Create has found its object to exist, but not after any failure.
// Such a pass needs no read to make a missing child again.
func (r *review) acceptsExisting(create *flow.Effect) bool {
	isFailure := func(event *paths.Event) bool { return event.Kind == paths.Failed && event.Effect == create }
	ends := paths.TraceAmong(r.model.NotDeleting, isFailure, nil, func(failure, event *paths.Event, next func(*paths.Event)) {
		if failure == nil && isFailure(event) {
			failure = event
		}
		next(failure)
	})
	succeedsAfter := map[string]bool{}
	for _, end := range ends {
		if end.State != nil && end.Return.Error == paths.No {
			succeedsAfter[end.State.Reason] = true
		}
	}
	return succeedsAfter[framework.AlreadyExists] && !succeedsAfter[""]
}

// mayMiss reports whether the pass may look for an object of a kind.
func (r *review) mayMiss(kind framework.Kind) bool {
	return slices.ContainsFunc(r.model.Run.Effects, func(read *flow.Effect) bool {
		return read.Action&(flow.Reads|flow.CallsOutOfView) != 0 && mayActOn(read, kind)
	})
}

func (r *review) findRestored(isWatched bool) map[restoration]bool {
	restored, graph := map[restoration]bool{}, r.model.NotDeleting
	created := map[framework.Kind]bool{unknownKind: true}
	for _, c := range r.written.get(r.listChildren) {
		if _, isSeen := created[c.kind]; !isSeen && c.write.Op == framework.Create {
			created[c.kind] = isWatched == (len(r.model.WatchesOn(c.kind)) > 0)
		}
	}
	creates := graph.FramesWith(func(event *paths.Event) bool { return event.Does(framework.Create) })
	paths.TraceSharing(graph, "", func(missed framework.Kind, event *paths.Event, next func(framework.Kind)) {
		switch {
		case event.IsError():
			return
		case event.Did(flow.Writes):
			// A Create counts only after a miss, and nothing does in the state that stands in for others.
			if missed != framework.Dynamic && (missed != "" || event.Effect.Op != framework.Create) {
				restored[restoration{event.Effect, missed}] = true
			}
		case missed == "":
			for _, kind := range r.kindsMissedAt(event) {
				if created[kind] {
					next(kind)
				}
			}
		}
		next(missed)
	}, paths.Sharing[framework.Kind]{Ignores: func(framework.Kind) paths.Kinds {
		return ^paths.KindsOf(paths.Acted, paths.Failed, paths.Branched)
	}, Enter: func(missed framework.Kind, callee paths.Callee) framework.Kind {
		if missed == "" || creates[callee.Frame] {
			return missed
		}
		return framework.Dynamic
	}})
	return restored
}

// kindsMissedAt lists the kinds for which an event is a search that may have come up empty.
// A helper that reads into a blank of unknown kind is taken to look for what it creates.
func (r *review) kindsMissedAt(event *paths.Event) (kinds []framework.Kind) {
	if event.Kind == paths.Failed && event.Effect.Op == framework.Get && event.Reason == framework.NotFound {
		if kinds = event.Effect.Kinds(); len(kinds) > 0 {
			return kinds
		}
		for _, effect := range r.model.Run.Effects {
			if effect.Op == framework.Create && effect.Frame == event.Frame {
				kinds = append(kinds, effect.Kinds()...)
			}
		}
		if len(kinds) == 0 {
			return []framework.Kind{unknownKind}
		}
	}
	if event.Kind == paths.Branched {
		for _, origin := range event.Condition().Origins() {
			if holder := origin.Holder(); holder != nil && holder.API.List {
				kinds = append(kinds, holder.API.Kind)
			}
		}
	}
	return kinds
}
