// Package retrybudget reports workers that give a key up for good after a few quick failures.
package retrybudget

import (
	_ "embed"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "retrybudget", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

// attempt is a turn of the worker that may end with the key dropped.
type attempt struct {
	// cause is a transient failure, or a return that reports progress or waiting as an error.
	cause *paths.Event
	// limit is the test of the count of tries.
	limit *paths.Event
	// benign says that the last thing done was a write that succeeded or a look at another's status.
	benign bool
}

func check(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	handlers := ownHandlers(pass)
	if pass.Framework != framework.ClientGo || len(handlers) == 0 ||
		slices.ContainsFunc(handlers, func(watch *wiring.Watch) bool { return watch.Admits(wiring.Resynced) != paths.No }) {
		return nil
	}
	var worst *attempt
	follow := func(a attempt, event *paths.Event, next func(attempt)) { step(pass, a, event, next) }
	for _, end := range paths.Trace(pass.NotDeleting, attempt{}, follow) {
		if found := end.State; found.cause != nil && found.limit != nil && pass.Retry(end.Return) == paths.NoRetry &&
			(worst == nil || precedes(pass, found.cause, worst.cause)) {
			worst = &found
		}
	}
	if worst == nil {
		return nil
	}
	site := worst.limit.Site
	if inSync, ok := worst.cause.In(pass.Work); ok && isShared(c, pass) {
		site = inSync
	}
	at, ok := pass.PlaceWired(site)
	if !ok {
		return nil
	}
	finding := report.Finding{At: at, Message: message(pass, worst)}
	if worst.cause.IsFault() {
		finding.Add(worst.cause, "%s can fail before any timer is set", model.Describe(worst.cause.Effect))
	} else {
		finding.Add(worst.cause, "this error reports no failure, yet it counts as a try")
	}
	finding.Add(worst.limit, "past this limit the worker drops the key")
	for _, watch := range handlers {
		finding.Add(watch, "no resync comes through this handler")
	}
	return []report.Finding{finding}
}

// ownHandlers lists the handlers of the queue's own kind. Others bring a key back only by luck.
func ownHandlers(pass *model.Reconcile) []*wiring.Watch {
	if len(pass.Gaps) > 0 {
		return nil
	}
	return pass.WatchesOn(pass.Primary)
}

func step(pass *model.Reconcile, a attempt, event *paths.Event, next func(attempt)) {
	switch {
	case event.Did(flow.Enqueues), event.Kind == paths.Unfollowed, event.IsGone(), event.Did(flow.CallsOutOfView) && a.cause != nil:
		return
	case event.TestsTries():
		a.limit = event
	case a.cause != nil:
		// A second error, of any origin, is not the failure that keeps coming back.
		if event.Kind == paths.Failed || event.Kind == paths.Returned && event.Error == paths.Yes && !event.Carries && a.cause.IsFault() && event.Frame == pass.Work {
			return
		}
	case event.IsFault():
		a = attempt{cause: event}
	case event.Kind == paths.Returned && event.Error == paths.Yes && !event.Carries && !event.Unexplained && a.benign:
		a = attempt{cause: event}
	case event.Kind == paths.Branched && !event.TestsError():
		a.benign = testsOthersStatus(event)
	case event.Kind == paths.Acted || event.Kind == paths.Failed:
		a.benign = event.Did(flow.Writes)
	}
	next(a)
}

func testsOthersStatus(event *paths.Event) bool {
	return slices.ContainsFunc(event.Condition().Origins(), func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && !holder.API.Own && flow.PartOf(origin.Path()) == flow.Status
	})
}

// precedes prefers a real failure, and then the first in the sync function.
func precedes(pass *model.Reconcile, a, b *paths.Event) bool {
	if a.IsFault() != b.IsFault() {
		return a.IsFault()
	}
	x, xInSync := a.In(pass.Work)
	y, yInSync := b.In(pass.Work)
	return xInSync && (!yInSync || x.Position().Compare(y.Position()) < 0)
}

func isShared(c *rule.ModelContext, pass *model.Reconcile) bool {
	worker := pass.Entry.Func
	return worker.Package != c.Path || slices.ContainsFunc(c.Reconciles, func(other *model.Reconcile) bool {
		return other != pass && other.Entry.Func == worker
	})
}
