// Package paths walks the feasible paths through a tree of frames.
//
// The walk follows only what decides how a pass ends: errors, results, delays and flags.
// Every remote call forks into its success and its failures, so tests on errors are decided,
// not guessed. Paths that agree on all live values are merged, which gives a graph whose
// edges carry events. A rule is a small automaton that Trace runs over that graph.
package paths

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// EventKind is what happens at an event.
type EventKind uint8

const (
	// Acted is an Effect that took place: a remote call that succeeded, an edit, a call on a
	// queue, or a call to code out of view.
	Acted EventKind = iota
	// Failed is a remote Effect that failed. Reason is empty if the failure is transient.
	Failed
	// Branched is an If on a value with origins, which went the way of Taken.
	Branched
	// Checked is an If that found a failure to be non-nil by going the way of Taken.
	Checked
	// Classified is a positive match on a failure with no Reason.
	Classified
	// Confirmed is a test that finds a failure to be transient.
	Confirmed
	// Masked is a transient failure being taken for another error that it is joined with.
	Masked
	// WrappedNil is an error being made around one that is nil.
	WrappedNil
	// Mentioned is a failure being logged or turned into text.
	Mentioned
	// Kept is a failure being stored or handed over where the walk cannot follow it.
	Kept
	// Flagged is a boolean being stored in memory that the walk does not follow and that is no API object.
	Flagged
	// Unfollowed is a branch on a value that the walk gave up, or its return to the framework.
	Unfollowed
	// Guessed is a branch on a result that was not modelled, by the side that leads past a retry.
	Guessed
	// Reached is the path coming to the line that the scenario follows.
	Reached
	// Returned is a Return, with its Outcome.
	Returned
)

// Kinds is a set of kinds of event.
type Kinds uint16

// KindsOf makes a set.
func KindsOf(kinds ...EventKind) (set Kinds) {
	for _, kind := range kinds {
		set |= 1 << kind
	}
	return set
}

// Event is one thing that happens on a path. Equal events are one pointer.
type Event struct {
	Kind EventKind
	flow.Site
	Effect *flow.Effect
	Reason string
	Taken  bool
	// Crowded says that an Unfollowed value was given up beside several others that were off. Each of them by itself has a path of its own.
	Crowded bool
	// Outcome is set for Returned. Its Retry is also set for an enqueue.
	Outcome

	// id counts all events, and rank the notable ones. sibling is an earlier one at the same site.
	id, rank  int32
	sibling   *Event
	ownFields *[]string
	condition *flow.Value
}

// Retry says whether, and how soon, something asks for another pass.
type Retry uint8

const (
	NoRetry Retry = iota
	// MaybeRetry is a value that could not be followed.
	MaybeRetry
	Delayed
	// Immediate is a requeue, a rate-limited add or a delay of at most a second.
	Immediate
)

// Certainty is a three-valued answer.
type Certainty uint8

const (
	No Certainty = iota
	Maybe
	Yes
)

// Certain is the answer that b gives.
func Certain(b bool) Certainty {
	if b {
		return Yes
	}
	return No
}

// Not negates an answer.
func (c Certainty) Not() Certainty { return Yes - c }

// Truth converts the answer for the queries.
func (c Certainty) Truth() framework.Truth { return framework.Truth(c) - 1 }

func (c Certainty) String() string { return c.Truth().String() }

// Outcome is what a function returned.
type Outcome struct {
	// Retry is what its Result or its duration asks for.
	Retry Retry
	// Requeue and Delay say which field of a Result does the asking.
	Requeue, Delay Certainty
	// Spent says that the delay was computed, and is zero or negative on this path.
	Spent bool
	// Error says whether its error is non-nil. The fields after it describe that error.
	Error Certainty
	// Transient errors come from a Failed event with no Reason.
	Transient bool
	// Unexplained errors come from code that was not followed.
	Unexplained bool
	// Sentinel is the package variable that it is or wraps.
	Sentinel string
	// Terminal errors are not retried, and Requeues errors ask for another pass.
	Terminal, Requeues bool
	// Carries says that a failure leaves the function, in any result or through a variable.
	Carries bool
	// Truth is its first boolean result.
	Truth Certainty
}

// Does reports whether e is an effect with the given op that took place.
func (e *Event) Does(op framework.Op) bool { return e.Kind == Acted && e.Effect.Op == op }

// Did reports whether e is an effect that took place and has any of the actions.
func (e *Event) Did(actions flow.Action) bool { return e.Kind == Acted && e.Effect.Action&actions != 0 }

// IsFault reports whether e is a transient failure.
func (e *Event) IsFault() bool { return e.Kind == Failed && e.Reason == "" }

// MayRetry reports whether e arranges another pass, or hides something that might.
func (e *Event) MayRetry() bool {
	return e.Kind == Unfollowed || e.Did(flow.Enqueues|flow.CallsOutOfView)
}

// Condition returns where the value that a branch tests comes from.
func (e *Event) Condition() *flow.Value {
	if e.condition == nil {
		e.condition = e.Operand(0).Derived()
	}
	return e.condition
}

// EditsOwn reports whether e changes the reconciled object in memory.
func (e *Event) EditsOwn() bool { return e.Did(flow.Edits) && e.Effect.Own }

// RecordsFailure reports whether e puts the reconciled object in a state that is named for failure.
func (e *Event) RecordsFailure() bool {
	if !e.EditsOwn() || e.Effect.Op != framework.SetField || flow.PartOf(e.Effect.Path) != flow.Status {
		return false
	}
	state, _ := e.Effect.Stored.Const()
	return strings.Contains(strings.ToLower(state), "fail") && !strings.Contains(state, " ")
}

// ChangesOthers reports whether e changes another object or another system.
func (e *Event) ChangesOthers() bool { return e.Did(flow.Changes) && !e.Effect.Own }

// Releases reports whether e takes a finalizer off the reconciled object.
func (e *Event) Releases() bool {
	return e.Kind == Acted && e.Effect.Own && (e.Effect.Op == framework.RemoveFinalizer || e.Effect.Detail == framework.RemovesFinalizer)
}

// IsGone reports whether e shows that the reconciled object no longer exists.
func (e *Event) IsGone() bool {
	return e.Kind == Failed && e.Reason == framework.NotFound && e.Effect.Own
}

// IsError reports whether e is a failure for none of the API reasons that code expects.
func (e *Event) IsError() bool {
	return e.Kind == Failed && (e.Reason == "" || e.Reason == framework.OtherReason)
}

// IsUnexpectedFailure reports whether e is a failure that a pass does not meet when all is well, as it
// may meet an object that is absent, or there already.
func (e *Event) IsUnexpectedFailure() bool {
	return e.IsGone() || e.Kind == Failed && e.Reason != framework.NotFound && e.Reason != framework.AlreadyExists
}

// IsFaultFree reports whether e is anything but a failure, other than that of not finding another object.
func (e *Event) IsFaultFree() bool {
	return e.Kind != Failed || e.Reason == framework.NotFound && !e.Effect.Own
}
