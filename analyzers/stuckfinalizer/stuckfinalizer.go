// Package stuckfinalizer reports finalizers that keep an object under deletion for ever.
package stuckfinalizer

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
	notFound = "notfound"
	unsaved  = "unsaved"
	kept     = "kept"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "stuckfinalizer", Severity: rule.Error, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: notFound, Off: true, Summary: "A lasting NotFound ends every pass before the finalizer is removed."},
		{Name: unsaved, Off: true, Summary: "The finalizer is removed only in memory."},
		{Name: kept, Off: true, Summary: "Nothing removes the finalizer."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	for _, blocked := range r.BlockedDeletions {
		remedy := "go on to remove the finalizer on NotFound"
		if blocked.IsDelete {
			remedy = "treat NotFound as done"
		}
		finding := report.Finding{Form: notFound, At: blocked.At, Cause: blocked.Cause, Controller: r.Controller, Trace: blocked.Trace, Message: fmt.Sprintf(
			"once the %s is gone, NotFound from %s ends every pass before the finalizer is removed, so %s is never deleted; %s",
			blocked.Kind.Name(), blocked.Call, r.Subject, remedy)}
		if blocked.CanIgnore {
			finding.Fixes = ignoreNotFound(c.Pass, blocked.At)
		}
		c.Report(finding)
	}
	for _, removal := range r.UnsavedRemovals {
		message := "the finalizer is removed only in memory, so %s is never deleted; save it with Update or Patch"
		if removal.IsSentWithStatus {
			message = "the finalizer is removed in memory and the next write is of the status, which does not save that, " +
				"so %s is never deleted; remove it after that write, then Update or Patch"
		}
		c.Report(report.Finding{Form: unsaved, At: removal.At, Controller: r.Controller, Trace: removal.Trace, Message: fmt.Sprintf(message, r.Subject)})
	}
	for _, finalizer := range r.KeptFinalizers {
		c.Report(report.Finding{Form: kept, At: finalizer.At, Controller: r.Controller, Message: fmt.Sprintf(
			"the finalizer %q is added and nothing removes it, so %s is never deleted; remove it when the deletion timestamp is set", finalizer.Name, r.Subject)})
	}
}
