package report

import (
	"go/token"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// CrashLog gives the rules of one package a common record, so that a panic in the code that
// they share is reported by one of them only.
var CrashLog = &analysis.Analyzer{
	Name:       "reconcilecrashes",
	Doc:        "remember which internal errors of reconcilelint have been reported",
	Run:        func(*analysis.Pass) (any, error) { return new(sync.Map), nil },
	ResultType: reflect.TypeFor[*sync.Map](),
}

// Crashes reports the panics among problems, for an analyzer that requires CrashLog.
// They are diagnostics because drivers hide an analyzer's error, or drop its findings with it.
func Crashes(pass *analysis.Pass, problems model.Problems) {
	reported := pass.ResultOf[CrashLog].(*sync.Map)
	for _, problem := range problems {
		if !problem.Crashed {
			continue
		}
		if _, isRepeat := reported.LoadOrStore(problem, true); !isRepeat {
			pass.Reportf(shownPlace(pass, problem.At), "%s; this is a bug in reconcilelint, and findings there may be missing", problem.Message)
		}
	}
}

// shownPlace falls back on a package clause, since drivers hide what lies in other packages or in generated files.
func shownPlace(pass *analysis.Pass, at source.Position) token.Pos {
	fallback := pass.Files[0].Package
	for _, syntax := range slices.Backward(pass.Files) {
		file := pass.Fset.File(syntax.FileStart)
		if file == nil || !source.IsHandWritten(file.Name(), syntax) {
			continue
		}
		if pos := source.In(file, at); file.Name() == at.File && pos.IsValid() {
			return pos
		}
		fallback = syntax.Package
	}
	return fallback
}
