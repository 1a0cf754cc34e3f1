// Package stuckfinalizer reports finalizers that keep an object under deletion for ever.
package stuckfinalizer

import (
	_ "embed"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "stuckfinalizer", Severity: rule.Error, Optional: true, Doc: doc, Check: rule.EachPass(check)})

func check(c *rule.Context, pass *model.Pass) []report.Finding {
	if !pass.HasFinalizer() {
		return nil
	}
	return slices.Concat(checkNotFound(c, pass), checkUnsaved(pass), checkNeverRemoved(c, pass))
}
