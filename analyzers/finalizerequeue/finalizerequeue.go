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
	underWay  = "underway"
	ownEvent  = "ownevent"
	released  = "released"
	lingering = "lingering"
	conflict  = "conflict"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "finalizerequeue", Severity: rule.Error, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: unguarded, Summary: "Nothing keeps the next pass from making the call again."},
		{Name: stale, Summary: "Only a marker on the cached object guards the call, and the next pass comes at once."},
		{Name: underWay, Off: true, Summary: "Only a look at whether all is over guards the call, which is made again while its change is under way."},
		{Name: ownEvent, Off: true, Summary: "A write of the object before the release starts a pass that can still see the finalizer."},
		{Name: released, Off: true, Summary: "A requeue at once after the release starts a pass that can still see the finalizer."},
		{Name: lingering, Off: true, Summary: "The cleanup does not ask whether its finalizer is still on, so it runs again while another one keeps the object."},
		{Name: conflict, Off: true, Summary: "A conflict on the finalizer's write repeats a call that nothing guards, and no error of which is put up with."},
	},
})

var wording = map[query.Guard]struct{ form, consequence string }{
	query.NoGuard:    {unguarded, "so the next pass makes the call again"},
	query.Marker:     {stale, "and only a marker on the cached object guards the call, so a pass that sees the old object makes it again"},
	query.Presence:   {underWay, "and the call is guarded only by whether the thing exists, so a pass that comes before the other system is done asks again"},
	query.OtherGuard: {rule.StrictForm, "so the next pass may make the call again"},
}

func describe(cleanup *query.Cleanup, guard query.Guard) (form, message string) {
	switch cleanup.Via {
	case query.Waiting:
		return unguarded, fmt.Sprintf(
			"waits for another object with the finalizer kept after %s succeeded, so the next pass makes the call again; wait first, and make the call idempotent", cleanup.Call)
	case query.Staging:
		return unguarded, fmt.Sprintf(
			"leaves the finalizer to a later pass after %s succeeded, so that pass makes the call again; release the finalizer in the same pass, and make the call idempotent", cleanup.Call)
	case query.LateRequeue:
		return released, fmt.Sprintf(
			"requeues at once after releasing the finalizer, so the next pass can still see it in the cache and call %s again; return an empty Result", cleanup.Call)
	case query.Lingering:
		return lingering, fmt.Sprintf(
			"calls %s whether or not its finalizer is still on, so it calls it again after the release while another finalizer keeps the object; test for the finalizer first", cleanup.Call)
	case query.Conflict:
		return conflict, fmt.Sprintf(
			`a conflict on the finalizer's write makes the retry call %s again, and any error of that keeps the finalizer on; accept "gone", or look before the call`, cleanup.Call)
	case query.OwnEvent:
		return ownEvent, fmt.Sprintf(
			"this write starts another pass, which can still see the finalizer in the cache and call %s again; make the call idempotent", cleanup.Call)
	}
	remedy := "release the finalizer in the same pass, and make the call idempotent"
	if guard == query.Presence {
		remedy = "skip the call while its state shows a deletion"
	}
	return wording[guard].form, fmt.Sprintf("requeues with the finalizer kept after %s succeeded, %s; %s", cleanup.Call, wording[guard].consequence, remedy)
}

func check(c *rule.Context, r *query.Reconcile) {
	finding := func(cleanup *query.Cleanup, guard query.Guard) report.Finding {
		form, message := describe(cleanup, guard)
		return report.Finding{Form: form, At: cleanup.At, Controller: r.Controller, Trace: cleanup.Trace, Message: message}
	}
	for _, cleanup := range r.Cleanups {
		repeated := c.Check(cleanup.IsRepeated)
		// The strict form covers the one that is off.
		if isPlain := repeated.Truth == query.Yes && cleanup.Guard != query.Presence; isPlain || !c.Strict || cleanup.Via != query.Requeue {
			c.ReportIf(repeated, finding(cleanup, cleanup.Guard))
		} else {
			c.Report(finding(cleanup, query.OtherGuard))
		}
	}
}
