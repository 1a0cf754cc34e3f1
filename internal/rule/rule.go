// Package rule makes an analyzer of a question put to the controller model.
package rule

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/ir"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/source"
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
	// CheckModule, if set, finds what only a view of the whole module shows. The facts lack their Units.
	CheckModule func(facts []*model.Fact, strict bool) []report.Finding
}

// Context is what a rule may ask about one package.
type Context struct {
	*model.Package
	Pass   *analysis.Pass
	Strict bool

	problems model.Problems
}

// Guard runs work, and keeps a panic or a spent budget to the function that it is about.
func (c *Context) Guard(fn *ir.Func, work func()) { c.problems.Guard(fn, work) }

// EachPass makes a Check of a question about one pass. Of the findings at one place,
// which passes that share code would repeat, it keeps the first.
func EachPass(check func(*Context, *model.Pass) []report.Finding) func(*Context) []report.Finding {
	return func(c *Context) []report.Finding {
		var all []report.Finding
		placed := map[source.Position]bool{}
		for _, pass := range c.Passes {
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
		Requires:   []*analysis.Analyzer{model.Analyzer, report.CrashLog},
		ResultType: reflect.TypeFor[*report.Emitted](),
	}
	strict := analyzer.Flags.Bool("strict", false, "also report the rule's strict form")
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		emitted := r.Run(pass, *strict)
		pkg := pass.ResultOf[model.Analyzer].(*model.Package)
		pkg.Lock()
		defer pkg.Unlock()
		report.Crashes(pass, slices.Concat(pkg.Problems, emitted.Problems))
		return emitted, nil
	}
	definitions[analyzer] = r
	return analyzer
}

// Run reports the rule's findings in one package.
func (r *Rule) Run(pass *analysis.Pass, strict bool) *report.Emitted {
	if !model.IsFirstParty(pass) {
		return new(report.Emitted)
	}
	pkg := pass.ResultOf[model.Analyzer].(*model.Package)
	pkg.Lock()
	defer pkg.Unlock()
	context := &Context{Package: pkg, Pass: pass, Strict: strict}
	var findings []report.Finding
	start := source.At(pass.Fset, pass.Files[0].Package)
	context.problems.Contain("the rule "+r.Name, start, func() { findings = r.Check(context) })
	emitted := new(report.Emitted)
	context.problems.Contain("the report of "+r.Name, start, func() { emitted = report.Emit(pass, findings) })
	emitted.Problems = context.problems
	return emitted
}
