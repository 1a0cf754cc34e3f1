package finalizerleak

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// cleanup follows one failure on the deletion path.
type cleanup struct {
	fault *paths.Event
	// call is the outermost call that has returned the error, and check the branch that found it there.
	call  flow.Site
	check *paths.Event
	// dropped says that the function of call has returned without the error.
	dropped bool
	// held says that the error's own branch asks for another pass.
	held    bool
	release *paths.Event
	saved   bool
}

func checkRelease(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	graph := pass.Deleting
	if graph == nil {
		// A worker for deletions need not look at the timestamp.
		graph = pass.NotDeleting
	}
	var leaks []cleanup
	// A failure that can also hold the finalizer is let through only behind a deadline, a flag or a count.
	holds, essential := map[*flow.Effect]bool{}, false
	for _, end := range paths.Trace(graph, cleanup{}, step) {
		s := end.State
		if pass.Framework == framework.Knative && pass.Entry.Deleting && end.Return.Error == paths.No {
			s.release, s.saved = end.Return, true
		}
		switch {
		case s.fault == nil:
		case s.saved:
			leaks = append(leaks, s)
		case s.release == nil && (s.held || end.Return.Transient || !s.dropped && s.call.Frame != pass.Run.Root):
			holds[s.fault.Effect] = true
			essential = essential || mutates(s.fault)
		}
	}
	// A cleanup that failed says more than one that was skipped at the same call.
	failed := slices.DeleteFunc(slices.Clone(leaks), func(s cleanup) bool { return !mutates(s.fault) })
	skipped := slices.DeleteFunc(leaks, func(s cleanup) bool { return mutates(s.fault) })
	var findings []report.Finding
	for _, leak := range slices.Concat(failed, skipped) {
		at, ok := pass.Place(leak.call)
		if !ok || holds[leak.fault.Effect] || isWaived(leak, c.Strict) || slices.ContainsFunc(findings, func(f report.Finding) bool { return f.At == at }) {
			continue
		}
		lost := leak.fault.Effect
		if !mutates(leak.fault) {
			lost = skippedBy(graph, lost)
		}
		// Beside a cleanup that does hold the finalizer, one that does not is taken to be optional.
		if lost == nil || essential && !holds[lost] {
			continue
		}
		named := leak.call
		if own, ok := c.Place(named); ok {
			named = own
		}
		finding := report.Finding{At: at}
		finding.Add(leak.fault, "%s can fail and then succeed", model.Describe(leak.fault.Effect))
		what := "although " + model.CallName(named) + " failed"
		if !mutates(leak.fault) {
			what = "without the cleanup when " + model.CallName(named) + " fails"
			finding.Add(model.ExternalCall(lost), "this cleanup is then skipped")
		}
		finding.Message = fmt.Sprintf("the finalizer is removed %s, so %s goes away and what it has outside the cluster stays behind; keep the finalizer and return the error",
			what, pass.Subject())
		finding.Add(leak.call, "its error comes out of this call")
		finding.Add(leak.release, "the finalizer is removed all the same")
		findings = append(findings, finding)
	}
	return findings
}

func mutates(event *paths.Event) bool { return event.Effect.Action&flow.MutatesOutside != 0 }

func step(s cleanup, event *paths.Event, next func(cleanup)) {
	switch {
	case event.Kind == paths.Unfollowed, event.IsGone():
		return
	case s.saved:
	case s.fault == nil:
		if event.Releases() || event.Kind == paths.Failed && event.Reason == framework.OtherReason {
			return
		}
		if event.IsFault() {
			if event.Effect.Action&(flow.MutatesOutside|flow.Reads|flow.ReadsOutside) == 0 || event.Effect.Own {
				return
			}
			s = cleanup{fault: event, call: event.Site}
		}
	case event.Kind == paths.Failed && (event.Reason != framework.NotFound || mutates(event)):
		return
	case s.release != nil:
		s.saved = event.Kind == paths.Acted && model.MaySaveFinalizers(event.Effect) && event.Effect.Own
	case event.Releases():
		s.release, s.saved = event, event.Effect.Detail == framework.RemovesFinalizer
	case event.Kind == paths.Classified && !s.dropped && !onlyDescribes(event.Frame), event.Kind == paths.Kept && !s.dropped && !onlyDescribes(event.Frame):
		return
	case event.Did(flow.MutatesOutside) && (event.Effect == s.fault.Effect || !mutates(s.fault) || s.inBranch(event)):
		// The cleanup took place after all, at a second try or in another way.
		return
	case event.Kind == paths.Returned && event.Frame == s.call.Frame && event.Error == paths.Maybe && !event.Carries && s.inBranch(event):
		// The error was converted out of view, and most likely is still one.
		return
	default:
		s = s.after(event)
	}
	next(s)
}

// onlyDescribes reports whether a frame just turns its arguments into text.
func onlyDescribes(frame *flow.Frame) bool {
	results := frame.Func.Results
	return frame.Actions == 0 && len(results) == 1 && results[0].Shape == ir.Scalar && results[0].Is(ir.Plain)
}

func (s cleanup) inBranch(event *paths.Event) bool {
	return !s.dropped && s.check != nil && s.check.Encloses(event.Site)
}

func (s cleanup) after(event *paths.Event) cleanup {
	switch {
	case s.dropped:
	case event.Kind == paths.Checked && event.Frame == s.call.Frame && s.check == nil:
		s.check = event
	case event.Did(flow.Enqueues) && s.inBranch(event):
		s.held = true
	case event.Kind == paths.Returned && event.Frame == s.call.Frame:
		asksAgain := s.inBranch(event) && (event.Error == paths.Yes || event.Retry != paths.NoRetry)
		if (event.Carries || asksAgain) && event.Frame.Caller.IsValid() {
			return cleanup{fault: s.fault, call: event.Frame.Caller, held: true}
		}
		s.dropped, s.held = true, s.held || asksAgain
	}
	return s
}

// isWaived reports whether the source says that the error does not matter.
func isWaived(leak cleanup, strict bool) bool {
	call := leak.call.Instr().Call
	return leak.fault.Hints()&ir.BestEffort != 0 || !strict && call.Hints&ir.Excused != 0 || call.BlanksError()
}

// skippedBy returns an external mutation that follows the success of a read and never its failure.
func skippedBy(graph *paths.Graph, read *flow.Effect) *flow.Effect {
	var succeeded []*flow.Effect
	despite := map[*flow.Effect]bool{}
	paths.Trace(graph, nil, func(outcome, event *paths.Event, next func(*paths.Event)) {
		switch {
		case event.Effect == read:
			outcome = event
		case event.IsFault(), event.Releases():
			return
		case outcome == nil || !event.Did(flow.MutatesOutside):
		case outcome.IsFault():
			despite[event.Effect] = true
		case outcome.Kind == paths.Acted:
			succeeded = append(succeeded, event.Effect)
		}
		next(outcome)
	})
	for _, mutation := range succeeded {
		if !despite[mutation] {
			return mutation
		}
	}
	return nil
}
