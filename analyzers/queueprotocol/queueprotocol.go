// Package queueprotocol is not implemented.
package queueprotocol

import (
	_ "embed"

	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "queueprotocol", Severity: rule.Error, Doc: doc, Check: check})

func check(*rule.Context) []report.Finding { return nil }
