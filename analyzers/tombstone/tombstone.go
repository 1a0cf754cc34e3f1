// Package tombstone is not implemented.
package tombstone

import (
	_ "embed"

	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "tombstone", Severity: rule.Error, Doc: doc, Check: check})

func check(*rule.Context) []report.Finding { return nil }
