package driver

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

// gathering joins the results of the packages and adds what only the whole module shows.
type gathering struct {
	outcome.Run
	facts      []*model.Fact
	directives suppress.Directives
	files      *lintedFiles
}

func (r *run) gather() *outcome.Run {
	g := &gathering{Run: outcome.Run{Problems: r.loadProblems(), WholeModule: r.graph.WholeModule}, files: newLintedFiles(r)}
	for _, u := range r.units {
		g.add(u)
	}
	g.contain("the survey of controllers", func() { g.Controllers = model.Survey(g.facts) })
	if g.WholeModule {
		for _, analyzer := range r.Rules {
			g.contain(analyzer.Name, func() { g.checkModule(analyzer) })
		}
		g.reportDeadDirectives()
	}
	slices.SortFunc(g.Findings, outcome.Finding.Compare)
	g.Findings = slices.CompactFunc(g.Findings, func(a, b outcome.Finding) bool { return a.Compare(b) == 0 })
	g.files.identify(g.Findings)
	return &g.Run
}

func (g *gathering) add(u *unit) {
	g.Problems = append(g.Problems, u.result.Problems...)
	if !u.Root || !u.FirstParty {
		return
	}
	// Where a rule crashed, the absence of a finding or a manager proves nothing.
	if !u.result.Linted || slices.ContainsFunc(u.result.Problems, outcome.Problem.Fails) {
		g.WholeModule = false
	}
	if u.result.Linted {
		g.Linted = append(g.Linted, u.Path)
		g.Findings = append(g.Findings, u.result.Findings...)
		g.directives = append(g.directives, u.result.Directives...)
		g.files.add(u)
		if u.fact != nil {
			g.facts = append(g.facts, u.fact)
		}
	}
}

func (g *gathering) contain(what string, do func()) {
	defer func() {
		if cause := recover(); cause != nil {
			g.Problems = append(g.Problems, outcome.Problem{Message: fmt.Sprintf("internal error in %s: %v", what, cause)})
		}
	}()
	do()
}

func (g *gathering) checkModule(analyzer *analysis.Analyzer) {
	definition := rule.Of(analyzer)
	if definition.CheckModule == nil {
		return
	}
	strict := analyzer.Flags.Lookup("strict").Value.String() == "true"
	for _, finding := range definition.CheckModule(model.ModuleView(g.facts), strict) {
		file := g.files.open(finding.At.File)
		if file != nil && source.IsHandWritten(finding.At.File, file.syntax) && !g.directives.Suppress(definition.Name, finding.At) {
			g.Findings = append(g.Findings, newFinding(definition, file.unit.Path, finding))
		}
	}
}

func (g *gathering) reportDeadDirectives() {
	for _, directive := range g.directives {
		if u := g.files.unitOf[directive.At.File]; u != nil && directive.IsDead() {
			g.Findings = append(g.Findings, outcome.Finding{
				Rule: directive.Rule, Severity: rule.Warning, Message: directive.Complaint(), At: directive.At, Package: u.Path,
			})
		}
	}
}
