// Package awaitchange reports passes that stop to wait for something that no event will announce.
package awaitchange

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

const (
	object    = "object"
	external  = "external"
	deadline  = "deadline"
	spent     = "spent"
	setting   = "setting"
	mirror    = "mirror"
	throttle  = "throttle"
	step      = "step"
	empty     = "empty"
	failed    = "failed"
	lapse     = "lapse"
	implied   = "implied"
	onePass   = "onepass"
	round     = "round"
	ownStatus = "ownstatus"
	ownMark   = "ownmark"
	limit     = "limit"
	peer      = "peer"
	finalizer = "finalizer"
	changed   = "changed"
	process   = "process"
	unused    = "unused"
	marked    = "marked"
	timed     = "timed"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "awaitchange", Severity: rule.Error, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: object, Summary: "It waits for another object to arrive, to go, or to report progress."},
		{Name: external, Off: true, Summary: "It waits on the state of an external system."},
		{Name: deadline, Summary: "It waits for a time that some object tells."},
		{Name: spent, Summary: "Its RequeueAfter is zero or negative on that path."},
		{Name: setting, Off: true, Summary: "It waits on a switch in the spec of another object, on a label or an annotation of it, or on a mode in its status."},
		{Name: step, Off: true, Summary: "One helper, or one round of a loop, skips a write while it waits, and the pass goes on with other work."},
		{Name: failed, Off: true, Summary: "It calls the absence of a user's object a failure, although any pass after its arrival would succeed."},
		{Name: empty, Off: true, Summary: "It stops while a list of other objects, or one that an external system returns, is empty, has no member that fits, or has too few or any left."},
		{Name: mirror, Off: true, Summary: "All that is lost is the copy of the awaited state in its status."},
		{Name: throttle, Off: true, Summary: "It skips work that it has done a moment ago."},
		{Name: implied, Off: true, Summary: "The missing object may never come: a status, a binding or the object's namespace names it, or a second client looks for it."},
		{Name: onePass, Off: true, Summary: "It waits for a change that it sets off, and another of its writes may buy one more pass."},
		{Name: lapse, Off: true, Summary: "Every finished pass asks for the next, and one early return does not."},
		{Name: ownStatus, Off: true, Summary: "It waits for another controller to fill in its own status, and its watch drops that change."},
		{Name: ownMark, Off: true, Summary: "It stops for a label or an annotation of its own object, such as a pause, and its watch drops a change of that."},
		{Name: limit, Off: true, Summary: "It waits for a count of objects, which all the reconciled ones share, to fall below a limit."},
		{Name: peer, Off: true, Summary: "It waits for its turn behind another object of the reconciled kind."},
		{Name: finalizer, Off: true, Summary: "It keeps its finalizer until another has gone, and its watch drops that change."},
		{Name: changed, Off: true, Summary: "It changes something that no watch reports, and leaves the rest of its work to the next pass."},
		{Name: process, Off: true, Summary: "It stops for a lock that is taken, a limiter, or a flag of its own process."},
		{Name: unused, Off: true, Summary: "It works out a delay, finds it to be above zero, and returns without it."},
		{Name: timed, Off: true, Summary: "A deadline decides a value that it writes, and it never sets a timer."},
		{Name: marked, Off: true, Summary: "It sets a timer, but has saved a mark, such as the observed generation, by which that pass does nothing."},
		{Name: round, Off: true, Summary: "A pass that is too early for periodic work sets a timer, and the one that does the work sets none."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	for _, wait := range r.Waits {
		finding := report.Finding{Form: formOf(wait), At: wait.At, Controller: r.Controller, Message: message(r, "waits", wait), Trace: wait.Trace}
		// The delay of a wait for the clock is the time left, which the author has to work out.
		if wait.On != query.Deadline && wait.On != query.Throttle && wait.CanPoll {
			finding.Fixes, finding.Safety = setDelay(edit.At(c.Pass, wait.At)), wait.Polling
		}
		c.ReportIf(wait.Wakes.Not(), finding)
	}
	for _, state := range r.Mirrors {
		c.ReportIf(state.Wakes.Not(), report.Finding{Form: mirror, At: state.At, Controller: r.Controller, Message: message(r, "its status depends", state), Trace: state.Trace})
	}
	for _, value := range r.TimedValues {
		c.ReportIf(value.Wakes.Not(), report.Finding{Form: timed, At: value.At, Controller: r.Controller, Trace: value.Trace, Message: fmt.Sprintf(
			"this deadline decides the %s's %s, but no pass sets a timer, so that stays as it is until an unrelated event; %s with the time left",
			value.Kind.Name(), value.Field, r.RetryAdvice())})
	}
	for _, ending := range r.QuietEndings {
		if ending.IsSpent {
			c.ReportIf(ending.Wakes.Not(), report.Finding{Form: spent, At: ending.At, Controller: r.Controller, Message: fmt.Sprintf(
				"RequeueAfter is zero or negative on this path, which means never, so %s waits for an unrelated event; do the work now, or keep the delay above zero", r.Subject)})
		}
	}
	for _, stop := range r.Lapses {
		c.ReportIf(stop.Wakes.Not(), report.Finding{Form: lapse, At: stop.At, Controller: r.Controller, Trace: stop.Trace, Message: fmt.Sprintf(
			"a finished pass asks for the next after %s, but this return sets no timer, so %s is not looked at again until an event; %s", stop.Every, r.Subject, r.RetryAdvice())})
	}
	for _, due := range r.Refusals {
		if due.IsOwnDelay {
			c.ReportIf(due.Wakes.Not(), report.Finding{Form: unused, At: due.At, Controller: r.Controller, Trace: due.Trace, Message: fmt.Sprintf(
				"finds a delay to be above zero but sets no timer for it, so %s stays as it is until an unrelated event; %s with that delay", r.Subject, r.RetryAdvice())})
		}
	}
	for _, next := range r.UntimedRounds {
		c.ReportIf(next.Wakes.Not(), report.Finding{Form: round, At: next.At, Controller: r.Controller, Trace: next.Trace, Message: fmt.Sprintf(
			"only a pass that comes too early sets a timer, and no watch reports this work, so %s gets no next round until an unrelated event; %s after it too", r.Subject, r.RetryAdvice())})
	}
	for _, requeue := range r.VoidRequeues {
		c.Report(report.Finding{Form: marked, At: requeue.At, Controller: r.Controller, Trace: requeue.Trace, Message: fmt.Sprintf(
			"asks for another pass, but has saved %s, by which that pass does nothing, so %s is not looked at again until it is edited; set the field only when no work is left",
			requeue.Field, r.Subject)})
	}
	if !c.Strict {
		return
	}
	for _, ending := range r.QuietEndings {
		c.ReportIf(ending.HasNoTimer, report.Finding{Form: rule.StrictForm, At: ending.At, Controller: r.Controller, Message: fmt.Sprintf(
			"ends with no timer, so one lost event leaves %s as it is for good; %s", r.Subject, r.RetryAdvice())})
	}
}

func formOf(wait *query.Wait) string {
	switch {
	case wait.On == query.Throttle:
		return throttle
	case wait.On == query.Deadline:
		return deadline
	case wait.IsOwnStatus:
		return ownStatus
	case wait.IsOwnMark:
		return ownMark
	case wait.IsForLimit:
		return limit
	case wait.IsForPeer:
		return peer
	case wait.On == query.OtherFinalizer:
		return finalizer
	case wait.On == query.Admission:
		return process
	case wait.On == query.Aftermath:
		return changed
	case wait.MayGetOnePass:
		return onePass
	case wait.On == query.ExternalState && !wait.IsForAnyMember:
		return external
	case wait.IsOfOneStep:
		return step
	case wait.GivesUp:
		return failed
	case wait.IsForAnyMember:
		return empty
	case wait.On == query.OtherSwitch, wait.IsForMode:
		return setting
	case wait.IsImplied:
		return implied
	case wait.OnlyMirrors:
		return mirror
	}
	return object
}

func message(r *query.Reconcile, verb string, wait *query.Wait) string {
	kinds := wait.Kind.Plural()
	why, remedy := "nothing watches "+kinds, "add a watch or "+r.RetryAdvice()
	switch {
	case wait.On == query.Deadline || wait.On == query.Throttle:
		why, remedy = "sets no timer for it", r.RetryAdvice()+" with the time left"
	case wait.On == query.ExternalState, wait.On == query.Aftermath && wait.Kind == "":
		why, remedy = "no event announces a change outside the cluster", r.RetryAdvice()
	case wait.On == query.Admission:
		why, remedy = "no event announces a change in the process's memory", r.RetryAdvice()
	case wait.On == query.Adoption, wait.On == query.OtherFinalizer:
		why, remedy = "every watch on "+r.Primary.Plural()+" drops that change", "let the watch admit it or "+r.RetryAdvice()
	case wait.IsWatchedByOwner:
		why, remedy = "only the "+kinds+" that it owns are watched", "watch those that it reads or "+r.RetryAdvice()
	case wait.IsWatchedByName:
		why, remedy = "the watch on "+kinds+" enqueues their own names", "map them to the objects that refer to them or "+r.RetryAdvice()
	case wait.IsWatched:
		why, remedy = "every watch on "+kinds+" drops that change", "let the watch admit it or "+r.RetryAdvice()
	}
	if wait.MayGetOnePass {
		return fmt.Sprintf("%s %s, but %s, so %s stays as it is if that takes longer than the one more pass that its other writes may bring; %s", verb, wait.Description(), why, r.Subject, remedy)
	}
	return fmt.Sprintf("%s %s, but %s, so %s stays as it is until an unrelated event; %s", verb, wait.Description(), why, r.Subject, remedy)
}
