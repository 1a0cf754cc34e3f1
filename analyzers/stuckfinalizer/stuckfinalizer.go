// Package stuckfinalizer is not implemented.
package stuckfinalizer

import (
	_ "embed"

	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "stuckfinalizer", Severity: rule.Error, Doc: doc, Check: check})

func check(*rule.Context) []report.Finding { return nil }
