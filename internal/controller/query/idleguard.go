package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// passEffects is all that can happen in a deletion pass which makes some call.
type passEffects []*paths.Event

func (s *cleanupSearch) effectsBeside(call *flow.Effect) passEffects {
	made := s.graph.Acted(call)
	if made == nil {
		return s.graph.Events()
	}
	before, after := s.graph.Goal(func(event *paths.Event) bool { return event == made }), s.graph.After(made, nil)
	return slices.DeleteFunc(slices.Clone(s.graph.Events()), func(event *paths.Event) bool {
		return event.Kind != paths.Acted || !after.Has(event) && !before.CanFollow(event)
	})
}

// leaveAlone reports whether the next pass finds one input of a test as this one did, so that it guards nothing.
func (pass passEffects) leaveAlone(input *flow.Object) bool {
	holder := input.Holder()
	switch {
	case input.Source == flow.Request:
		return true
	case input.Source == flow.Failure:
		read := input.Made
		return read.Op.IsRead() && (read.Own || len(read.Kinds()) == 1 && pass.onlyDependOn(read.Kinds()[0]))
	case holder == nil:
		return false
	case holder.API.Own:
		return pass.leaveField(input)
	}
	return holder.API.Read != nil && holder.API.Read.Op.IsRead() && pass.onlyDependOn(holder.API.Kind)
}

// onlyDependOn recognises credentials, or a custom kind, that the pass does not change. Other built-in kinds may
// mirror the external system, as a Node does.
func (pass passEffects) onlyDependOn(kind framework.Kind) bool {
	isConfiguration := framework.IsKnown(kind) && !framework.IsBuiltIn(kind) || kind.Facts().Has(framework.HoldsCredentials)
	return isConfiguration && !slices.ContainsFunc(pass, func(write *paths.Event) bool {
		return write.Did(flow.Writes|flow.Deletes) && !write.Effect.Own && mayActOn(write.Effect, kind)
	})
}

// leaveField is for a field of the reconciled object.
func (pass passEffects) leaveField(field *flow.Object) bool {
	return field.Path() != "" && !slices.ContainsFunc(pass, func(event *paths.Event) bool {
		return event.EditsOwn() && flow.Overlap(event.Effect.Path, field.Path()) || mayEditOwn(event) || sendsWrittenPatch(event, field.Holder().API.Kind)
	})
}

// guardsEveryRelease reports whether the finalizer only comes off on this side of a test. Some later pass then has to take it again.
func (s *cleanupSearch) guardsEveryRelease(test *paths.Event) bool {
	return len(s.removals) > 0 && !slices.ContainsFunc(s.removals, func(removal *paths.Event) bool { return !test.Guards(removal.Site) })
}

// testsClientSettings recognises a test of what the client of a call says of itself: by a method out of view that takes nothing
// and cannot fail, so that it asks no other system, of a client that this pass has made.
func testsClientSettings(test *paths.Event, call flow.Site) bool {
	if len(call.Instr().Args) == 0 {
		return false
	}
	client, asks := call.Operand(0), false
	for _, origin := range test.Condition().Origins() {
		getter := origin.Made
		switch {
		case origin.Source == flow.Unknown && getter != nil && len(getter.Args) == 1 && getter.Args[0].Meets(client) && getter.Instr().Call.ErrorResult() < 0:
			asks = true
		case !slices.Contains(client.Origins(), origin):
			return false
		}
	}
	return asks && !slices.ContainsFunc(client.Objects(), func(object *flow.Object) bool { return object.Made == nil })
}

// sendsWrittenPatch recognises a patch of a kind that is spelled out, and not worked out from edits in memory.
func sendsWrittenPatch(event *paths.Event, kind framework.Kind) bool {
	return isWrittenPatch(event) && mayActOn(event.Effect, kind)
}

func isWrittenPatch(event *paths.Event) bool {
	isBase := func(arg *flow.Value) bool { return arg.Only() != nil && arg.Only().Role() == framework.PatchBase }
	return event.Does(framework.Patch) && !event.Effect.Has(framework.WithStatus) && !slices.ContainsFunc(event.Effect.Args, isBase)
}
