package rule

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// Context is what a rule may ask about one package, and where it reports.
type Context struct {
	*query.Package
	Pass   *analysis.Pass
	Strict bool

	rule     *Rule
	findings []report.Finding
	// undecided holds the findings whose question had no certain answer.
	undecided []report.Finding
}

// EachReconcile makes a Check of a question about one reconcile function.
func EachReconcile(check func(*Context, *query.Reconcile)) func(*Context) {
	return func(c *Context) { c.EachReconcile(func(r *query.Reconcile) { check(c, r) }) }
}

// ReportIf reports a finding that answer proves, and ends its trace with the evidence.
// One whose answer is unknown is only counted.
func (c *Context) ReportIf(answer query.Answer, finding report.Finding) {
	answer, finding.Trace = c.Check(answer), slices.Clip(finding.Trace)
	finding.AddSteps(answer.Why...)
	switch answer.Truth {
	case query.Yes:
		finding.Premises = [][]digest.Premise{answer.Premises}
		c.Report(finding)
	case query.Unknown:
		if !c.IsUnused(finding.At) {
			c.undecided = append(c.undecided, finding)
		}
	}
}

// Report records a finding, unless it lies in dead code. One cause gives one finding: of those that
// share a place or a cause, the one whose form the rule lists first stands for all.
func (c *Context) Report(finding report.Finding) {
	if c.IsUnused(finding.At) {
		return
	}
	if finding.Premises == nil {
		finding.Premises = [][]digest.Premise{nil}
	}
	i := slices.IndexFunc(c.findings, func(earlier report.Finding) bool {
		return earlier.Subject == finding.Subject && (earlier.At == finding.At && !finding.IsMendedAtCause || cause(earlier) == cause(finding))
	})
	if i < 0 {
		c.findings = append(c.findings, finding)
		return
	}
	kept := c.findings[i]
	if c.rule.rank(finding.Form) < c.rule.rank(kept.Form) {
		kept, finding = finding, kept
	}
	kept.Absorb(finding)
	c.findings[i] = kept
}

func cause(finding report.Finding) query.Position { return cmp.Or(finding.Cause, finding.At) }
