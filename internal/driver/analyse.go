package driver

import (
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/outcome"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/typecheck"
)

// analyse builds the model of a package and, if it was asked for, runs the rules on it.
func (r *run) analyse(u *unit, checked *typecheck.Checked) {
	p := &passes{run: r, unit: u, checked: checked, results: map[*analysis.Analyzer]any{}}
	modelled, err := resultOf[*model.Package](p, model.Analyzer)
	if err != nil {
		u.result.Problems = append(u.result.Problems, outcome.Problem{Package: u.Path, Message: err.Error()})
		return
	}
	if u.Root {
		r.lint(p)
	}
	// The rules can spend a budget too, so the model's problems are read after they ran.
	for _, problem := range modelled.Problems {
		message := problem.Message
		if problem.At.IsValid() {
			message = problem.At.String() + ": " + message
		}
		u.result.Problems = append(u.result.Problems, outcome.Problem{Package: u.Path, Message: message, Tolerated: !problem.Crashed})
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
		for _, finding := range emitted.Findings {
			u.result.Findings = append(u.result.Findings, newFinding(rule.Of(analyzer), u.Path, finding))
		}
	}
}

func newFinding(definition *rule.Rule, pkg string, finding report.Finding) outcome.Finding {
	converted := outcome.Finding{
		Rule: definition.Name, Severity: definition.Severity, Message: finding.Message, At: finding.At, Package: pkg,
	}
	for _, step := range finding.Trace {
		if step.At.IsValid() {
			converted.Trace = append(converted.Trace, step)
		}
	}
	return converted
}
