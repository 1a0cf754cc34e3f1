// Package retrybudget reports workers that give a key up after a few quick failures, and errors that spend a back-off for nothing.
package retrybudget

import (
	"cmp"
	_ "embed"
	"fmt"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

const (
	failure    = "failure"
	progress   = "progress"
	wrappedNil = "wrappednil"
	waiting    = "waiting"
	gone       = "gone"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "retrybudget", Severity: rule.Error, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: failure, Summary: "A call that keeps failing uses the tries up."},
		{Name: progress, Summary: "Progress or waiting is reported as an error, and uses them up."},
		{Name: wrappedNil, Summary: "A nil error is wrapped, so that success counts as a failure."},
		{Name: waiting, Off: true, Summary: "A wait that no watch ends is reported as an error or a bare Requeue, so the back-off decides when its end is noticed."},
		{Name: gone, Off: true, Summary: "NotFound for the reconciled object is returned, so the key of a deleted one is retried for ever."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	checkCap(c, r)
	if r.RetriedAbsence.IsValid() {
		c.Report(report.Finding{Form: gone, At: r.RetriedAbsence, Controller: r.Controller, Message: fmt.Sprintf(
			"NotFound from this Get is returned, so once %s is deleted its key is retried for ever, and a new one of that name starts with its back-off; ignore NotFound", r.Subject)})
	}
	for _, spent := range r.SpentBackOffs {
		finding := report.Finding{Form: wrappedNil, At: spent.At, Cause: spent.Cause, Controller: r.Controller, Trace: spent.Trace, Message: fmt.Sprintf(
			"a nil error is wrapped into one that is not, so success counts as a failure and the back-off of %s keeps growing; wrap it only if it is not nil", r.Subject)}
		if spent.Awaited != "" {
			means := "an error"
			if spent.IsBareRequeue {
				means = "a Requeue with no delay"
			}
			finding.Form, finding.Message = waiting, fmt.Sprintf(
				"the wait for %s is returned as %s and no watch ends it, so the back-off of %s doubles with each look, up to 1000 s; %s instead",
				spent.Awaited, means, r.Subject, r.RetryAdvice())
		}
		c.ReportIf(spent.IsSpent, finding)
	}
}

func checkCap(c *rule.Context, r *query.Reconcile) {
	budget := r.Budget
	// Tries that are spread over longer than a period are no quick ones.
	if budget == nil || budget.Lasts > digest.MaxPeriod {
		return
	}
	form, cause := failure, "if "+budget.Call+" keeps failing"
	if budget.Call == "" {
		form, cause = progress, "in which progress or waiting is reported as an error"
	}
	c.ReportIf(budget.IsSpentForGood, report.Finding{Form: form, At: budget.At, Controller: r.Controller, Trace: budget.Trace, Message: fmt.Sprintf(
		"%s drops the key after %s %s, and no resync brings it back in time, so %s waits for an unrelated event; add the key again with AddAfter",
		cmp.Or(budget.Queue, "the queue"), tries(budget), cause, r.Subject)})
}

func tries(budget *query.Budget) string {
	switch {
	case budget.Tries == 0:
		return "a few tries"
	case budget.Lasts == 0:
		return fmt.Sprintf("%d tries", budget.Tries)
	case budget.Lasts < time.Second:
		return fmt.Sprintf("%d tries (%d ms)", budget.Tries, budget.Lasts.Milliseconds())
	}
	return fmt.Sprintf("%d tries (%.0f s)", budget.Tries, budget.Lasts.Seconds())
}
