// Package resultwitherror reports delays that an error returned beside them defeats.
package resultwitherror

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
	terminal = "terminal"
	backOff  = "backoff"
	queue    = "queue"
	shared   = "shared"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "resultwitherror", Severity: rule.Warning, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: terminal, Summary: "A Result with a delay is returned beside a terminal error, so nothing is retried."},
		{Name: backOff, Summary: "A Result with a delay is returned beside an error, so back-off takes its place."},
		{Name: queue, Summary: "A delayed add is followed by an error, whose rate-limited add comes first."},
		{Name: shared, Off: true, Summary: "The Result beside the error is a default that was made for other returns too."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	for _, delay := range r.IgnoredDelays {
		finding := report.Finding{At: delay.At, Controller: r.Controller, Trace: delay.Trace}
		switch {
		case delay.Adder != "":
			finding.Form, finding.Message = queue, fmt.Sprintf(
				"returns an error after %s has set a delay, so the worker retries %s with back-off and the delay is not kept; return nil, or drop the delay", delay.Adder, r.Subject)
		case delay.IsTerminal:
			finding.Form, finding.Message = terminal, fmt.Sprintf(
				"the delay is ignored beside a terminal error, so %s is not retried at all; return either the delay or the error", r.Subject)
		default:
			finding.Form, finding.Message = backOff, fmt.Sprintf(
				"the delay is ignored beside a non-nil error, so %s is retried with back-off instead; return either the delay or the error", r.Subject)
			if delay.IsShared {
				finding.Form = shared
			}
			if delay.IsSpelledOut {
				finding.Fixes, finding.Safety = fix(c, delay)
			}
		}
		c.Report(finding)
	}
}
