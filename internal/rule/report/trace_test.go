package report

import (
	"go/token"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

func TestStepsInUnloadedFilesKeepTheirPlace(t *testing.T) {
	pass := &analysis.Pass{Fset: token.NewFileSet()}
	for _, at := range []source.Position{{File: "a.go", Line: 1, Column: 1}, {File: "a.go", Line: 900, Column: 75}} {
		steps := related(pass, []Step{{Message: "nowhere"}, {At: at, Message: "here"}})
		if len(steps) != 1 || source.At(pass.Fset, steps[0].Pos) != at {
			t.Errorf("a step at %s became %+v", at, steps)
		}
	}
}
