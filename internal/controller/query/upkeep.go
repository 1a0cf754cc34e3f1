package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Child is a kind of object that the pass controls and looks after.
type Child struct {
	// At is the write.
	At    Position
	Kind  framework.Kind
	Trace []Step
	// Wakes says whether a pass that has finished hears when one is changed or deleted.
	Wakes Answer
}

// listUnwatchedChildren lists, once each, those of a kind that the controller has no watch on.
func (r *review) listUnwatchedChildren() (unwatched []Child) {
	if !framework.IsKnown(r.model.Primary) || r.model.Framework == framework.PolicyMachinery {
		return nil
	}
	children := r.children()
	// What a run needs is made again before the next one, and is not missed in between.
	startsRuns := slices.ContainsFunc(children, func(c child) bool { return c.write.Op == framework.Create && c.kind.Facts().Has(framework.RunsOnce) })
	for _, c := range children {
		isListed := slices.ContainsFunc(unwatched, func(other Child) bool { return framework.SameKind(other.Kind, c.kind) })
		isCovered := framework.SameKind(c.kind, r.model.Primary) || len(r.model.WatchesOn(c.kind)) > 0 || startsRuns && c.kind.Facts().Has(framework.EquipsPods)
		if c.controlled != paths.Yes || !c.owner.IsValid() || isListed || isCovered {
			continue
		}
		if at, isPlaced := r.model.PlaceWired(c.write.Site); isPlaced && r.isLookedAfter(c) {
			unwatched = append(unwatched, Child{
				At: at, Kind: c.kind, Wakes: r.wakesWhenFinished(Need{changes: []awaited{{c.kind, wiring.Deleted, aChild}}}),
				Trace: []Step{stepAt(c.owner, "%s becomes the controller here", r.model.Subject()), stepAt(c.write, "the child is written here")},
			})
		}
	}
	return unwatched
}

// OwnerWatch is a watch that follows only controller references, on a kind whose children get none.
type OwnerWatch struct {
	At    Position
	Kind  framework.Kind
	Trace []Step
	// IsOwns says that At is a builder's Owns.
	IsOwns bool
}

// listUnfollowedOwners lists those that are the only watch on their kind.
func (r *review) listUnfollowedOwners() (watches []OwnerWatch) {
	if len(r.model.Gaps) > 0 || !framework.IsKnown(r.model.Primary) {
		return nil
	}
	children := r.children()
	for _, watch := range r.model.Watches {
		if watch.Role != wiring.Owned || watch.EveryOwner || len(r.model.WatchesOn(watch.Kind)) > 1 {
			continue
		}
		ofKind := slices.DeleteFunc(slices.Clone(children), func(c child) bool { return !framework.SameKind(c.kind, watch.Kind) })
		owned := slices.IndexFunc(ofKind, func(c child) bool { return c.owner.IsValid() })
		at, isPlaced := placeIn(r.pkg, watch.Site)
		if !isPlaced || owned < 0 || slices.ContainsFunc(ofKind, func(c child) bool { return c.controlled != paths.No }) {
			continue
		}
		watches = append(watches, OwnerWatch{
			At: at, Kind: watch.Kind, IsOwns: at == watch.Position() && watch.Step().Effect.Role == framework.Owns,
			Trace: []Step{
				stepAt(ofKind[owned].owner, "this owner reference is no controller reference"),
				stepAt(ofKind[owned].write, "the %s is written here", watch.Kind.Name()),
			},
		})
	}
	return watches
}

// isLookedAfter reports whether the pass keeps a child in shape, or makes it whenever it finds none.
func (r *review) isLookedAfter(child child) bool {
	if slices.ContainsFunc(r.model.NotDeleting.Events(), func(guard *paths.Event) bool { return isStage(guard, child.write) }) {
		return false
	}
	step := func(state upkeep, event *paths.Event, next func(upkeep)) {
		switch {
		case event.IsError():
			return
		case state == madeGood:
		case event.Kind == paths.Acted && event.Effect == child.write && (state == missed || child.write.Op != framework.Create):
			state = madeGood
		case findsNone(event, child.kind):
			state = missed
		}
		next(state)
	}
	return slices.ContainsFunc(paths.Trace(r.model.NotDeleting, untouched, step), func(end paths.End[upkeep]) bool { return end.State == madeGood })
}

// isStage reports whether a branch makes a write only at some stage of the object's life, as its status
// records it. No event would then bring the child back.
func isStage(guard *paths.Event, write *flow.Effect) bool {
	if guard.Kind != paths.Branched || guard.TestsError() || guard.Frame.Func.IsLoopTest(guard.Reg) ||
		!slices.ContainsFunc(guard.OwnFields(), func(field string) bool { return flow.PartOf(field) == flow.Status }) || !guard.Guards(write.Site) {
		return false
	}
	if _, equal, compares := guard.Equates(); compares {
		return equal
	}
	// A test in a loop picks among the children, at any stage.
	fn := guard.Frame.Func
	return guard.Rejoins() && !fn.Blocks[fn.BlockOf(guard.Reg)].InLoop
}

// upkeep is how far a path has come with one child.
type upkeep uint8

const (
	untouched upkeep = iota
	missed
	madeGood
)

// findsNone reports whether an event is a search for objects of kind that may have come up empty.
func findsNone(event *paths.Event, kind framework.Kind) bool {
	if event.Kind == paths.Failed {
		return event.Effect.Op == framework.Get && event.Reason == framework.NotFound && slices.Contains(event.Effect.Kinds(), kind)
	}
	return event.Kind == paths.Branched && slices.ContainsFunc(event.Condition().Origins(), func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && holder.API.List && holder.API.Kind == kind
	})
}
