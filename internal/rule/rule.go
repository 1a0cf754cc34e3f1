// Package rule makes an analyzer of a question put to the controller model.
package rule

import (
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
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

var definitions = map[*analysis.Analyzer]*Rule{}

// Of returns the definition behind an analyzer that New made.
func Of(analyzer *analysis.Analyzer) *Rule { return definitions[analyzer] }

// Summary is the first paragraph after the doc's title.
func (r *Rule) Summary() string {
	_, body, _ := strings.Cut(strings.ReplaceAll(r.Doc, "\r\n", "\n"), "\n\n")
	summary, _, _ := strings.Cut(body, "\n\n")
	return strings.Join(strings.Fields(summary), " ")
}

// New makes the analyzer of a rule. Its flag "strict" turns on the rule's strict form.
func New(r *Rule) *analysis.Analyzer {
	analyzer := &analysis.Analyzer{
		Name:       r.Name,
		Doc:        r.Summary(),
		URL:        "https://github.com/reconcilelint/reconcilelint/blob/main/docs/rules/" + r.Name + ".md",
		Requires:   []*analysis.Analyzer{query.Analyzer, report.CrashLog},
		ResultType: reflect.TypeFor[*report.Emitted](),
	}
	strict := analyzer.Flags.Bool("strict", false, "also report the rule's strict form")
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		emitted := r.Run(pass, *strict)
		report.Crashes(pass, emitted.Problems)
		return emitted, nil
	}
	definitions[analyzer] = r
	return analyzer
}

// IsOptional reports whether all the rule's forms are off unless the user enables them.
func (r *Rule) IsOptional() bool {
	return !slices.ContainsFunc(r.Forms, func(form Form) bool { return !form.Off })
}

// Run reports the rule's findings in one package.
func (r *Rule) Run(pass *analysis.Pass, strict bool) *report.Emitted {
	if !model.IsFirstParty(pass) {
		return new(report.Emitted)
	}
	pkg := pass.ResultOf[query.Analyzer].(*query.Package)
	pkg.Lock()
	defer pkg.Unlock()
	context := &Context{Package: pkg, Pass: pass, Strict: strict, rule: r}
	var problems model.Problems
	start := source.At(pass.Fset, pass.Files[0].Package)
	problems.Contain("the rule "+r.Name, start, func() { r.Check(context) })
	emitted := new(report.Emitted)
	problems.Contain("the report of "+r.Name, start, func() { emitted = report.Emit(pass, context.findings) })
	emitted.Undecided, emitted.Problems = context.undecided, slices.Concat(pkg.Problems(), problems)
	return emitted
}
