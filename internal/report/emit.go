package report

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Emitted is the result of a rule's analyzer.
type Emitted struct {
	// Findings lists what was reported.
	Findings []Finding
}

// Emit reports, in a fixed order and once each, the findings that lie in the files of pass.
func Emit(pass *analysis.Pass, findings []Finding) *Emitted {
	emitted := new(Emitted)
	slices.SortStableFunc(findings, compare)
	findings = slices.CompactFunc(findings, func(a, b Finding) bool { return compare(a, b) == 0 })
	for _, finding := range findings {
		pos := inPackage(pass, finding.At)
		if !pos.IsValid() {
			continue
		}
		diagnostic := analysis.Diagnostic{Pos: pos, Message: finding.Message, SuggestedFixes: finding.Fixes}
		for _, step := range finding.Trace {
			if at := anywhere(pass, step.At); at.IsValid() {
				diagnostic.Related = append(diagnostic.Related, analysis.RelatedInformation{Pos: at, Message: step.Message})
			}
		}
		pass.Report(diagnostic)
		emitted.Findings = append(emitted.Findings, finding)
	}
	return emitted
}

func compare(a, b Finding) int {
	return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Message, b.Message))
}

func inPackage(pass *analysis.Pass, at source.Position) token.Pos {
	for _, syntax := range pass.Files {
		if file := pass.Fset.File(syntax.FileStart); file != nil && file.Name() == at.File {
			return source.In(file, at)
		}
	}
	return token.NoPos
}

func anywhere(pass *analysis.Pass, at source.Position) token.Pos {
	if pos := inPackage(pass, at); pos.IsValid() {
		return pos
	}
	return source.Locate(pass.Fset, at, func(*token.File) bool { return true })
}
