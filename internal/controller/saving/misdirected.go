package saving

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// unsent says which parts of one object a path has changed since it was last read or written.
// unseen says that code out of view was given the object, and may have changed any part.
type unsent struct{ status, finalizers, rest, unseen bool }

// misdirectedWrites finds the plain writes that never have anything to send but a status. Their reply wipes
// that, so it is lost whatever other paths save, and whatever the pass sets later.
func (s *Scope) misdirectedWrites(edits []*flow.Effect) (losses []Loss) {
	var objects []*flow.Object
	for _, edit := range edits {
		if object := edit.Objects[0]; isStatus(edit) && !slices.Contains(objects, object) {
			objects = append(objects, object)
		}
	}
	for _, object := range objects {
		// A caller out of view may have changed the rest.
		isFromOutside := s.Pass == nil && object.API.Read == nil
		if isFromOutside || !slices.ContainsFunc(s.Run.Effects, func(write *flow.Effect) bool { return mayBePlainWriteOf(write, object) }) {
			continue
		}
		writes, mayHaveMore := s.writesOfStatusAlone(object)
		for _, write := range writes {
			// A write straight after the edit is there for it, whatever went before.
			if edit := lastEditBefore(write, edits); edit != nil && !s.maySaveOtherwise(object, edit) &&
				(!mayHaveMore[write] || inOneBlock(edit.Beside(write.Site), write.Beside(edit.Site))) {
				onlyStatus := s.isOnlyForStatus(course{edit: edit, wrong: write})
				losses = append(losses, Loss{Way: SentPlain, Kind: object.API.Kind, Path: edit.Path, Edit: origin(edit), Call: write, OnlyStatus: onlyStatus})
			}
		}
	}
	return losses
}

func isPlainWriteOf(write *flow.Effect, object *flow.Object) bool {
	return model.ActsOnlyOn(write, object) && isPlainWrite(write)
}

func mayBePlainWriteOf(write *flow.Effect, object *flow.Object) bool {
	return slices.Contains(write.Objects, object) && isPlainWrite(write)
}

func isPlainWrite(write *flow.Effect) bool {
	return isChange(write.Op) && model.Refills(write) && !hasOwnBody(write) && write.Detail == "" &&
		!write.Has(framework.StatusOnly|framework.WithStatus|framework.OtherSubresource|framework.DryRun)
}

// maySaveOtherwise reports whether the run puts a whole status back after an edit, or saves that of a copy which may hold it.
func (s *Scope) maySaveOtherwise(object *flow.Object, edit *flow.Effect) bool {
	mayBeSavedLater := !s.isWhole() || slices.ContainsFunc(s.Run.Effects, func(write *flow.Effect) bool { return mayWriteStatus(write, object.API.Kind) })
	return slices.ContainsFunc(s.Run.Effects, func(effect *flow.Effect) bool {
		if effect.Action == flow.Edits {
			return mayBeSavedLater && effect != edit && effect.Path == framework.StatusField && slices.Contains(effect.Objects, object) && s.leadsTo(edit, effect)
		}
		return effect.Has(framework.StatusOnly) && slices.ContainsFunc(effect.Objects, func(other *flow.Object) bool {
			return !slices.Contains(edit.Objects, other) && other.Original() == object.Original() && s.mayHold(other, edit)
		})
	})
}

// mayHold reports whether another copy of an edited object is taken after the edit, or has that field set too.
func (s *Scope) mayHold(other *flow.Object, edit *flow.Effect) bool {
	for copied := other; copied.API.CopyOf != nil; copied = copied.API.CopyOf {
		if slices.Contains(edit.Objects, copied.API.CopyOf) && (!copied.Site.IsValid() || canFollow(copied.Site, edit.Site)) {
			return true
		}
	}
	return slices.ContainsFunc(s.Run.Effects, func(twin *flow.Effect) bool {
		return twin.Action == flow.Edits && slices.Contains(twin.Objects, other) && flow.Overlap(twin.Path, edit.Path)
	})
}

// canFollow reports whether a place can run after another, in the function that leads to both.
func canFollow(later, earlier flow.Site) bool {
	to, from := later.Beside(earlier), earlier.Beside(later)
	fn := to.Frame.Func
	return to.Frame == from.Frame && from.Reg < to.Reg && fn.Reach(fn.BlockOf(from.Reg), -1)[fn.BlockOf(to.Reg)]
}

// writesOfStatusAlone goes by the edits in view. mayHaveMore marks the writes that follow code out of view.
func (s *Scope) writesOfStatusAlone(object *flow.Object) (writes []*flow.Effect, mayHaveMore map[*flow.Effect]bool) {
	hasMore, mayHaveMore := map[*flow.Effect]bool{}, map[*flow.Effect]bool{}
	cares := func(event *paths.Event) bool {
		return hides(event) || findsFinalizersUnchanged(event) || event.Did(flow.Writes) || event.Effect != nil && slices.Contains(event.Effect.Objects, object)
	}
	step := func(u unsent, event *paths.Event, next func(unsent)) {
		switch effect := event.Effect; {
		case event.Kind == paths.Failed && slices.Contains(effect.Objects, object):
			return
		case !cares(event):
		case event.Kind == paths.Branched:
			u.finalizers = false
		case hides(event), effect.Op == framework.KubeHelper:
			u.status, u.unseen = false, u.unseen || effect != nil && isGiven(effect, object)
		case editsFinalizers(effect):
			u.finalizers = true
		case event.Did(flow.Edits):
			u.status, u.rest = u.status || isStatus(effect), u.rest || !isStatus(effect)
		case mayBePlainWriteOf(effect, object):
			if hasMore[effect] = hasMore[effect] || u.rest || u.finalizers; u.status && !slices.Contains(writes, effect) {
				writes = append(writes, effect)
			}
			mayHaveMore[effect] = mayHaveMore[effect] || u.unseen
			u = unsent{}
		case effect.Op == framework.Get && model.ActsOnlyOn(effect, object) && model.Refills(effect):
			u = unsent{}
		case mayBeOfKind(effect, object.API.Kind):
			u.status = false
		}
		next(u)
	}
	for _, graph := range s.graphs {
		paths.TraceAmong(graph, cares, unsent{}, step)
	}
	for _, write := range writes {
		if s.isMadeForStatus(write, object) {
			hasMore[write], mayHaveMore[write] = false, false
		}
	}
	return slices.DeleteFunc(writes, func(write *flow.Effect) bool { return hasMore[write] }), mayHaveMore
}

// isGiven reports whether a call is handed an object or a part of it. One whose arguments are not known may be.
func isGiven(call *flow.Effect, object *flow.Object) bool {
	return len(call.Args) == 0 || slices.ContainsFunc(call.Args, func(arg *flow.Value) bool {
		return slices.ContainsFunc(arg.Objects(), func(given *flow.Object) bool { return given.Holder() == object })
	})
}

func editsFinalizers(effect *flow.Effect) bool {
	return effect != nil && (effect.Op == framework.AddFinalizer || effect.Op == framework.RemoveFinalizer)
}

// findsFinalizersUnchanged recognises the side on which such an edit has answered that it had nothing to do.
func findsFinalizersUnchanged(event *paths.Event) bool {
	return event.Kind == paths.Branched && !event.Taken && editsFinalizers(event.Frame.Step(event.Instr().Args[0]).Effect)
}

// lastEditBefore returns the edit of the status that a reader would take a write to be for: the nearest on the way to it.
func lastEditBefore(write *flow.Effect, edits []*flow.Effect) *flow.Effect {
	for _, edit := range slices.Backward(edits) {
		if isStatus(edit) && slices.Equal(edit.Objects, write.Objects) && canFollow(write.Site, edit.Site) {
			return edit
		}
	}
	return nil
}
