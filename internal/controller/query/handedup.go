package query

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isPlainlyRetried reports whether each function from a call up to the root returns its error at once, to a
// framework that retries it. Most failures go that way, and need not be followed there.
func (f *tracker) isPlainlyRetried(call flow.Site) bool {
	if f.r.explains || f.releases || f.r.model.Framework != framework.ControllerRuntime {
		return false
	}
	for site := range call.Stack() {
		fn := site.Frame.Func
		if site.Instr().Op != ir.Invoke || site != call && !site.Step().Followed || !fn.HandsOnErrorOf(site.Reg) {
			return false
		}
	}
	return true
}
