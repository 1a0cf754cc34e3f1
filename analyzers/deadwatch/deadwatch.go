// Package deadwatch reports predicates that drop the events which their controller needs.
package deadwatch

import (
	_ "embed"
	"fmt"
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/analyzers/awaitchange"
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
var Analyzer = rule.New(&rule.Rule{Name: "deadwatch", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(check)})

func check(c *rule.ModelContext) []report.Finding {
	waits := sync.OnceValue(func() []report.Finding { return awaitchange.Waits(c) })
	checkPass := func(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
		if len(pass.Gaps) > 0 {
			return nil
		}
		return append(droppedCreates(c, pass), generationTests(c, pass, waits)...)
	}
	return append(rule.EachPass(checkPass)(c), selfComparisons(c)...)
}

// droppedCreates reports a controller that nothing starts for the objects that it finds at a restart.
func droppedCreates(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	watches := pass.WatchesOn(pass.Primary)
	// One that drops updates too is meant for deletions, and one that changes nothing only passes events on.
	if !pass.KnowsAllWakeups() || len(watches) == 0 || pass.Run.Root.Actions&flow.Changes == 0 ||
		pass.Admits(pass.Primary, wiring.Updated(flow.Spec|flow.Status|flow.Metadata)) == paths.No ||
		slices.ContainsFunc(pass.Watches, func(w *wiring.Watch) bool { return w.Admits(wiring.Created) != paths.No }) {
		return nil
	}
	for _, filter := range watches[0].Filters {
		if at, ok := c.Place(filter.Site); ok && watches[0].Passes(filter, wiring.Created) == paths.No {
			kinds := pass.Primary.Plural()
			finding := report.Finding{At: at.Position(), Message: fmt.Sprintf(
				"the predicate drops every create event of %s, which is also how those that exist arrive after a restart, so their pending work waits for an unrelated update; let create events through", kinds)}
			for _, run := range c.React(filter.Predicate, framework.CreateEvent, pass.Primary).Runs {
				finding.Trace = append(finding.Trace, report.Step{At: run.Root.Func.At, Message: "this always returns false"})
			}
			return []report.Finding{finding}
		}
	}
	return nil
}
