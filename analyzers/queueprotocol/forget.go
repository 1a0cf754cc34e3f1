package queueprotocol

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// missingForget finds a queue whose count of failures no success resets.
func (w *worker) missingForget() []report.Finding {
	var adds []flow.Site
	for _, effect := range w.Run.Effects {
		if w.isOn(effect, framework.QueueAddRateLimited) == paths.Yes && effect.Key != framework.None {
			adds = append(adds, effect.Site)
		}
	}
	adds = append(adds, w.elsewhere(framework.QueueAddRateLimited)...)
	if len(adds) == 0 || w.get.Frame.Func.Package != w.context.Path || w.countsNoFailures() || w.mayHide(framework.QueueForget) {
		return nil
	}
	step := func(forgot bool, event *paths.Event, next func(bool)) {
		isForget := w.may(event, framework.QueueForget)
		switch {
		case event.IsFault(), isForget && (event.IsBehind(findsNoKey) || event.IsBehind(findsError) || event.IsBehind(givesUp)):
		case w.may(event, framework.QueueAddRateLimited) && !forgot && isKey(event.Effect.Argument(event.Effect.Key)):
		default:
			next(forgot || isForget)
		}
	}
	ends := paths.Trace(w.NotDeleting, false, step)
	if len(ends) == 0 || slices.ContainsFunc(ends, func(end paths.End[bool]) bool { return end.State }) {
		return nil
	}
	finding, ok := w.place(w.get.Site, fmt.Sprintf(
		"keys are added to %s with AddRateLimited, but a success never calls Forget, so each key's delay only grows and the limiter keeps it for good; call Forget when the work succeeds", w.queueName()))
	if !ok {
		return nil
	}
	finding.Add(adds[0], "this counts a failure for the key")
	finding.Add(ends[0].Return, "a turn that succeeds ends without Forget")
	return []report.Finding{finding}
}

func (w *worker) countsNoFailures() bool {
	queue := w.Queue.Only()
	if queue == nil || queue.Made == nil {
		return false
	}
	limiter := queue.Made.Argument(0).Only()
	return limiter != nil && limiter.Type != nil && framework.CountsNoFailures(limiter.Type.Name)
}

// findsError matches the side on which an error is not nil.
func findsError(test flow.Site, taken bool) bool {
	_, failed := test.Frame.Func.ErrorTest(ir.Branch{Condition: test.Reg, Taken: taken})
	return failed
}

// givesUp matches the side on which the count of failures has passed a limit.
func givesUp(test flow.Site, taken bool) bool {
	instr := test.Instr()
	return instr.Op == ir.Binary && isCount(test.Operand(0)) && (instr.Name[0] == '>' && taken || instr.Name[0] == '<' && !taken)
}

func isCount(value *flow.Value) bool {
	return slices.ContainsFunc(value.Origins(), func(origin *flow.Object) bool { return origin.Source == flow.Tries })
}

// retrying is a turn on its way to both a Forget and an AddRateLimited of its key.
type retrying struct {
	failed      bool
	forget, add *paths.Event
}

// needlessForget finds a Forget that wipes the count of failures on every retry.
func (w *worker) needlessForget() []report.Finding {
	isOwn := func(event *paths.Event, op framework.Op) bool {
		return event.Kind == paths.Acted && w.isOn(event.Effect, op) == paths.Yes && isKey(event.Effect.Argument(event.Effect.Key))
	}
	step := func(r retrying, event *paths.Event, next func(retrying)) {
		switch {
		case event.Kind == paths.Unfollowed:
			return
		case event.IsFault():
			r.failed = r.failed || r.add == nil
		case r.forget == nil && isOwn(event, framework.QueueForget):
			r.forget = event
		case r.add == nil && isOwn(event, framework.QueueAddRateLimited):
			r.add = event
		}
		next(r)
	}
	// A failure that is retried with its count kept shows that the author resets it on purpose.
	var wiped []retrying
	kept := map[*paths.Event]bool{}
	for _, end := range paths.Trace(w.NotDeleting, retrying{}, step) {
		switch r := end.State; {
		case r.add == nil || !r.failed && !r.add.IsBehind(findsError):
		case r.forget == nil:
			kept[r.add] = true
		case r.forget.Frame.Depth >= r.add.Frame.Depth || isBefore(r.forget.Site, r.add.Site) || isOnFailure(r.add.Site, r.forget.Frame):
			wiped = append(wiped, r)
		}
	}
	var findings []report.Finding
	for _, r := range wiped {
		finding, ok := w.place(r.forget.Site, fmt.Sprintf(
			"Forget resets the key's back-off in the same turn as AddRateLimited, so %s retries a lasting failure at its shortest delay for ever; call Forget only when the work succeeds", w.queueName()))
		if ok && !kept[r.add] && !r.forget.IsBehind(givesUp) {
			finding.Add(r.add, "the failed key is added again here")
			findings = append(findings, finding)
		}
	}
	return findings
}

// isBefore reports whether a function makes one call and then, itself or in a callee, another.
func isBefore(first, second flow.Site) bool {
	call, ok := second.In(first.Frame)
	return ok && first.Reg < call.Reg
}

// isOnFailure reports whether frame makes the call that leads to site because it found an error.
func isOnFailure(site flow.Site, frame *flow.Frame) bool {
	call, ok := site.In(frame)
	return ok && call.IsBehind(findsError)
}
