package rule

import (
	"cmp"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// ModelContext is the context of a rule that does not use the queries yet.
type ModelContext struct {
	*model.Package
	Pass   *analysis.Pass
	Strict bool
}

// Guard runs work, and keeps a panic or a spent budget to the function that it is about.
func (c *ModelContext) Guard(fn *ir.Func, work func()) { c.Problems.Guard(fn, work) }

// OnModel makes a Check of a question to the model itself.
func OnModel(check func(*ModelContext) []report.Finding) func(*Context) {
	return func(c *Context) {
		for _, finding := range check(&ModelContext{c.Model(), c.Pass, c.Strict}) {
			finding.Form, finding.Subject = c.rule.Forms[0].Name, finding.Message
			c.Report(finding)
		}
	}
}

// EachPass asks about each pass, and keeps the first of the findings at one place.
func EachPass(check func(*ModelContext, *model.Reconcile) []report.Finding) func(*ModelContext) []report.Finding {
	return func(c *ModelContext) []report.Finding {
		var all []report.Finding
		placed := map[source.Position]bool{}
		for _, pass := range c.Reconciles {
			c.Guard(pass.Work.Func, func() {
				for _, finding := range check(c, pass) {
					if cause := cmp.Or(finding.Cause, finding.At); !placed[finding.At] && !placed[cause] {
						placed[finding.At], placed[cause], all = true, true, append(all, finding)
					}
				}
			})
		}
		return all
	}
}
