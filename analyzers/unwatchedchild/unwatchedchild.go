// Package unwatchedchild reports children whose changes never wake the controller that owns them.
package unwatchedchild

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

const (
	owner     = "owner"
	orphan    = "orphan"
	unwatched = "unwatched"
	request   = "request"
	unowned   = "unowned"
	input     = "input"
	slow      = "slow"
	optional  = "optional"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "unwatchedchild", Severity: rule.Warning, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: owner, Off: true, Summary: "The watch follows only controller references, and the children have none."},
		{Name: orphan, Off: true, Summary: "The watch follows owner references, and the pass makes the children with no owner at all."},
		{Name: unwatched, Off: true, Summary: "Nothing watches a kind that the pass controls and looks after."},
		{Name: request, Off: true, Summary: "Nothing watches a Job, a Pod or a custom kind that the pass controls but only creates, as it would a request that is served once."},
		{Name: unowned, Off: true, Summary: "Nothing watches a kind that the pass makes and looks after, and is not seen to control."},
		{Name: input, Off: true, Summary: "Nothing watches an object that the pass works from and is not seen to make."},
		{Name: slow, Off: true, Summary: "Nothing watches such a child or input, and a finished pass asks for another only after more than five minutes."},
		{Name: optional, Off: true, Summary: "Nothing watches such a child or input, and a finished pass asks for another only for some objects, such as those with an interval."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	for _, watch := range r.UnfollowedOwners {
		if watch.OtherOwner != "" {
			c.Report(report.Finding{Form: owner, At: watch.At, Controller: r.Controller, Trace: watch.Trace, Message: fmt.Sprintf(
				"this watch follows references to %s, but the %s that the pass makes belong to %s, so their changes never wake it; name its kind as the owner",
				watch.OtherOwner.Plural(), watch.Kind.Plural(), r.Subject)})
			continue
		}
		if watch.HasNoOwner {
			c.Report(report.Finding{Form: orphan, At: watch.At, Controller: r.Controller, Trace: watch.Trace, Message: fmt.Sprintf(
				"this watch follows owner references, but the %s that the pass makes get none, so their changes never wake %s; make it their controller, or map them to it",
				watch.Kind.Plural(), r.Subject)})
			continue
		}
		c.Report(report.Finding{Form: owner, At: watch.At, Controller: r.Controller, Trace: watch.Trace, Fixes: matchEveryOwner(c.Pass, watch), Message: fmt.Sprintf(
			"this watch follows only controller references, but %s is a plain owner of its %s, so their changes never wake it; make it their controller, or match every owner",
			r.Subject, watch.Kind.Plural())})
	}
	for _, child := range r.UnwatchedChildren {
		checkChild(c, r, child)
	}
	for _, read := range r.UnwatchedInputs {
		which := "that nothing watches"
		switch {
		case read.LeftOut != "":
			which = fmt.Sprintf("named %q, while only others are watched", read.LeftOut)
		case read.IsWatchedByOwner:
			which = "that it does not own, while only its own are watched"
		case read.LacksOnlyArrival:
			which = "whose creation every watch drops"
		}
		ending, until := read.Words()
		advice := r.RetryAdvice()
		if read.SlowRequeue > 0 {
			advice = "shorten the delay"
		}
		c.ReportIf(read.Wakes.Not(), report.Finding{Form: formOf(read.Drift, input), At: read.At, Subject: read.Kind.Name(), Controller: r.Controller, Trace: read.Trace, Message: fmt.Sprintf(
			"%s reads %s %s, and a finished pass %s, so a change to one has no effect until %s; map them to the objects that use them, or %s",
			r.Subject, read.Kind.Plural(), which, ending, until, advice)})
	}
}

func checkChild(c *rule.Context, r *query.Reconcile, child query.Child) {
	form, verb, remedy := unwatched, "controls", "watch them by their owner"
	if !child.IsControlled {
		form, verb, remedy = unowned, "makes", "watch them, and map each to the object that it is for"
	} else if child.MayBeRequest {
		form = request
	}
	which := "that nothing watches"
	if child.IsOfOwnKind {
		which = "whose changes wake only themselves"
	} else if child.IsWatchedByReference {
		which = "while only those that a spec names are watched"
	}
	ending, until := child.Words()
	c.ReportIf(child.Wakes.Not(), report.Finding{Form: formOf(child.Drift, form), At: child.At, Subject: child.Kind.Name(), Controller: r.Controller, Trace: child.Trace, Message: fmt.Sprintf(
		"%s %s %s %s, and a finished pass %s, so one that is changed or deleted stays so until %s; %s",
		r.Subject, verb, child.Kind.Plural(), which, ending, until, remedy)})
}

// formOf returns the form for a finding whose controller may come back, and otherwise untimed.
func formOf(drift query.Drift, untimed string) string {
	switch {
	case drift.SlowRequeue > 0:
		return slow
	case drift.IsTimerOptional:
		return optional
	}
	return untimed
}
