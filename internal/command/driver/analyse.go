package driver

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/typecheck"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

// analyse builds the model of a package and, if it was asked for, runs the rules on it.
func (r *run) analyse(u *unit, checked *typecheck.Checked, files []typecheck.File) {
	options := query.Options{Store: answerStore{r}, IsStrict: r.isStrict()}
	if u.isAsked {
		options.Endings = r.Endings
	}
	if len(model.ListedHints()) > 0 {
		u.result.Functions = functionsNamedIn(checked.Info)
	}
	p := &passes{run: r, unit: u, checked: checked, files: files, sums: map[string]cache.Key{}, results: map[*analysis.Analyzer]any{query.OptionsKey: options}}
	answered, err := resultOf[*query.Package](p, query.Analyzer)
	comments, commentsErr := resultOf[*suppress.Comments](p, suppress.Analyzer)
	if err := cmp.Or(err, commentsErr); err != nil {
		u.result.Problems = append(u.result.Problems, outcome.Problem{Package: u.Path, Message: err.Error()})
		return
	}
	if u.Root && u.FirstParty {
		r.lint(p)
		u.result.Generated = r.generatedControllers(u, checked)
		u.result.Warnings = append(u.result.Warnings, r.misnamedDirectives(u, comments.InView)...)
	}
	u.result.Endings, u.result.GivenUp = answered.Endings(), answered.GivenUp()
	u.addProblems(answered.Problems())
}

func (u *unit) addProblems(problems model.Problems) {
	for _, problem := range problems {
		if problem.IsOfHint {
			if warning := (outcome.Warning{At: problem.At, Message: problem.Message}); !slices.Contains(u.result.Warnings, warning) {
				u.result.Warnings = append(u.result.Warnings, warning)
			}
			continue
		}
		message := problem.Message
		if problem.At.IsValid() {
			message = problem.At.String() + ": " + message
		}
		// Several rules can meet one problem in the code that they share.
		if !slices.ContainsFunc(u.result.Problems, func(known outcome.Problem) bool { return known.Message == message }) {
			u.result.Problems = append(u.result.Problems, outcome.Problem{Package: u.Path, Message: message, Tolerated: !problem.Crashed})
		}
	}
}

func (r *run) lint(p *passes) {
	u := p.unit
	u.result.Linted = true
	for _, analyzer := range r.Rules {
		emitted, err := resultOf[*report.Emitted](p, analyzer)
		if err != nil {
			u.result.Problems = append(u.result.Problems, outcome.Problem{Package: u.Path, Message: err.Error()})
			continue
		}
		definition := rule.Of(analyzer)
		for _, finding := range emitted.Findings {
			converted := newFinding(definition, u.Path, finding, outcome.Reported)
			if len(finding.Fixes) > 0 {
				converted.Fix = p.newFix(finding.Fixes[0], finding.Safety)
			}
			u.result.Findings = append(u.result.Findings, converted)
		}
		hide := func(findings []report.Finding, status outcome.Status) {
			for _, finding := range findings {
				u.result.Findings = append(u.result.Findings, newFinding(definition, u.Path, finding, status))
			}
		}
		hide(emitted.Off, outcome.Off)
		hide(emitted.Suppressed, outcome.Suppressed)
		hide(emitted.Undecided, outcome.Undecided)
		u.addProblems(emitted.Problems)
		u.result.Directives = append(u.result.Directives, emitted.Directives...)
	}
}

func newFinding(definition *rule.Rule, pkg string, finding report.Finding, status outcome.Status) outcome.Finding {
	converted := outcome.Finding{
		Rule: definition.Name, Form: finding.Form, Subject: finding.Subject, Status: status, Severity: definition.Severity,
		Message: finding.Message, At: finding.At, Premises: finding.Premises, Package: pkg,
	}
	for _, step := range finding.Trace {
		if step.At.IsValid() {
			converted.Trace = append(converted.Trace, step)
		}
	}
	return converted
}

// newFix returns nil unless all the edits lie in one file of the package.
func (p *passes) newFix(suggested analysis.SuggestedFix, safety query.Safety) *outcome.Fix {
	fset, u := p.run.checker.Fset, p.unit
	if len(suggested.TextEdits) == 0 {
		return nil
	}
	file := fset.File(suggested.TextEdits[0].Pos)
	if file == nil || p.content(file.Name()) == nil {
		return nil
	}
	sum := p.sumOf(file.Name())
	// cgo moves the offsets in the files that it rewrites, so there a fix would miss.
	if u.UsesCgo && sum != u.sums[file.Name()] {
		return nil
	}
	fix := &outcome.Fix{Message: suggested.Message, IsSafe: safety == query.Safe, File: file.Name(), FileSum: sum, ImportNames: map[string]string{}}
	for _, edit := range suggested.TextEdits {
		end := max(edit.Pos, edit.End)
		if fset.File(edit.Pos) != file || fset.File(end) != file {
			return nil
		}
		fix.Edits = append(fix.Edits, outcome.Edit{Start: file.Offset(edit.Pos), End: file.Offset(end), Text: string(edit.NewText)})
	}
	for path, imported := range u.Imports {
		fix.ImportNames[path] = imported.Name
	}
	return fix
}
