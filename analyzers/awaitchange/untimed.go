package awaitchange

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// untimedExits reports a delay that has run out, and if strict every successful exit with no timer.
func untimedExits(pass *model.Reconcile, graph *paths.Graph, strict bool) []report.Finding {
	if graph.Deleting && !pass.HasFinalizer() || !strict && !slices.ContainsFunc(graph.Events(), func(event *paths.Event) bool { return event.Spent }) {
		return nil
	}
	// The state is the return that the pass's result comes from.
	step := func(decided *paths.Event, event *paths.Event, next func(*paths.Event)) {
		switch {
		case event.MayRetry(), event.IsFault(), event.IsGone(), event.Releases(), graph.Deleting && lacksFinalizer(event):
			return
		case event.Kind == paths.Returned && (decided == nil || !forwards(event, decided)) && decides(pass, event):
			decided = event
		}
		next(decided)
	}
	var findings []report.Finding
	for _, end := range paths.Trace(graph, nil, step) {
		if end.State == nil || pass.Retry(end.Return) != paths.NoRetry || end.Return.Error != paths.No || !strict && (!end.Return.Spent || !pass.SetsDelay(end.State)) {
			continue
		}
		at, ok := pass.Place(end.State.Site)
		message := fmt.Sprintf("ends with no timer, so one lost event leaves %s as it is for good; %s", pass.Subject(), pass.RetryAdvice())
		if end.Return.Spent {
			message = fmt.Sprintf("RequeueAfter is zero or negative on this path, which means never, so %s waits for an unrelated event; do the work now, or keep the delay above zero", pass.Subject())
		}
		if ok {
			findings = append(findings, report.Finding{At: at, Message: message})
		}
	}
	return findings
}

func decides(pass *model.Reconcile, returned *paths.Event) bool {
	if pass.Framework != framework.ControllerRuntime {
		return returned.Frame == pass.Work
	}
	results := returned.Frame.Func.Results
	return len(results) > 0 && results[0].Is(ir.Result) && returned.Frame.Depth >= pass.Work.Depth
}

// forwards reports whether a return passes on the result of the callee that made an earlier one.
func forwards(outer, inner *paths.Event) bool {
	call, ok := inner.In(outer.Frame)
	if !ok || call == inner.Site || len(outer.Instr().Args) == 0 {
		return false
	}
	returned := outer.Instr().Args[0]
	return returned == outer.Frame.Func.ResultOf(call.Reg, 0) || returned != ir.NoReg && outer.Frame.Func.Instrs[returned].Op != ir.Zero
}

// lacksFinalizer reports whether a branch found the finalizer absent, which skips its removal.
func lacksFinalizer(event *paths.Event) bool {
	if !event.TestsOwn(framework.FinalizersField) {
		return false
	}
	other, fn := event.OtherSide(), event.Frame.Func
	for reg := range fn.Instrs {
		site := flow.Site{Frame: event.Frame, Reg: ir.Reg(reg)}
		if site.Actions() != 0 && other.Guards(site) {
			return true
		}
	}
	return false
}
