// Package stuckfinalizer reports finalizers that keep an object under deletion for ever.
package stuckfinalizer

import (
	_ "embed"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "stuckfinalizer", Severity: rule.Error, Forms: []rule.Form{{Name: "any", Off: true}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

func check(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	if !pass.HasFinalizer() {
		return nil
	}
	return slices.Concat(checkNotFound(c, pass), checkUnsaved(pass), checkNeverRemoved(c, pass))
}
