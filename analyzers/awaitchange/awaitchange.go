// Package awaitchange reports passes that stop to wait for something that no event will announce.
package awaitchange

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "awaitchange", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

func check(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	var findings []report.Finding
	if pass.Framework == framework.PolicyMachinery || pass.Framework.Polls() {
		return nil
	}
	for _, graph := range pass.Graphs() {
		if pass.Wakers() != nil || hasOnlyWatches(pass) {
			for _, stalled := range findStalls(pass, graph) {
				if at, ok := pass.PlaceWired(stalled.place()); ok {
					findings = append(findings, withFix(c, pass, stalled, describe(pass, stalled, at)))
				}
			}
		}
		findings = append(findings, untimedExits(pass, graph, c.Strict)...)
	}
	return findings
}

// hasOnlyWatches reports whether only objects wake the controller, even if their kinds are not all
// known. No watch announces a time or an external state.
func hasOnlyWatches(pass *model.Reconcile) bool {
	return len(pass.Watches) > 0 && !pass.Periodic && (len(pass.Gaps) == 0 || pass.Queue == nil) &&
		!slices.ContainsFunc(pass.Watches, func(watch *wiring.Watch) bool { return watch.Role == wiring.Other || watch.Kind == "" })
}

func describe(pass *model.Reconcile, stalled *stall, at source.Position) report.Finding {
	finding := report.Finding{At: at}
	what, why, remedy := "", "", pass.RetryAdvice()
	switch w := stalled.wait; w.subject {
	case clock:
		what, why = "until a time that has not come yet", "sets no timer for it"
		remedy += " with the time left"
	case external:
		what, why = "on the state that "+model.CallName(model.ExternalCall(w.read))+" reports", "no event announces a change outside the cluster"
	default:
		what = fmt.Sprintf(map[subject]string{field: "on the %s", missing: "while the %s is missing", present: "while the %s still exists"}[w.subject], w.kind.Name())
		if w.subject == field {
			what += "'s " + w.path
		}
		why, remedy = "nothing watches "+w.kind.Plural(), "add a watch or "+remedy
		if watches := pass.WatchesOn(w.kind); len(watches) > 0 {
			why, remedy = "every watch on "+w.kind.Plural()+" drops that change", "let the watch admit it or "+pass.RetryAdvice()
		}
	}
	finding.Message = fmt.Sprintf("waits %s, but %s, so %s stays as it is until an unrelated event; %s", what, why, pass.Subject(), remedy)
	if stalled.wait.read != nil {
		finding.Add(stalled.wait.read, "the awaited state is read here")
	}
	if stalled.event.IsBranch() {
		finding.Add(stalled.event, "this test decides to stop")
	}
	finding.Add(stalled.work, "this work is skipped")
	if stalled.wait.kind != "" {
		for _, watch := range pass.WatchesOn(stalled.wait.kind) {
			finding.Add(watch.Dropper(stalled.wait.change), "this drops the change")
		}
		if len(pass.WatchesOn(stalled.wait.kind)) == 0 {
			finding.Add(pass.Watches[0], "the controller's watches do not include %s", stalled.wait.kind.Name())
		}
	}
	return finding
}

// Waits returns the findings of the rule.
var Waits = rule.EachPass(check)
