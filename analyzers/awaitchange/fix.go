package awaitchange

import (
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

func setDelay(e *edit.Editor) []analysis.SuggestedFix {
	if empty := e.EmptyResult(e.Return()); empty != nil && e.IsNil(e.Return().Results[1]) {
		e.SetDelay(empty, "Minute")
	}
	return e.Fix("Look again after a minute")
}
