// Package hotloop reports passes that wake themselves without pause.
package hotloop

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
	timestamp = "timestamp"
	flip      = "flip"
	delay     = "delay"
	finalizer = "finalizer"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "hotloop", Severity: rule.Warning, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: timestamp, Summary: "Every pass writes the current time, and a watch admits that update."},
		{Name: flip, Summary: "Every pass saves one value of a field and then another, and a watch admits those updates."},
		{Name: delay, Summary: "The delay of a requeue is less than a millisecond."},
		{Name: finalizer, Off: true, Summary: "A finalizer is taken off a live object in some state, and every pass puts it on."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	if stamp := r.Stamp; stamp != nil {
		c.ReportIf(stamp.WakesItself, report.Finding{Form: timestamp, At: stamp.At, Controller: r.Controller, Trace: stamp.Trace, Message: fmt.Sprintf(
			"writes the current time to the %s's %s on every such pass, and the watch on %s admits that update, so the controller can keep waking itself; set the time only when something else has changed, or filter the watch",
			stamp.Kind.Name(), stamp.Field, stamp.Kind.Plural())})
	}
	if field := r.Flip; field != nil {
		c.ReportIf(field.WakesItself, report.Finding{Form: flip, At: field.At, Controller: r.Controller, Trace: field.Trace, Message: fmt.Sprintf(
			"saves this value of the %s's %s and then another on every such pass, and the watch on %s admits both updates, so the controller keeps waking itself; save only the outcome, or filter the watch",
			field.Kind.Name(), field.Field, field.Kind.Plural())})
	}
	if seesaw := r.Seesaw; seesaw != nil {
		c.ReportIf(seesaw.WakesItself, report.Finding{Form: finalizer, At: seesaw.At, Controller: r.Controller, Trace: seesaw.Trace, Message: fmt.Sprintf(
			"puts the finalizer on again in the state in which the pass takes it off, and the watch on %s admits both updates, so the controller keeps waking itself; do not add it in that state",
			seesaw.Kind.Plural())})
	}
	for _, tiny := range r.TinyDelays {
		c.Report(report.Finding{Form: delay, At: tiny.At, Controller: r.Controller, Message: fmt.Sprintf(
			"this delay is %s, so %s is reconciled again without pause; multiply it by a unit such as time.Second", tiny.Delay, r.Subject)})
	}
}
