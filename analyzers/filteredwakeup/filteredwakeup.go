// Package filteredwakeup reports passes that count on an event which their own watches drop.
package filteredwakeup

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
	step     = "step"
	conflict = "conflict"
	child    = "child"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "filteredwakeup", Severity: rule.Error, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: step, Summary: "The pass saves one step and leaves the rest for the pass that its write should start."},
		{Name: conflict, Summary: "The pass ignores a conflict, and counts on the other writer's event."},
		{Name: child, Off: true, Summary: "The pass ignores a conflict on another object, and no watch reports the other writer's change."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	kind := r.Primary
	for _, handoff := range r.Handoffs {
		finding := report.Finding{Form: step, At: handoff.At, Controller: r.Controller, Trace: handoff.Trace}
		finding.Fixes, finding.Safety = fix(c.Pass, handoff)
		finding.Message = fmt.Sprintf(
			"stops after writing the %s's %s, but every watch on %s drops that update, so the rest of the work never starts; carry on after the write, or requeue",
			kind.Name(), handoff.Part, kind.Plural())
		if handoff.Child != "" {
			finding.Form, finding.Message = child, fmt.Sprintf(
				"ignores a conflict on the %s, but no watch reports every change to %s, so the write may never be made again; requeue or return the error",
				handoff.Child.Name(), handoff.Child.Plural())
		} else if handoff.MetConflict {
			finding.Form, finding.Message = conflict, fmt.Sprintf(
				"ignores a conflict on the %s, but every watch on %s drops changes to %s, so the write may never be made again; requeue or return the error",
				kind.Name(), kind.Plural(), handoff.Part)
		}
		c.ReportIf(handoff.Wakes.Not(), finding)
	}
}
