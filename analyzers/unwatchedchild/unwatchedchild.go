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
	unwatched = "unwatched"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "unwatchedchild", Severity: rule.Warning, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: owner, Off: true, Summary: "The watch follows only controller references, and the children have none."},
		{Name: unwatched, Off: true, Summary: "Nothing watches a kind that the pass controls and looks after."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	for _, watch := range r.UnfollowedOwners {
		c.Report(report.Finding{Form: owner, At: watch.At, Controller: r.Controller, Trace: watch.Trace, Fixes: matchEveryOwner(c.Pass, watch), Message: fmt.Sprintf(
			"this watch follows only controller references, but %s is a plain owner of its %s, so their changes never wake it; make it their controller, or match every owner",
			r.Subject, watch.Kind.Plural())})
	}
	children := r.UnwatchedChildren
	for _, child := range children {
		// One helper may write children of several kinds.
		var kinds []string
		for _, other := range children {
			if other.At == child.At && other.Wakes.Truth == child.Wakes.Truth {
				kinds = append(kinds, other.Kind.Plural())
			}
		}
		c.ReportIf(child.Wakes.Not(), report.Finding{Form: unwatched, At: child.At, Controller: r.Controller, Trace: child.Trace, Message: fmt.Sprintf(
			"%s controls %s that nothing watches, and a finished pass sets no timer, so one that is changed or deleted stays so until an unrelated event; watch them by their owner",
			r.Subject, report.Enumerate(kinds))})
	}
}
