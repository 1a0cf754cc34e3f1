package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// fallsBack reports whether a helper that only looks, and has no way to report an error, answers a failure with
// a value on which the pass can still make all its changes.
func (f *tracker) fallsBack(t trail) bool {
	helper := t.call.Frame
	mayReport := slices.ContainsFunc(helper.Func.Results, func(result *ir.Type) bool {
		return !result.Is(ir.Plain) && !result.Is(ir.Bool) && !result.Is(ir.Enum)
	})
	if mayReport || helper.Depth <= f.r.model.Work.Depth || helper.Actions&flow.Changes != 0 || t.fault.Effect.Own {
		return false
	}
	return f.skipped(t) == nil
}

// skipped keeps the answers of skippedBy.
func (f *tracker) skipped(t trail) *flow.Effect {
	return f.skips.get(witnessClass{call: t.named, action: t.fault.Effect.Action}, func() *flow.Effect { return f.skippedBy(t) })
}

// takesShortCut reports whether the branch of a failed lookup goes straight to the external change that its success leads up to.
func (f *tracker) takesShortCut(t trail, later *paths.Event) bool {
	if t.fault.Effect.Action != flow.ReadsOutside || !later.Did(flow.MutatesOutside) || !t.inBranch(later.Site) {
		return false
	}
	var last *flow.Effect
	for _, change := range f.r.model.Run.Effects {
		call, within := change.In(t.call.Frame)
		if within && change.Op == framework.External && change.Action&flow.MutatesOutside != 0 && call.Reg > t.call.Reg && !t.check.Encloses(call) {
			last = change
		}
	}
	return last != nil && model.CallName(model.ExternalCall(last)) == model.CallName(model.ExternalCall(later.Effect))
}
