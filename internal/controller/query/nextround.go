package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Round is work that is due again some time after it was last done. A pass that comes early sets a timer for it, and one that does it sets none.
type Round struct{ WorkLeft }

func (round *Round) conclude() { round.Wakes = round.wakes() }

func (r *review) listUntimedRounds() (rounds []*Round) {
	graph := r.model.NotDeleting
	if len(r.model.Run.Timers) == 0 || r.model.Run.Root.Actions&flow.ReadsClock == 0 || r.model.Framework != framework.ControllerRuntime {
		return nil
	}
	for _, test := range graph.Events() {
		if test.Kind != paths.Branched || !test.Condition().ReadsClock() || graph.Opposite(test) == nil || !graph.IsFaultFree(test) {
			continue
		}
		early := waitOnClock(test)
		if early == nil || slices.ContainsFunc(graph.After(test, nil).Ends, endsWithNoTimer) {
			continue
		}
		due, tooEarly := graph.After(graph.Opposite(test), nil).Effects(), graph.After(test, nil)
		i := slices.IndexFunc(due, func(edit *paths.Event) bool {
			return edit.EditsOwn() && r.resetsClock(early, edit) && !tooEarly.Has(edit)
		})
		if i < 0 {
			continue
		}
		if round := r.roundAfter(graph, due[i], early); round != nil && !slices.ContainsFunc(rounds, func(other *Round) bool { return other.At == round.At }) {
			rounds = append(rounds, round)
		}
	}
	return rounds
}

func endsWithNoTimer(end *paths.Event) bool {
	return end.Retry == paths.NoRetry && end.Error == paths.No
}

// roundAfter returns nil unless some pass succeeds after it has noted the time of its work.
func (r *review) roundAfter(graph *paths.Graph, stamp *paths.Event, early *Wait) *Round {
	at, isPlaced := r.model.PlaceWired(stamp.Beside(early.event.Site))
	// A write that a watch admits may bring the pass that sets the timer, whatever it changes.
	isHeard := r.mayAdmit(graph, flow.PartOf(stamp.Effect.Path)) || slices.ContainsFunc(graph.Events(), func(write *paths.Event) bool {
		return write.Did(flow.Writes|flow.Deletes) && r.isWatchedChild(write.Effect)
	})
	if !isPlaced || isHeard {
		return nil
	}
	round := &Round{WorkLeft{At: at, need: early.need}}
	step := func(isDone bool, event *paths.Event, next func(bool)) {
		if !event.IsUnexpectedFailure() {
			next(isDone || event == stamp)
		}
	}
	for _, end := range follow(r, graph, search[bool]{hasBegun: func(isDone bool) bool { return isDone }, step: step}) {
		if end.ending.returned.Error == paths.No {
			round.endings = append(round.endings, end.ending)
		}
	}
	if len(round.endings) == 0 {
		return nil
	}
	round.doubtIf(func(e Ending) bool { return e.polls() || e.signal.kind == retested || e.signal.kind >= doubt })
	round.add(early.event, "a pass that comes too early sets a timer after this test")
	round.add(stamp, "the time of the work is noted here")
	return round
}
