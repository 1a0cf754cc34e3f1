package report

import (
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

func related(pass *analysis.Pass, trace []Step) []analysis.RelatedInformation {
	var steps []analysis.RelatedInformation
	for _, step := range trace {
		if pos := locate(pass, step.At); pos.IsValid() {
			steps = append(steps, analysis.RelatedInformation{Pos: pos, Message: step.Message})
		}
	}
	return steps
}

// locate makes a stand-in for a file of another package. Most drivers read those from export
// data, which lacks some files, ends the rest at their last declaration and keeps no columns.
func locate(pass *analysis.Pass, at source.Position) token.Pos {
	if !at.IsValid() {
		return token.NoPos
	}
	for _, syntax := range pass.Files {
		if file := pass.Fset.File(syntax.FileStart); file != nil && file.Name() == at.File {
			return source.In(file, at)
		}
	}
	// Empty lines, then one that reaches the column.
	standIn := pass.Fset.AddFile(at.File, -1, at.Line+max(at.Column, 1))
	for offset := 1; offset < at.Line; offset++ {
		standIn.AddLine(offset)
	}
	return source.In(standIn, at)
}
