package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// The model panics on BreaksModel and every rule on each reconcile function. One rule then reports Flagged.
func init() {
	build := model.Analyzer.Run
	model.Analyzer.Run = func(pass *analysis.Pass) (any, error) {
		built, err := build(pass)
		pkg := built.(*model.Code)
		for _, fn := range pkg.Unit.Funcs {
			if fn.Name == "BreaksModel" {
				pkg.Problems.Guard(fn, func() { panic("planted") })
			}
		}
		return built, err
	}
	for _, analyzer := range All() {
		definition := rule.Of(analyzer)
		definition.Check = func(c *rule.Context) {
			c.EachReconcile(func(*query.Reconcile) { panic("planted") })
			if flagged := c.Pass.Pkg.Scope().Lookup("Flagged"); flagged != nil && definition.Name == "forgottenerror" {
				c.Report(report.Finding{Form: definition.Forms[0].Name, At: source.At(c.Pass.Fset, flagged.Pos()), Message: "a finding that survives"})
			}
		}
	}
}
