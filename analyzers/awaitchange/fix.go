package awaitchange

import (
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// withFix adds a delay to a return that only the wait takes. A wait for the clock gets none:
// its delay is the time left, which the author has to work out.
func withFix(c *rule.ModelContext, pass *model.Reconcile, stalled *stall, finding report.Finding) report.Finding {
	exit := stalled.place()
	fn, work := exit.Frame.Func, stalled.work
	isShared := work.Frame == exit.Frame && fn.Reach(fn.BlockOf(work.Reg), -1)[fn.BlockOf(exit.Reg)]
	if stalled.wait.subject != clock && exit.Position() == finding.At && !isShared && pass.ForwardsResult(exit.Frame) {
		finding.Fixes = setDelay(edit.At(c.Pass, finding.At))
	}
	return finding
}

func setDelay(e *edit.Editor) []analysis.SuggestedFix {
	if empty := e.EmptyResult(e.Return()); empty != nil && e.IsNil(e.Return().Results[1]) {
		e.SetDelay(empty, "Minute")
	}
	return e.Fix("Look again after a minute")
}
