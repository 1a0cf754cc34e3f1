// Package finalizerequeue reports finalizers that can repeat a change to an external system.
package finalizerequeue

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "finalizerequeue", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

// cleanup is a deletion pass that has changed something outside the cluster and kept its finalizer.
type cleanup struct {
	mutation *paths.Event
	// requeue is the first return, or the enqueue, that asks for another pass.
	requeue *paths.Event
	// marker is an edit of the object after the mutation that a guard before it tests.
	marker *paths.Event
}

func check(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	if pass.Deleting == nil || pass.Run.Root.Actions&flow.MutatesOutside == 0 || !pass.HasFinalizer() {
		return nil
	}
	j := &judge{graph: pass.Deleting, work: pass.Work, verdicts: map[*flow.Effect]*protection{}}
	var findings []report.Finding
	for _, end := range paths.Trace(pass.Deleting, cleanup{}, j.step) {
		found, retry := end.State, pass.Retry(end.Return)
		if found.requeue == nil || end.Return.Error == paths.Yes && !end.Return.Requeues {
			continue
		}
		if found.requeue.Kind == paths.Acted {
			retry = found.requeue.Retry
		}
		protected := j.protectionOf(found.mutation.Effect)
		unguarded := len(protected.markers) == 0 && !protected.otherwise
		stale := found.marker != nil && retry == paths.Immediate && !protected.otherwise
		if at, ok := pass.Place(found.requeue.Site); ok && retry > paths.NoRetry && (unguarded || stale || c.Strict) {
			findings = append(findings, describe(found, protected, at, stale))
		}
	}
	return findings
}

func (j *judge) step(s cleanup, event *paths.Event, next func(cleanup)) {
	switch {
	case event.Releases(), event.IsFault(), event.IsGone(), event.Kind == paths.Unfollowed,
		event.Kind == paths.Failed && event.Effect.Op == framework.External:
		return
	case event.Does(framework.AddFinalizer) && event.Effect.Own && s.mutation != nil:
		// None can be added during deletion, so a list that may have grown is one that was filtered.
		return
	case s.mutation == nil:
		if event.Did(flow.MutatesOutside) && event.Hints()&ir.Idempotent == 0 {
			next(cleanup{mutation: event})
		}
	case event.Kind == paths.Returned && event.Error == paths.Yes && isInside(s.mutation.Site, event.Frame, model.ExternalCall(s.mutation.Effect)):
		// The client turned the reply into an error.
		return
	case event.Kind == paths.Returned && event.Frame == j.work && event.Error == paths.Yes && event.Carries && !event.Requeues:
		// A worker's retry of a failure is no requeue.
		return
	case s.requeue == nil && (event.Did(flow.Enqueues) || event.Kind == paths.Returned && asksAgain(event, s.mutation)):
		s.requeue = event
	case s.marker == nil && event.EditsOwn() && slices.ContainsFunc(j.protectionOf(s.mutation.Effect).markers, func(guard *paths.Event) bool {
		return guard.TestsOwn(event.Effect.Path)
	}):
		s.marker = event
	}
	next(s)
}

// isInside reports whether frame lies between a call and the effect that it leads to.
func isInside(effect flow.Site, frame *flow.Frame, call flow.Site) bool {
	_, onStack := effect.In(frame)
	return onStack && frame.Depth > call.Frame.Depth
}

func asksAgain(returned, mutation *paths.Event) bool {
	_, onStack := mutation.In(returned.Frame)
	return onStack && (returned.Retry > paths.NoRetry && (returned.Retry != paths.MaybeRetry || returned.Requeue == paths.No) || returned.Requeues)
}

func describe(found cleanup, protected *protection, at source.Position, stale bool) report.Finding {
	call := model.ExternalCall(found.mutation.Effect)
	why := "so the next pass makes the call again"
	switch {
	case stale:
		why = "and only a marker on the cached object guards the call, so a pass that sees the old object makes it again"
	case protected.otherwise || len(protected.markers) > 0:
		why = "so the next pass may make the call again"
	}
	finding := report.Finding{At: at, Message: fmt.Sprintf(
		"requeues with the finalizer kept after %s succeeded, %s; release the finalizer in the same pass, and make the call idempotent",
		model.CallName(call), why)}
	if stale {
		finding.Add(protected.markers[0], "this test reads the cached object")
	}
	finding.Add(call, "%s changes an external system", model.CallName(call))
	if stale {
		finding.Add(found.marker, "the marker is set only now, and the cache learns of it later")
	}
	return finding
}
