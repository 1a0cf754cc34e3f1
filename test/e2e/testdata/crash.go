package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// The model panics on BreaksModel and every rule on BreaksRules. One rule then reports Flagged.
func init() {
	build := model.Analyzer.Run
	model.Analyzer.Run = func(pass *analysis.Pass) (any, error) {
		built, err := build(pass)
		pkg := built.(*model.Package)
		for _, fn := range pkg.Unit.Funcs {
			if fn.Name == "BreaksModel" {
				pkg.Problems.Guard(fn, func() { panic("planted") })
			}
		}
		return built, err
	}
	for _, analyzer := range All() {
		rule.Of(analyzer).Check = func(c *rule.Context) (findings []report.Finding) {
			for _, fn := range c.Unit.Funcs {
				c.Guard(fn, func() {
					if fn.Name == "BreaksRules" {
						panic("planted")
					}
					if fn.Name == "Flagged" && analyzer.Name == "forgottenerror" {
						findings = append(findings, report.Finding{At: fn.At, Message: "a finding that survives"})
					}
				})
			}
			return findings
		}
	}
}
