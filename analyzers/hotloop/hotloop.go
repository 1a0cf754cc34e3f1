// Package hotloop reports passes that wake themselves by writing the current time.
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
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "hotloop", Severity: rule.Warning, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: timestamp, Summary: "Every pass writes the current time, and a watch admits that update."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	if stamp := r.Stamp; stamp != nil {
		c.ReportIf(stamp.WakesItself, report.Finding{Form: timestamp, At: stamp.At, Controller: r.Controller, Trace: stamp.Trace, Message: fmt.Sprintf(
			"writes the current time to the %s's %s on every such pass, and the watch on %s admits that update, so the controller can keep waking itself; set the time only when something else has changed, or filter the watch",
			stamp.Kind.Name(), stamp.Field, stamp.Kind.Plural())})
	}
}
