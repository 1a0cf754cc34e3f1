package turns

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Unforgotten is a count of failures that no success resets.
type Unforgotten struct {
	// Add is a call that counts a failure, and Success the end of a turn that does not forget it.
	Add, Success flow.Site
	Doubt        Doubt
}

// succeeding is a turn in which nothing has failed.
type succeeding struct {
	forgot     bool
	unfollowed *paths.Event
}

// WithoutForget finds a queue that counts failures, while no successful turn calls Forget.
func (w *Worker) WithoutForget() (found Unforgotten, ok bool) {
	add, counts := w.countingAdd()
	if counts == framework.No || w.limiterIgnoresForget() {
		return found, false
	}
	ends := paths.Trace(w.pass.NotDeleting, succeeding{}, w.succeed)
	if len(ends) == 0 || slices.ContainsFunc(ends, func(end paths.End[succeeding]) bool { return end.State.forgot }) {
		return found, false
	}
	end := ends[max(slices.IndexFunc(ends, func(end paths.End[succeeding]) bool { return end.State.unfollowed == nil }), 0)]
	found = Unforgotten{Add: add, Success: end.Return.Site, Doubt: cmp.Or(w.hidden(framework.QueueForget), w.forgetInLimiter())}
	switch {
	case found.Doubt.IsValid():
	case counts == framework.Unknown:
		found.Doubt = Doubt{add, "the options of this call, which may ask the rate limiter, are out of view"}
	case end.State.unfollowed != nil:
		found.Doubt = unfollowed(end.State.unfollowed)
	}
	return found, true
}

// succeed abandons the paths on which the turn fails, gives up or retries.
func (w *Worker) succeed(turn succeeding, event *paths.Event, next func(succeeding)) {
	switch {
	case event.IsFault():
		return
	case event.Kind == paths.Unfollowed:
		turn.unfollowed = w.standInFor(event)
	case w.mayCall(event, framework.QueueForget):
		if event.IsBehind(findsNoKey) || event.IsBehind(findsError) || event.IsBehind(givesUp) {
			return
		}
		turn.forgot = true
	case w.mayCall(event, framework.QueueAddRateLimited) && !turn.forgot && takesKey(event.Effect):
		return
	}
	next(turn)
}

// Reset is a Forget that wipes the count of failures in the turn that adds to it.
type Reset struct {
	Forget, Add flow.Site
	Doubt       Doubt
}

// retrying is a turn on its way to both a Forget and a rate-limited add of its key.
type retrying struct {
	failed                  bool
	forget, add, unfollowed *paths.Event
}

// Resets lists the calls of Forget that come with every retry at some add.
func (w *Worker) Resets() (resets []Reset) {
	if w.limiterIgnoresForget() {
		return nil
	}
	var wiped []retrying
	// A failure that is retried with its count kept shows that the author resets it on purpose.
	kept := map[*paths.Event]bool{}
	for _, end := range paths.Trace(w.pass.NotDeleting, retrying{}, w.retry) {
		switch turn := end.State; {
		case !turn.retriesFailure():
		case turn.forget == nil:
			kept[turn.add] = kept[turn.add] || turn.unfollowed == nil
		case turn.forgetsKnowingly() && !turn.forget.IsBehind(givesUp):
			wiped = append(wiped, turn)
		}
	}
	for _, turn := range wiped {
		isCertainTwin := func(other retrying) bool { return other.forget == turn.forget && other.unfollowed == nil }
		reset := Reset{Forget: turn.forget.Site, Add: turn.add.Site}
		switch {
		case kept[turn.add]:
		case turn.unfollowed == nil:
			resets = append(resets, reset)
		case !slices.ContainsFunc(wiped, isCertainTwin) && !slices.ContainsFunc(resets, func(r Reset) bool { return r.Forget == reset.Forget }):
			reset.Doubt = unfollowed(turn.unfollowed)
			resets = append(resets, reset)
		}
	}
	return resets
}

func (w *Worker) retry(turn retrying, event *paths.Event, next func(retrying)) {
	isOwn := func(op framework.Op) bool {
		return event.Kind == paths.Acted && w.isOn(event.Effect, op) == framework.Yes && takesKey(event.Effect)
	}
	switch {
	case event.Kind == paths.Unfollowed:
		turn.unfollowed = w.standInFor(event)
	case event.IsFault(), event.Kind == paths.Branched && findsError(event.Input(0), event.Taken):
		turn.failed = turn.failed || turn.add == nil
	case turn.forget == nil && isOwn(framework.QueueForget):
		turn.forget = event
	case turn.add == nil && isOwn(framework.QueueAddRateLimited) && asksLimiter(event.Site) == framework.Yes:
		turn.add = event
	}
	next(turn)
}

func (r retrying) retriesFailure() bool {
	return r.add != nil && (r.failed || r.add.IsBehind(findsError))
}

// forgetsKnowingly is false for a loop that forgets after a callee has added the key and reported success.
func (r retrying) forgetsKnowingly() bool {
	if r.forget.Frame.Depth >= r.add.Frame.Depth {
		return true
	}
	call, ok := r.add.In(r.forget.Frame)
	return ok && (r.forget.Reg < call.Reg || call.IsBehind(findsError))
}
