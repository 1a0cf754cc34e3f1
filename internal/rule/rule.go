// Package rule makes an analyzer of a question put to the controller model.
package rule

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

// Severity is how much harm a rule's findings do.
type Severity string

const (
	// Error is for stuck, lost or repeated work.
	Error Severity = "error"
	// Warning is for cost or delay.
	Warning Severity = "warning"
)

// Rule is the definition of one rule.
type Rule struct {
	Name     string
	Severity Severity
	// Forms lists the rule's forms, the most telling first.
	Forms []Form
	// Doc is Markdown: a title, a one-line summary, then the sections.
	Doc string
	// Check reports the rule's findings in one package.
	Check func(*Context)
	// CheckModule, if set, finds what only a view of the whole module shows.
	CheckModule func(module caches.View, strict bool) []report.Finding
}

// New makes the analyzer of a rule, with its default forms.
func New(r *Rule) *analysis.Analyzer { return r.Analyzer(Settings{On: r.defaultForms()}) }

// Analyzer makes an analyzer that has settings of its own.
func (r *Rule) Analyzer(settings Settings) *analysis.Analyzer {
	instance := &Instance{r, settings}
	analyzer := &analysis.Analyzer{
		Name:       r.Name,
		Doc:        r.Summary(),
		URL:        "https://github.com/reconcilelint/reconcilelint/blob/main/docs/rules/" + r.Name + ".md",
		Requires:   []*analysis.Analyzer{query.Analyzer, report.CrashLog, suppress.Analyzer},
		ResultType: reflect.TypeFor[*report.Emitted](),
		Run: func(pass *analysis.Pass) (any, error) {
			emitted := instance.run(pass)
			report.Crashes(pass, emitted.Problems)
			return emitted, nil
		},
	}
	instance.addFlags(&analyzer.Flags)
	return analyzer
}

// run reports the rule's findings in one package.
func (i *Instance) run(pass *analysis.Pass) *report.Emitted {
	if !model.IsFirstParty(pass) {
		return new(report.Emitted)
	}
	pkg := pass.ResultOf[query.Analyzer].(*query.Package)
	pkg.Lock()
	defer pkg.Unlock()
	context := &Context{Package: pkg, Pass: pass, Strict: i.Strict, rule: i.Rule}
	var problems model.Problems
	start := source.At(pass.Fset, pass.Files[0].Package)
	problems.Contain("the rule "+i.Name, start, func() { i.Check(context) })
	emitted := new(report.Emitted)
	problems.Contain("the report of "+i.Name, start, func() {
		policy := report.Policy{Target: i.Target(), LeaveNolint: i.LeaveNolint, IsOff: i.IsOff, UnsafeFixes: i.UnsafeFixes}
		emitted = report.Emit(pass, policy, context.findings, context.undecided)
	})
	emitted.Problems = slices.Concat(pkg.Problems(), problems)
	return emitted
}
