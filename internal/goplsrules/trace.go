package goplsrules

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// withWholeTraces keeps the steps of a trace that lie in other packages. gopls reads those
// from export data, which lacks some files and ends the rest at their last declaration.
func withWholeTraces(rule *analysis.Analyzer) *analysis.Analyzer {
	whole := *rule
	whole.Run = func(pass *analysis.Pass) (any, error) {
		var diagnostics []analysis.Diagnostic
		inner := *pass
		inner.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
		result, err := rule.Run(&inner)
		if err != nil {
			return nil, err
		}
		findings := result.(*report.Emitted).Findings
		for _, d := range diagnostics {
			at := source.At(pass.Fset, d.Pos)
			i := slices.IndexFunc(findings, func(f report.Finding) bool { return f.At == at && f.Message == d.Message })
			if i >= 0 {
				d.Related = related(pass, findings[i].Trace)
			}
			pass.Report(d)
		}
		return result, nil
	}
	return &whole
}

func related(pass *analysis.Pass, trace []report.Step) []analysis.RelatedInformation {
	var steps []analysis.RelatedInformation
	for _, step := range trace {
		if pos := locate(pass, step.At); pos.IsValid() {
			steps = append(steps, analysis.RelatedInformation{Pos: pos, Message: step.Message})
		}
	}
	return steps
}

func locate(pass *analysis.Pass, at source.Position) token.Pos {
	if !at.IsValid() {
		return token.NoPos
	}
	for _, syntax := range pass.Files {
		if file := pass.Fset.File(syntax.FileStart); file != nil && file.Name() == at.File {
			return source.In(file, at)
		}
	}
	// A stand-in for the file: empty lines, then one that reaches the column.
	standIn := pass.Fset.AddFile(at.File, -1, at.Line+max(at.Column, 1))
	for offset := 1; offset < at.Line; offset++ {
		standIn.AddLine(offset)
	}
	return source.In(standIn, at)
}
