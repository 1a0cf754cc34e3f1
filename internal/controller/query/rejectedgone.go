package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// RejectedGone is an external cleanup whose client reports "gone" as an error, which ends every deletion pass.
type RejectedGone struct {
	At    Position
	Call  string
	Trace []Step
}

func (r *review) listRejectedGones() []RejectedGone { return r.rejectedGones.get(r.findRejectedGones) }

// findRejectedGones needs the client in view, since some systems answer a second delete with success.
func (r *review) findRejectedGones() (rejected []RejectedGone) {
	s := r.searchCleanups()
	if s == nil {
		return nil
	}
	for _, test := range s.graph.Events() {
		if test.Kind != paths.Branched || !findsGone(test) {
			continue
		}
		for _, origin := range test.Condition().Origins() {
			if origin.Source != flow.Reply || origin.Made.Action != flow.MutatesOutside || !isRemoval(origin.Made) {
				continue
			}
			done := s.graph.Acted(origin.Made)
			call := model.ExternalCall(origin.Made)
			at, isPlaced := r.model.Place(call)
			if guards := s.protectionOf(origin.Made); guards.isGated() || len(guards.looks) > 0 || len(guards.markers) > 0 {
				continue
			}
			if done == nil || !isPlaced || done.Hints()&ir.Idempotent != 0 || !s.releases.CanFollow(done) || !endsInError(s.graph, test) {
				continue
			}
			rejected = append(rejected, RejectedGone{At: at, Call: model.CallName(call), Trace: []Step{
				stepAt(test, "the client makes an error of this reply, and no path from there removes the finalizer"),
			}})
		}
	}
	return rejected
}

func endsInError(graph *paths.Graph, event *paths.Event) bool {
	return isDeadEnd(graph, event) && !slices.ContainsFunc(graph.After(event, nil).Ends, func(end *paths.Event) bool { return end.Error != paths.Yes })
}

// isDeadEnd reports whether a deletion pass ends after an event with its finalizer on, having done nothing that may let the next one through.
func isDeadEnd(graph *paths.Graph, event *paths.Event) bool {
	future := graph.After(event, nil)
	return len(future.Ends) > 0 && !future.IsDoubtful() && !slices.ContainsFunc(future.Effects(), func(later *paths.Event) bool {
		return later.Releases() || later.Did(flow.Enqueues) && later.Retry == paths.MaybeRetry || advances(graph, later)
	})
}
