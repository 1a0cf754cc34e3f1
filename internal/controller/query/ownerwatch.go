package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// OwnerWatch is a watch that follows references of a sort which the children of its kind do not get.
type OwnerWatch struct {
	At    Position
	Kind  framework.Kind
	Trace []Step
	// IsOwns says that At is a builder's Owns.
	IsOwns bool
	// HasNoOwner says that the children get no owner reference of any sort.
	HasNoOwner bool
	// OtherOwner, if set, is the kind whose references the watch follows in place of the reconciled one's.
	OtherOwner framework.Kind
}

// listUnfollowedOwners lists those that are the only watch on their kind.
func (r *review) listUnfollowedOwners() (watches []OwnerWatch) {
	if len(r.model.Gaps) > 0 || !framework.IsKnown(r.model.Primary) {
		return nil
	}
	children := r.children()
	for _, watch := range r.model.Watches {
		if watch.Role != wiring.Owned || len(r.model.WatchesOn(watch.Kind)) > 1 {
			continue
		}
		ofKind := slices.DeleteFunc(slices.Clone(children), func(c child) bool { return !framework.SameKind(c.kind, watch.Kind) })
		owned := slices.IndexFunc(ofKind, func(c child) bool { return c.owner.IsValid() })
		at, isPlaced := placeIn(r.pkg, watch.Site)
		if isPlaced && owned >= 0 && r.followsOtherOwner(watch, ofKind) {
			watches = append(watches, OwnerWatch{At: at, Kind: watch.Kind, OtherOwner: watch.OwnerKind, Trace: []Step{
				stepAt(ofKind[owned].owner, "%s becomes the owner here", r.model.Subject()),
			}})
			continue
		}
		if !isPlaced || watch.EveryOwner || slices.ContainsFunc(ofKind, func(c child) bool { return c.controlled != paths.No }) {
			continue
		}
		if owned < 0 {
			if made := r.madeWithNoOwner(ofKind, watch.Kind); made != nil {
				watches = append(watches, OwnerWatch{At: at, Kind: watch.Kind, HasNoOwner: true, Trace: []Step{stepAt(made, "the %s is made here, with no owner", watch.Kind.Name())}})
			}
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

// followsOtherOwner reports whether a watch asks for owners of another kind, while all that the pass makes has the reconciled object as its controller.
func (r *review) followsOtherOwner(watch *wiring.Watch, ofKind []child) bool {
	mayHaveOtherOwner := func(c child) bool {
		return c.isMade() && (c.controlled != paths.Yes || slices.ContainsFunc(c.write.Objects, func(object *flow.Object) bool { return len(object.API.Owners) > 1 }))
	}
	return framework.IsKnown(watch.OwnerKind) && watch.OwnerKind.Name() != r.model.Primary.Name() && !slices.ContainsFunc(ofKind, mayHaveOtherOwner)
}

// madeWithNoOwner returns a write that makes an object of a kind, if all that the pass makes of it is built in view and nothing may give it an owner.
func (r *review) madeWithNoOwner(ofKind []child, kind framework.Kind) *flow.Effect {
	mayHaveOwner := func(object *flow.Object) bool {
		return object.IsOpen() && !object.API.IsOpenByRead || hasOwner(object) || len(r.model.Run.World().Elements(r.model.Run.World().UnreadMetaField(object, framework.OwnersField)).Objects()) > 0
	}
	mayGiveOwner := func(effect *flow.Effect) bool {
		isBlind := effect.Creates() && len(effect.Kinds()) == 0 || writesUnseen(effect)
		return isBlind || adopts(effect) && mayActOn(effect, kind)
	}
	made := slices.IndexFunc(ofKind, func(c child) bool { return c.write.Op == framework.Create || c.write.Op == framework.Upsert })
	if made < 0 || slices.ContainsFunc(r.model.Run.Effects, mayGiveOwner) || r.givesOwnerTo(kind) ||
		slices.ContainsFunc(ofKind, func(c child) bool { return c.isMade() && slices.ContainsFunc(c.write.Objects, mayHaveOwner) }) {
		return nil
	}
	return ofKind[made].write
}

// givesOwnerTo reports whether the pass gives an owner to some object of a kind, from which the references may be copied.
func (r *review) givesOwnerTo(kind framework.Kind) bool {
	isOfKind := func(object *flow.Object) bool { return object.API != nil && framework.SameKind(object.API.Kind, kind) }
	for site := range r.model.Run.Root.Sites(ir.Invoke) {
		if call := site.Step().Effect; call != nil && call.Op == framework.SetOwner && slices.ContainsFunc(call.Argument(call.Arg).Objects(), isOfKind) {
			return true
		}
	}
	return false
}
