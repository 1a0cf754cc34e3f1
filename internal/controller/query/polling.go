package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// look is how far a path has come after a look at some state.
type look uint8

const (
	notLooked look = iota
	looked
	// blamed paths have returned an error that the state may be the reason for.
	blamed
)

// pollsAfter reports whether a pass that has looked at something may come back by itself to look again.
// The retry of an error that has another reason is no such poll.
func (r *review) pollsAfter(use *paths.Event) bool {
	isOfState := func(origin *flow.Object) bool {
		return slices.ContainsFunc(usedBy(use).Origins(), func(used *flow.Object) bool {
			return used == origin || used.Holder() != nil && used.Holder() == origin.Holder() && !isOwnField(used)
		})
	}
	step := func(state look, event *paths.Event, next func(look)) {
		switch {
		case event.IsUnexpectedFailure():
		case state == notLooked && event.Site == use.Site:
			next(looked)
		case state != looked || event.Kind != paths.Returned || event.Error != paths.Yes || event.Requeues || handsBackError(event):
			next(state)
		case !event.Carries && mayDecide(isOfState, event.Site):
			next(blamed)
		}
	}
	ends := follow(r, r.model.NotDeleting, search[look]{hasBegun: func(state look) bool { return state != notLooked }, step: step})
	return slices.ContainsFunc(ends, func(end arrival[look]) bool { return end.ending.polls() })
}

// usedBy returns what a branch tests, if not an error, or what an edit stores, or nil.
func usedBy(event *paths.Event) *flow.Value {
	switch {
	case event.Kind == paths.Branched && !event.TestsError():
		return event.Condition()
	case event.Did(flow.Edits):
		return event.Effect.Stored
	}
	return nil
}

// mayDecide reports whether the last test on the way to a return may be of an origin that matches.
func mayDecide(matches func(origin *flow.Object) bool, returned flow.Site) bool {
	deciders := decidersOf(returned)
	return len(deciders) == 0 || slices.ContainsFunc(deciders, func(test flow.Site) bool {
		origins := test.Operand(0).Origins()
		return len(origins) == 0 || slices.ContainsFunc(origins, func(origin *flow.Object) bool { return origin.IsOverflow() || matches(origin) })
	})
}

// pollsForMembers reports whether a loop over a list makes the pass ask for another, if it runs at all.
// The paths do not know that it does whenever the list is found to have members.
func (w *Wait) pollsForMembers(graph *paths.Graph) bool {
	if w.On != Removal || w.read.Op != framework.List {
		return false
	}
	isOfList := func(origin *flow.Object) bool { return origin.Holder() != nil && origin.Holder().API.Read == w.read }
	return slices.ContainsFunc(graph.Events(), func(round *paths.Event) bool {
		if round.Kind != paths.Branched || !round.Taken || round.Site == w.event.Site || !round.Frame.Func.IsLoopTest(round.Reg) ||
			!slices.ContainsFunc(round.Condition().Origins(), isOfList) || !graph.IsFaultFree(round) {
			return false
		}
		ends := graph.After(round, nil).Ends
		return len(ends) > 0 && !slices.ContainsFunc(ends, func(end *paths.Event) bool { return end.Error == paths.No && end.Retry == paths.NoRetry })
	})
}
