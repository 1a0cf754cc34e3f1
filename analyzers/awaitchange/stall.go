package awaitchange

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// stall is a wait after which the pass always stops with no retry.
type stall struct {
	event *paths.Event
	wait  *wait
	// work is something that the pass would otherwise do, as seen from the function that skips it.
	work flow.Site

	after *paths.Future
}

// exit returns the first successful return, after the wait, of the function that skips the work.
func (s *stall) exit() *paths.Event {
	for _, returned := range s.after.Returns {
		if returned.Frame == s.work.Frame && returned.Error == paths.No {
			return returned
		}
	}
	return nil
}

func (s *stall) place() flow.Site {
	if returned := s.exit(); returned != nil && (s.wait.subject != clock || s.event.Encloses(returned.Site)) {
		return returned.Site
	}
	return s.event.Site
}

func findStalls(pass *model.Reconcile, graph *paths.Graph) []*stall {
	var stalls []*stall
	for _, event := range graph.Events() {
		if !graph.IsFaultFree(event) {
			continue
		}
		if w := waitAt(pass, graph, event); w != nil {
			s := &stall{event: event, wait: w, after: graph.After(event, nil)}
			if s.alwaysStops(pass) && s.findSkippedWork(graph) && !s.isFinal(graph) && !s.isCovered(pass, graph) {
				stalls = append(stalls, s)
			}
		}
	}
	return stalls
}

// alwaysStops reports whether no path after the wait goes on working or sets a timer.
func (s *stall) alwaysStops(pass *model.Reconcile) bool {
	stops := false
	for _, end := range s.after.Ends {
		switch {
		case pass.Retry(end) == paths.NoRetry:
			stops = stops || end.Error == paths.No
		case end.Error != paths.Yes || end.Requeues:
			return false
		}
	}
	// A requeue that a caller loses is droppedresult's concern.
	asks := slices.ContainsFunc(s.after.Returns, func(returned *paths.Event) bool {
		return returned.Retry > paths.MaybeRetry && returned.Error == paths.No
	})
	return stops && !asks && !s.after.IsDoubtful() && !slices.ContainsFunc(s.after.Effects(), func(event *paths.Event) bool {
		// Code out of view may work on, but without a queue at hand it can set no timer.
		return event.Did(flow.Enqueues) || event.Releases() || event.Did(flow.Deletes) && event.Effect.Own || event.Did(flow.CallsOutOfView) && pass.Queue != nil ||
			(event.ChangesOthers() || event.Did(flow.CallsOutOfView)) && s.wait.subject != clock
	})
}

// isFinal reports whether the pass records the outcome as final, and so waits for nothing.
func (s *stall) isFinal(graph *paths.Graph) bool {
	return slices.ContainsFunc(s.after.Effects(), func(event *paths.Event) bool {
		return event.SetsOwn() && (!s.event.IsBranch() || s.event.Encloses(event.Site)) &&
			(graph.BarsLaterPasses(event, s.event.Site) || event.RecordsFailure() && !strings.Contains(event.Effect.Path, "["))
	})
}

// isCovered reports whether a timer is set or the finalizer removed on every way to the wait,
// or whether any failure of the read is taken for absence, which forgottenerror reports.
func (s *stall) isCovered(pass *model.Reconcile, graph *paths.Graph) bool {
	bare, swallowed := false, false
	for _, end := range paths.Trace(graph, nil, func(reached, event *paths.Event, next func(*paths.Event)) {
		switch {
		case event == s.event, event.IsFault() && event.Effect == s.event.Effect && s.wait.subject == missing && reached == nil:
			next(event)
		case !event.IsFault() && !event.Did(flow.Enqueues) && !event.Releases() && event.Kind != paths.Classified:
			next(reached)
		}
	}) {
		bare = bare || end.State == s.event
		swallowed = swallowed || end.State != nil && end.State.IsFault() && pass.Retry(end.Return) == paths.NoRetry
	}
	return !bare || swallowed
}
