package report

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

// Emitted is the result of a rule's analyzer.
type Emitted struct {
	// Findings lists what was reported.
	Findings []Finding
	// Suppressed lists what a directive covers, and Off the rest of those whose form is off.
	Suppressed, Off []Finding
	// Undecided lists what would have been a finding, had its answer not been unknown.
	Undecided []Finding
	// Directives lists the package's suppressions of the rule, and those of its imports that it used.
	Directives suppress.Directives
	// Problems lists the functions that the rule could not finish with.
	Problems model.Problems
}

// Policy says which of a rule's findings are held back.
type Policy struct {
	Target      suppress.Target
	LeaveNolint bool
	IsOff       func(form string) bool
	// UnsafeFixes lets a diagnostic carry those too.
	UnsafeFixes bool
}

// Emit reports, in a fixed order and once each, the findings that lie in the files of pass.
// It drops those in tests and generated files, and sets aside those that are suppressed or off.
func Emit(pass *analysis.Pass, policy Policy, findings, undecided []Finding) *Emitted {
	emitted := new(Emitted)
	files := map[string]*token.File{}
	for _, syntax := range pass.Files {
		if file := pass.Fset.File(syntax.FileStart); file != nil && source.IsHandWritten(file.Name(), syntax) {
			files[file.Name()] = file
		}
	}
	emitted.Directives = policy.Target.Directives(pass.ResultOf[suppress.Analyzer].(*suppress.Comments).InView)
	if policy.LeaveNolint {
		emitted.Directives = slices.DeleteFunc(emitted.Directives, suppress.Directive.IsNolint)
	}
	for _, finding := range placed(files, findings) {
		if finding.Safety == query.Harmful {
			finding.Fixes = nil
		}
		switch {
		case emitted.Directives.Suppress(policy.Target.Rule, finding.Form, finding.Places()):
			emitted.Suppressed = append(emitted.Suppressed, finding)
		case policy.IsOff(finding.Form):
			emitted.Off = append(emitted.Off, finding)
		default:
			emitted.Findings = append(emitted.Findings, finding)
		}
	}
	emitted.Undecided = placed(files, undecided)
	for _, finding := range emitted.Undecided {
		// A directive is not called unused on the strength of an unknown.
		emitted.Directives.Suppress(policy.Target.Rule, finding.Form, finding.Places())
	}
	// Of an import's directives, only its own package may complain.
	emitted.Directives = slices.DeleteFunc(emitted.Directives, func(d suppress.Directive) bool { return files[d.At.File] == nil && !d.Used })
	for _, directive := range emitted.Directives {
		if directive.Flaw != "" {
			emitted.Findings = append(emitted.Findings, Finding{At: directive.At, Subject: directive.Name, Message: directive.Complaint()})
		}
	}
	emitted.Findings = placed(files, emitted.Findings)
	offer := &offer{pass: pass, withUnsafe: policy.UnsafeFixes}
	for _, finding := range emitted.Findings {
		pass.Report(analysis.Diagnostic{
			Pos: source.In(files[finding.At.File], finding.At), Category: finding.Form, URL: pass.Analyzer.URL,
			Message: finding.Message, Related: related(pass, finding.Trace), SuggestedFixes: offer.fixesOf(finding),
		})
	}
	return emitted
}

// placed sorts the findings that lie in files, and drops the repeats.
func placed(files map[string]*token.File, findings []Finding) []Finding {
	findings = slices.DeleteFunc(findings, func(f Finding) bool {
		return files[f.At.File] == nil || !source.In(files[f.At.File], f.At).IsValid()
	})
	slices.SortStableFunc(findings, compare)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return compare(a, b) == 0 })
}

func compare(a, b Finding) int {
	return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Message, b.Message))
}
