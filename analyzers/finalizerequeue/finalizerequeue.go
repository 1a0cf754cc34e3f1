// Package finalizerequeue reports finalizers that can repeat a change to an external system.
package finalizerequeue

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
	unguarded = "unguarded"
	stale     = "stale"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "finalizerequeue", Severity: rule.Error, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: unguarded, Summary: "Nothing keeps the next pass from making the call again."},
		{Name: stale, Summary: "Only a marker on the cached object guards the call, and the next pass comes at once."},
	},
})

var wording = map[query.Guard]struct{ form, consequence string }{
	query.NoGuard:    {unguarded, "so the next pass makes the call again"},
	query.Marker:     {stale, "and only a marker on the cached object guards the call, so a pass that sees the old object makes it again"},
	query.OtherGuard: {rule.StrictForm, "so the next pass may make the call again"},
}

func check(c *rule.Context, r *query.Reconcile) {
	finding := func(cleanup *query.Cleanup, guard query.Guard) report.Finding {
		return report.Finding{Form: wording[guard].form, At: cleanup.At, Controller: r.Controller, Trace: cleanup.Trace, Message: fmt.Sprintf(
			"requeues with the finalizer kept after %s succeeded, %s; release the finalizer in the same pass, and make the call idempotent",
			cleanup.Call, wording[guard].consequence)}
	}
	for _, cleanup := range r.Cleanups {
		if repeated := c.Check(cleanup.IsRepeated); repeated.Truth == query.Yes || !c.Strict {
			c.ReportIf(repeated, finding(cleanup, cleanup.Guard))
		} else {
			c.Report(finding(cleanup, query.OtherGuard))
		}
	}
}
