// Package finalizerleak reports finalizers that fail to protect what was made outside the cluster.
package finalizerleak

import (
	_ "embed"

	"github.com/reconcilelint/reconcilelint/internal/flow"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "finalizerleak", Severity: rule.Error, Optional: true, Doc: doc, Check: rule.EachPass(check)})

func check(c *rule.Context, pass *model.Pass) []report.Finding {
	if pass.Run.Root.Deeds&flow.MutatesOutside == 0 || !pass.HasFinalizer() {
		return nil
	}
	return append(checkRelease(c, pass), checkOrder(c, pass)...)
}
