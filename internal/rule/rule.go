// Package rule makes an analyzer of a question put to the controller model.
package rule

import (
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/report"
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
	// Optional rules are off unless the user enables them.
	Optional bool
	// Doc is Markdown: a title, a one-line summary, then the sections.
	Doc string
	// Check finds the rule's findings in one package.
	Check func(*Context) []report.Finding
	// CheckModule, if set, finds what only a view of the whole module shows.
	CheckModule func(facts []*model.Fact, strict bool) []report.Finding
}

// Context is what a rule may ask about one package.
type Context struct {
	*model.Package
	Pass   *analysis.Pass
	Strict bool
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
		Requires:   []*analysis.Analyzer{model.Analyzer},
		ResultType: reflect.TypeFor[*report.Emitted](),
	}
	strict := analyzer.Flags.Bool("strict", false, "also report the rule's strict form")
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		if !model.IsFirstParty(pass) {
			return new(report.Emitted), nil
		}
		pkg := pass.ResultOf[model.Analyzer].(*model.Package)
		return report.Emit(pass, r.Check(&Context{Package: pkg, Pass: pass, Strict: *strict})), nil
	}
	definitions[analyzer] = r
	return analyzer
}
