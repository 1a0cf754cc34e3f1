// Package droppedresult reports requests for another pass that a caller throws away.
package droppedresult

import (
	_ "embed"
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

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "droppedresult", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

func check(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	var findings []report.Finding
	delays := timerFeeds(pass.Run)
	for _, graph := range pass.Graphs() {
		for _, event := range graph.Events() {
			index := request(pass, event, delays)
			if index < 0 {
				continue
			}
			call := event.Frame.Caller
			if call.Instr().Call.Hints&(ir.Excused|ir.BestEffort) != 0 || c.IsDistant(call) {
				continue
			}
			how := fate(call, index, event.Outcome)
			if at, ok := pass.Place(call); ok && how != "" && !isStandingPeriod(graph, event, index, how) {
				if at != call.Position() {
					how += " in " + call.Frame.Func.Name
				}
				finding := report.Finding{At: at, Cause: call.Position(), Message: fmt.Sprintf(
					"%s can ask for a requeue with a nil error, but %s, so %s does not come back when it asked to; pass the request on",
					model.CallName(call), how, pass.Subject())}
				finding.Add(event, "it asks for a requeue here")
				finding.Add(call, "the request is lost here")
				findings = append(findings, withFix(c, pass, graph, event, finding))
			}
		}
	}
	return findings
}

// timerFeeds collects the functions whose duration ends up in a timer, and the project's own
// types for such durations.
func timerFeeds(run *flow.Run) map[string]bool {
	feeds := map[string]bool{}
	for _, timer := range run.Timers {
		for _, origin := range timer.Delay.Origins() {
			if origin.Source != flow.Delay {
				continue
			}
			feeds[origin.Site.Frame.Func.ID] = true
			if origin.Type.Name != framework.DurationType {
				feeds[origin.Type.Name] = true
			}
		}
	}
	return feeds
}

// request returns the index of the result by which a return asks for a requeue, or -1.
func request(pass *model.Reconcile, event *paths.Event, delays map[string]bool) int {
	call := event.Frame.Caller
	if event.Kind != paths.Returned || event.Error == paths.Yes || event.Retry == paths.NoRetry || !call.IsValid() ||
		call.Instr().Op != ir.Invoke || !call.Step().Followed {
		return -1
	}
	fn := event.Frame.Func
	return slices.IndexFunc(fn.Results, func(t *ir.Type) bool {
		if t.Is(ir.Duration) {
			// A function that only computes a duration asks for nothing.
			return (delays[fn.ID] || delays[t.Name]) && fn.ErrorResult() >= 0 && event.Frame.Actions&flow.Remote != 0
		}
		return t.Is(ir.Result) && (event.Retry != paths.MaybeRetry || pass.SetsDelay(event))
	})
}

// isStandingPeriod recognises code in which every step returns a period, success too. There only
// the last step's counts, unless a caller has no period of its own and throws one away unseen.
func isStandingPeriod(graph *paths.Graph, returned *paths.Event, index int, how string) bool {
	period := returned.Frame.Func.Results[index]
	if !period.Is(ir.Duration) || slices.ContainsFunc(graph.Events(), func(other *paths.Event) bool {
		return other.Kind == paths.Returned && other.Frame == returned.Frame && other.Error != paths.Yes && other.Retry == paths.NoRetry
	}) {
		return false
	}
	return how != discarded || slices.ContainsFunc(returned.Frame.Caller.Frame.Func.Results, func(t *ir.Type) bool { return t.Is(ir.Duration) })
}
