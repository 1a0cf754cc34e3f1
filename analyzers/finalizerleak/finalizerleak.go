// Package finalizerleak reports finalizers that fail to protect what the controller has made.
package finalizerleak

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
	external   = "external"
	cluster    = "cluster"
	firstRead  = "firstread"
	order      = "order"
	early      = "early"
	remade     = "remade"
	unfinished = "unfinished"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "finalizerleak", Severity: rule.Error, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: external, Formerly: "forgottenerror", Summary: "The finalizer goes although a cleanup outside the cluster failed or was skipped."},
		{Name: cluster, Formerly: "forgottenerror", Summary: "The finalizer goes although a cleanup of other objects failed or was skipped."},
		{Name: firstRead, Off: true, Summary: "The cleanup is skipped only if a cached read fails while it starts an informer."},
		{Name: order, Summary: "Something is made outside the cluster before the finalizer is stored."},
		{Name: early, Off: true, Summary: "The finalizer comes off before the cleanup, so that no retry of a failure finds the object."},
		{Name: unfinished, Off: true, Summary: "A cleanup asks for another pass, and the finalizer comes off in this one."},
		{Name: remade, Off: true, Summary: "After the cleanup and the release, the pass runs on and makes the external thing again."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	for _, failure := range r.Failures {
		if failure.Loses < query.ExternalCleanup || failure.Waiver != query.NoWaiver && !c.Strict {
			continue
		}
		form, leftover := external, "what it has outside the cluster stays behind"
		if failure.Loses == query.ClusterCleanup {
			form, leftover = cluster, "nothing is left to finish the cleanup"
		}
		if failure.IsFirstRead {
			form = firstRead
		}
		if failure.Waiver != query.NoWaiver {
			form = rule.StrictForm
		}
		what := "without the cleanup when " + failure.Call + " fails"
		if failure.IsCleanupItself {
			what = "although " + failure.Call + " failed"
		}
		c.ReportIf(failure.IsLost, report.Finding{Form: form, At: failure.At, Cause: failure.Cause, Via: failure.Via, Controller: r.Controller, Trace: failure.Trace, Message: fmt.Sprintf(
			"the finalizer is removed %s, so %s goes away and %s; keep the finalizer and return the error", what, r.Subject, leftover)})
	}
	if release := r.EarlyRelease; release != nil {
		c.Report(report.Finding{Form: early, At: release.At, Controller: r.Controller, Trace: release.Trace, Message: fmt.Sprintf(
			"the finalizer comes off before %s, so if that fails %s is gone before the retry; remove it once the cleanup has succeeded", release.Call, r.Subject)})
	}
	if cleanup := r.UnfinishedCleanup; cleanup != nil {
		c.Report(report.Finding{Form: unfinished, At: cleanup.At, Controller: r.Controller, Trace: cleanup.Trace, Message: fmt.Sprintf(
			"%s can ask for another pass, but the finalizer comes off in this one, so %s goes away before that cleanup is over; return its Result first", cleanup.Callee, r.Subject)})
	}
	if remake := r.Remake; remake != nil {
		c.Report(report.Finding{Form: remade, At: remake.At, Controller: r.Controller, Trace: remake.Trace, Message: fmt.Sprintf(
			"the pass goes on to %s after it has released the finalizer, so %s goes away and what that makes stays behind; return after the release", remake.Call, r.Subject)})
	}
	if change := r.UnprotectedChange; change != nil {
		c.Report(report.Finding{Form: order, At: change.At, Controller: r.Controller, Trace: change.Trace, Message: fmt.Sprintf(
			"%s changes an external system before the finalizer is stored, so deleting %s in between leaves that change behind; store the finalizer first",
			change.Call, r.Subject)})
	}
}
