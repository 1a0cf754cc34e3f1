// Package forgottenerror reports transient errors that are never retried.
package forgottenerror

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

const (
	shadowed  = "shadowed"
	forget    = "forget"
	terminal  = "terminal"
	ownWrite  = "ownwrite"
	stops     = "stops"
	uncreated = "uncreated"
	continues = "continues"
	fallback  = "fallback"
	onceMore  = "oncemore"
	firstRead = "firstread"
	joined    = "joined"
	polled    = "polled"
	leftover  = "leftover"
	untold    = "untold"
	final     = "final"
	marked    = "marked"
	halfMade  = "halfmade"
	busy      = "busy"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "forgottenerror", Severity: rule.Error, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: shadowed, Summary: "The branch of the failure returns another error, which is nil."},
		{Name: forget, Summary: "The worker calls Forget, or nothing, in place of AddRateLimited."},
		{Name: terminal, Summary: "The error is returned as terminal."},
		{Name: ownWrite, Summary: "A write of the reconciled object is lost."},
		{Name: stops, Summary: "The pass stops, or has nothing more to do, and reports success."},
		{Name: uncreated, Summary: "A Create fails, and the pass carries on without the object."},
		{Name: continues, Off: true, Summary: "The pass carries on with other work."},
		{Name: fallback, Off: true, Summary: "A helper that only looks answers a failure with a fallback value, and the pass goes on with that."},
		{Name: leftover, Off: true, Summary: "The Delete of an object that is no longer wanted fails, and the pass carries on."},
		{Name: polled, Off: true, Summary: "A write fails and the pass goes on, to ask for a requeue only while it has other work."},
		{Name: untold, Off: true, Summary: "A write of the status is lost in the branch of another error, which it was to tell of."},
		{Name: joined, Off: true, Summary: "The error is joined with one that is terminal or ignored, which ends the retries of both."},
		{Name: onceMore, Off: true, Summary: "Noting the failure in the object buys one more pass, but none after a second failure in a row."},
		{Name: final, Off: true, Summary: "Any error of the call puts the object in a failed state that no later pass leaves."},
		{Name: marked, Off: true, Summary: "The pass asks for a retry, but has saved the mark by which that retry skips the call."},
		{Name: halfMade, Off: true, Summary: "A step follows only the creation of something outside the cluster, so a retry finds that there and skips the step."},
		{Name: busy, Off: true, Summary: "The pass finds that a reply or an error says \"try again later\", and stops with no retry."},
		{Name: firstRead, Off: true, Summary: "Only a cached read can fail, while it starts the informer of a kind that nothing watches."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	for _, failure := range r.Failures {
		// A cleanup that fails before the finalizer goes is finalizerleak's.
		form := formOf(failure, c.Strict)
		if failure.Loses >= query.ExternalCleanup || form == rule.StrictForm && !c.Strict {
			continue
		}
		fixes, safety := fix(c, failure.Remedy)
		c.ReportIf(failure.IsLost, report.Finding{
			Form: form, At: failure.At, Cause: failure.Cause, IsMendedAtCause: true, Via: failure.Via, Controller: r.Controller,
			Message: message(r, failure), Trace: failure.Trace, Fixes: fixes, Safety: safety,
		})
	}
	for _, failure := range r.FinalFailures {
		c.Report(report.Finding{Form: final, At: failure.At, Controller: r.Controller, Trace: failure.Trace, Message: fmt.Sprintf(
			"any error of %s puts %s in the state %q, which no later pass leaves, so a transient failure is never retried; return the error unless it is known to last",
			failure.Call, r.Subject, failure.State)})
	}
	for _, mark := range r.EarlyMarks {
		c.Report(report.Finding{Form: marked, At: mark.At, Controller: r.Controller, Trace: mark.Trace, Message: fmt.Sprintf(
			"%s is saved even if %s fails, and the retry takes that for work done, so %s is left without it; set the field only after the call has succeeded",
			mark.Field, mark.Call, r.Subject)})
	}
	for _, step := range r.HalfMade {
		c.Report(report.Finding{Form: halfMade, At: step.At, Controller: r.Controller, Trace: step.Trace, Message: fmt.Sprintf(
			"%s runs only in the pass that calls %s, so after a transient failure the next pass finds the thing made and never calls it again; call it whenever its work is missing",
			step.Call, step.Creation)})
	}
	for _, refusal := range r.Refusals {
		if refusal.IsOwnDelay {
			continue
		}
		c.ReportIf(refusal.Wakes.Not(), report.Finding{Form: busy, At: refusal.At, Controller: r.Controller, Trace: refusal.Trace, Message: fmt.Sprintf(
			"the pass stops at %s, which says to try again later, but nothing does, so %s stays as it is until an unrelated event; return the error or %s",
			refusal.Sign, r.Subject, r.RetryAdvice())})
	}
}

func formOf(failure *query.Failure, isStrict bool) string {
	switch fate := failure.Fate; {
	case failure.Waiver == query.Tidying && !isStrict:
		return leftover
	case failure.Waiver != query.NoWaiver:
		return rule.StrictForm
	case failure.OnlyReports:
		return untold
	case failure.IsPolledElsewhere:
		return polled
	case fate == query.Shadowed || fate == query.Overwritten:
		return shadowed
	case failure.IsFirstRead:
		return firstRead
	case failure.BuysOnePass:
		return onceMore
	case fate == query.Forgotten || fate == query.NotRequeued:
		return forget
	case fate == query.JoinedToTerminal || fate == query.Masked:
		return joined
	case fate == query.Terminal:
		return terminal
	case failure.Loses == query.OwnWrite:
		return ownWrite
	case failure.Loses == query.TheRest:
		return stops
	case failure.Loses == query.NewObject:
		return uncreated
	case failure.Loses == query.Lookup:
		return fallback
	}
	return continues
}

var wording = map[query.Fate]struct{ how, remedy string }{
	query.Dropped:     {"is dropped", "return it"},
	query.Logged:      {"is only logged", "return it"},
	query.Worded:      {"is only turned into a message", "return it"},
	query.Forgotten:   {"ends in Forget", "call AddRateLimited instead"},
	query.NotRequeued: {"does not put the key back", "call AddRateLimited"},
	query.Terminal:    {"is returned as terminal", "return it as it is unless it is known to last"},
	query.Shadowed:    {"gives way to an earlier error that is nil", "return this one"},
	query.Overwritten: {"is overwritten in its own failure branch, which then returns nil", "keep the later error in a variable of its own"},

	query.Masked:           {"is ignored along with the error that comes before it in a join", "test each error before joining them"},
	query.JoinedToTerminal: {"is joined with a terminal error", "return it without that one"},
}

func message(r *query.Reconcile, failure *query.Failure) string {
	how, remedy := wording[failure.Fate].how, wording[failure.Fate].remedy
	if failure.DroppedIn != "" {
		how += " in " + failure.DroppedIn
	}
	consequence := "after a transient failure nothing retries " + r.Subject
	switch {
	case r.Framework == framework.PolicyMachinery:
		consequence = "after a transient failure the work waits for an unrelated event"
		remedy = "schedule a retry, since policy-machinery does not retry a returned error either"
	case failure.BuysOnePass:
		consequence = "after two transient failures in a row nothing retries " + r.Subject
	}
	if failure.IsPolledElsewhere {
		consequence += " unless the pass has other work to wait for"
	}
	return fmt.Sprintf("the error of %s %s, so %s; %s", failure.Call, how, consequence, remedy)
}
