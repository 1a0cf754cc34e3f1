// Package finalizerleak reports finalizers that fail to protect what was made outside the cluster.
package finalizerleak

import (
	_ "embed"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "finalizerleak", Severity: rule.Error, Forms: []rule.Form{{Name: "any", Off: true}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

func check(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	if pass.Run.Root.Actions&flow.MutatesOutside == 0 || !pass.HasFinalizer() {
		return nil
	}
	return append(checkRelease(c, pass), checkOrder(c, pass)...)
}
