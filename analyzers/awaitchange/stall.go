package awaitchange

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/digest"
	"github.com/reconcilelint/reconcilelint/internal/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/paths"
)

// stall is a wait after which the pass always stops with no retry.
type stall struct {
	event *paths.Event
	wait  *wait
	// work is something that the pass would otherwise do, as seen from the function that skips it.
	work flow.Site

	// after holds the effects that can still follow, and returns the first return of each frame.
	after   map[*paths.Event]bool
	returns map[*flow.Frame]*paths.Event
	// refuted says that some path goes on working or sets a timer. ends says that one does neither.
	refuted, ends bool
}

func (s *stall) place() flow.Site {
	if returned := s.returns[s.work.Frame]; returned != nil && (s.wait.subject != clock || s.event.Encloses(returned.Site)) {
		return returned.Site
	}
	return s.event.Site
}

func findStalls(pass *model.Pass, graph *paths.Graph) []*stall {
	var stalls []*stall
	byEvent := map[*paths.Event]*stall{}
	for _, event := range graph.Events() {
		if w := waitAt(pass, graph, event); w != nil {
			byEvent[event] = &stall{event: event, wait: w, after: map[*paths.Event]bool{}, returns: map[*flow.Frame]*paths.Event{}}
			stalls = append(stalls, byEvent[event])
		}
	}
	if len(stalls) == 0 {
		return nil
	}
	for _, end := range paths.Trace(graph, nil, func(s *stall, event *paths.Event, next func(*stall)) {
		switch {
		case event.IsFault() || event.IsGone() || event.Kind == paths.Failed && event.Reason != framework.NotFound:
		case s == nil && !event.Did(flow.Enqueues) && !event.Releases():
			if next(nil); byEvent[event] != nil {
				next(byEvent[event])
			}
		case s != nil && s.survives(event):
			next(s)
		}
	}) {
		if s := end.State; s != nil && end.Return.Error == paths.No {
			s.ends = s.ends || pass.Retry(end.Return) == paths.NoRetry
			s.refuted = s.refuted || pass.Retry(end.Return) != paths.NoRetry && s.wait.subject != present
		}
	}
	return slices.DeleteFunc(stalls, func(s *stall) bool { return s.refuted || !s.ends || !s.findSkippedWork(graph) })
}

// survives records an event after the wait, and reports whether the suspicion still stands.
func (s *stall) survives(event *paths.Event) bool {
	switch {
	case event.MayRetry(), event.Releases(), event.ChangesOthers() && s.wait.subject != clock:
		s.refuted = true
	case event.Kind == paths.Acted:
		s.after[event] = true
	case event.Kind == paths.Returned && event.Error == paths.No && s.returns[event.Frame] == nil:
		s.returns[event.Frame] = event
	}
	return !s.refuted
}

// findSkippedWork looks on the other side of the wait for something that this side never does.
func (s *stall) findSkippedWork(graph *paths.Graph) bool {
	var skipped *paths.Event
	for _, event := range paths.Following(graph, s.isOpposite, nil) {
		if s.after[event] {
			continue
		}
		if s.changesSubject(event) {
			return false
		}
		if s.isWork(event) && (skipped == nil || !skipped.ChangesOthers() && event.ChangesOthers()) {
			skipped = event
		}
	}
	if skipped == nil {
		return false
	}
	for outer := range s.event.Stack() {
		if site, ok := skipped.In(outer.Frame); ok {
			s.work = site
			break
		}
	}
	return s.wait.subject == clock || s.stopsEarly()
}

func (s *stall) isOpposite(event *paths.Event) bool {
	if event.Site != s.event.Site || event == s.event {
		return false
	}
	return event.IsBranch() || event.Kind == paths.Acted || event.Reason == framework.NotFound
}

// changesSubject reports whether the other side changes the very thing that was tested, so that
// this side found it already as wanted.
func (s *stall) changesSubject(event *paths.Event) bool {
	switch {
	case s.wait.subject == external:
		return event.Did(flow.MutatesOutside)
	case s.wait.subject == clock || !event.Did(flow.Writes|flow.Deletes):
		return false
	}
	kinds := event.Effect.Kinds()
	return len(kinds) == 0 && !event.Effect.Own && s.wait.subject != present ||
		slices.ContainsFunc(kinds, func(kind digest.Kind) bool { return framework.SameKind(kind, s.wait.kind) })
}

func (s *stall) isWork(event *paths.Event) bool {
	switch {
	case s.wait.subject == present || event.Releases():
		return event.Releases()
	case event.Did(flow.Changes) && (!event.Effect.Own || event.Effect.Op == framework.Delete), event.Does(framework.AddFinalizer):
		return true
	}
	// Progress that shows only in the status counts where the wait is plainly for progress.
	return event.EditsOwn() && flow.PartOf(event.Effect.Path) == flow.Status && s.event.IsBranch() &&
		(s.wait.subject != field || flow.PartOf(s.wait.path) == flow.Status) && s.opposite().Guards(event.Site)
}

func (s *stall) opposite() *paths.Event {
	opposite := *s.event
	opposite.Taken = !opposite.Taken
	return &opposite
}

// stopsEarly reports whether the waiting side leaves by a return of its own, rather than
// pass by an optional step.
func (s *stall) stopsEarly() bool {
	returned := s.returns[s.work.Frame]
	if returned == nil || s.event.IsBranch() && s.event.Frame != s.work.Frame {
		return false
	}
	fn := s.work.Frame.Func
	return !fn.Reach(fn.BlockOf(s.work.Reg), -1)[fn.BlockOf(returned.Reg)] || s.event.IsBranch() && s.event.Encloses(returned.Site)
}
