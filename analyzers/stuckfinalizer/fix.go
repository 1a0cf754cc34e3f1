package stuckfinalizer

import (
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

// ignoreNotFound filters the error of a Delete. A clientset's user may not depend on the package that has the filter.
func ignoreNotFound(pass *analysis.Pass, deletion query.Position) []analysis.SuggestedFix {
	e := edit.At(pass, deletion)
	if call := e.Call(); call != nil {
		e.Prefix(call, e.Member(framework.IgnoreNotFoundPath, framework.IgnoreNotFoundPackage, framework.IgnoreNotFoundFunc)+"(")
		e.Suffix(call, ")")
	}
	return e.Fix("Ignore NotFound")
}
