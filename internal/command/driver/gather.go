package driver

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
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
	shipped    *shipped
}

func (r *run) gather() *outcome.Run {
	g := &gathering{Run: outcome.Run{Problems: r.loadProblems(), WholeModule: r.graph.WholeModule}, files: newLintedFiles(r)}
	g.shipped = newShipped(r.units)
	for _, u := range r.units {
		g.add(u)
	}
	g.contain("the survey of controllers", func() { g.Controllers = model.Survey(g.facts) })
	g.Binaries = model.Binaries(g.facts)
	if g.WholeModule {
		for _, analyzer := range r.Rules {
			g.contain(analyzer.Name, func() { g.checkModule(analyzer) })
		}
		g.reportDeadDirectives()
		g.Warnings = slices.Concat(g.Warnings, r.idleFollowPatterns(), r.idleHints())
	}
	g.contain("the check of premises", func() {
		view := g.viewOf(r.firstPartyFacts())
		for _, finding := range g.All() {
			review(finding, view.Check)
		}
		g.Endings = r.mergedEndings(view.Check)
	})
	for _, d := range g.directives {
		if d.Used {
			g.UsedDirectives = append(g.UsedDirectives, outcome.Directive{At: d.At, Name: d.Name})
		}
	}
	g.Refile()
	g.files.identify(g.All())
	return &g.Run
}

func (g *gathering) viewOf(facts []*model.Fact) caches.View {
	view := model.ModuleView(facts)
	view.Manifests = g.shipped
	return view
}

// firstPartyFacts includes those of the packages that are only imported.
func (r *run) firstPartyFacts() (facts []*model.Fact) {
	for _, u := range r.units {
		if u.fact != nil {
			facts = append(facts, u.fact)
		}
	}
	return facts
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
		if !slices.Contains(g.Modules, u.Module.Path) {
			g.Modules = append(g.Modules, u.Module.Path)
		}
		g.Findings = append(g.Findings, u.result.Findings...)
		g.Warnings = append(g.Warnings, u.result.Warnings...)
		g.Generated = append(g.Generated, u.result.Generated...)
		g.GivenUp = append(g.GivenUp, u.result.GivenUp...)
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
	instance := rule.InstanceOf(analyzer)
	if instance.CheckModule == nil {
		return
	}
	for _, finding := range instance.CheckModule(g.viewOf(g.facts), instance.Strict) {
		file := g.files.open(finding.At.File)
		if file == nil || !source.IsHandWritten(finding.At.File, file.Syntax) {
			continue
		}
		// A finding with no form would pass for a complaint about a directive.
		finding.Form = cmp.Or(finding.Form, instance.Forms[0].Name)
		status := outcome.Reported
		if g.directives.Suppress(instance.Name, finding.Form, finding.Places()) {
			status = outcome.Suppressed
		} else if instance.IsOff(finding.Form) {
			status = outcome.Off
		}
		g.Findings = append(g.Findings, newFinding(instance.Rule, file.unit.Path, finding, status))
	}
}

func (g *gathering) reportDeadDirectives() {
	for _, directive := range g.directives.Dead() {
		if u := g.files.unitOf[directive.At.File]; u != nil {
			g.Findings = append(g.Findings, outcome.Finding{
				Rule: directive.Rule, Subject: directive.Name, Severity: rule.Warning, Message: directive.Complaint(), At: directive.At, Package: u.Path,
			})
		}
	}
}
