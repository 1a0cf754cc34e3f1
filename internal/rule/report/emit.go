package report

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

// Emitted is the result of a rule's analyzer.
type Emitted struct {
	// Findings lists what was reported.
	Findings []Finding
	// Undecided lists what would have been a finding, had its answer not been unknown.
	Undecided []Finding
	// Directives lists the package's suppressions of the rule.
	Directives suppress.Directives
	// Problems lists the functions that the rule could not finish with.
	Problems model.Problems
}

// Emit reports, in a fixed order and once each, the findings that lie in the files of pass.
// It leaves out those in tests and generated files, and those that a comment suppresses.
func Emit(pass *analysis.Pass, findings []Finding) *Emitted {
	emitted := new(Emitted)
	files := map[string]*token.File{}
	for _, syntax := range pass.Files {
		if file := pass.Fset.File(syntax.FileStart); file != nil && source.IsHandWritten(file.Name(), syntax) {
			files[file.Name()] = file
			emitted.Directives = append(emitted.Directives, suppress.Find(pass.Fset, syntax, pass.Analyzer.Name)...)
		}
	}
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return emitted.Directives.Suppress(pass.Analyzer.Name, f.At) })
	for _, directive := range emitted.Directives {
		if directive.LacksReason {
			findings = append(findings, Finding{At: directive.At, Message: directive.Complaint()})
		}
	}
	slices.SortStableFunc(findings, compare)
	for _, finding := range slices.CompactFunc(findings, func(a, b Finding) bool { return compare(a, b) == 0 }) {
		file := files[finding.At.File]
		if file == nil || !source.In(file, finding.At).IsValid() {
			continue
		}
		pass.Report(analysis.Diagnostic{
			Pos: source.In(file, finding.At), Message: finding.Message, Related: related(pass, finding.Trace), SuggestedFixes: finding.Fixes,
		})
		emitted.Findings = append(emitted.Findings, finding)
	}
	return emitted
}

func compare(a, b Finding) int {
	return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Message, b.Message))
}
