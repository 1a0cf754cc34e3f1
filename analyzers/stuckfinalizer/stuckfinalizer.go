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
	deleted  = "deleted"
	notFound = "notfound"
	unsaved  = "unsaved"
	kept     = "kept"
	gone     = "gone"
	gate     = "gate"
	readded  = "readded"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "stuckfinalizer", Severity: rule.Error, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: deleted, Summary: "A Delete of an object that is already gone ends every pass before the finalizer is removed."},
		{Name: notFound, Off: true, Summary: "A Get of an object that is gone ends every pass before the finalizer is removed."},
		{Name: unsaved, Off: true, Summary: "The finalizer is removed only in memory."},
		{Name: kept, Off: true, Summary: "Nothing removes the finalizer."},
		{Name: gone, Off: true, Summary: "An external cleanup fails for ever once what it deletes is gone."},
		{Name: gate, Off: true, Summary: "A test ahead of the deletion branch ends the pass."},
		{Name: readded, Off: true, Summary: "The finalizer is added to an object under deletion."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	for _, blocked := range r.BlockedDeletions {
		form, remedy := notFound, "go on to remove the finalizer on NotFound"
		if blocked.IsDelete {
			form, remedy = deleted, "treat NotFound as done"
		}
		finding := report.Finding{Form: form, At: blocked.At, Cause: blocked.Cause, Controller: r.Controller, Trace: blocked.Trace, Message: fmt.Sprintf(
			"once the %s is gone, NotFound from %s ends every pass before the finalizer is removed, so %s is never deleted; %s",
			blocked.Kind.Name(), blocked.Call, r.Subject, remedy)}
		if blocked.CanIgnore {
			finding.Fixes, finding.Safety = ignoreNotFound(c.Pass, blocked.At), c.SafetyOf(blocked.Ignoring)
		}
		c.Report(finding)
	}
	for _, rejected := range r.RejectedGones {
		c.Report(report.Finding{Form: gone, At: rejected.At, Controller: r.Controller, Trace: rejected.Trace, Message: fmt.Sprintf(
			"%s fails once what it deletes is gone, as it is if the pass runs again, and then %s is never deleted; treat that reply as done", rejected.Call, r.Subject)})
	}
	for _, shut := range r.DeletionGates {
		c.Report(report.Finding{Form: gate, At: shut.At, Controller: r.Controller, Trace: shut.Trace, Message: fmt.Sprintf(
			"this test comes before the deletion branch, so %s keeps its finalizer for as long as %s; handle deletion first", r.Subject, shut.While)})
	}
	for _, late := range r.LateFinalizers {
		c.Report(report.Finding{Form: readded, At: late.At, Controller: r.Controller, Trace: late.Trace, Message: fmt.Sprintf(
			"the finalizer is added under deletion too, which the API server refuses, so that write fails in every pass while another finalizer holds %s; "+
				"add it only while the deletion timestamp is unset", r.Subject)})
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
