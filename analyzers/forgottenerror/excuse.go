package forgottenerror

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func isExcused(lost loss, strict bool) bool {
	hints := lost.fault.Hints()
	if hints&ir.BestEffort != 0 || isProbe(lost) || isSecondary(lost) {
		return true
	}
	return !strict && (hints&ir.Excused != 0 || lost.named.Instr().Call.BlanksError())
}

// isProbe recognises a lookup that the pass can go on without.
func isProbe(lost loss) bool {
	isPlainGet := lost.fault.Effect.Op == framework.Get && lost.named == lost.fault.Site && !lost.fault.Effect.Own
	if frame := lost.call.Frame; frame.Actions&(flow.Changes|flow.Edits) == 0 && frame.Caller.IsValid() &&
		!slices.ContainsFunc(frame.Func.Results, func(t *ir.Type) bool { return t.Class != ir.Plain || t.IsReference() }) {
		// A helper that only reads, and returns no more than text, reports or diagnoses.
		return true
	}
	if call := lost.named.Instr().Call; lost.named.Actions()&flow.Changes == 0 && len(call.Results) == 2 && call.Blank == 1 && lost.check == nil {
		// Only whether it exists was asked.
		return true
	}
	// A bare Get whose error goes unspoken is taken for "not found", which is no choice.
	return lost.named.Actions()&flow.Changes == 0 && lost.check != nil && lost.check.Rejoins() && (!isPlainGet || lost.mention != nil)
}

// isSecondary recognises the recording of another error in the status, and an external
// resource being let go in a deferred call.
func isSecondary(lost loss) bool {
	if lost.fault.Effect.Op == framework.External {
		return lost.call.Instr().Op == ir.Defer || lost.named.Frame.Caller.IsValid() && lost.named.Frame.Caller.Instr().Op == ir.Defer
	}
	return lost.fault.Effect.Has(framework.StatusOnly) && lost.check != nil && lost.check.Rejoins() && lost.named.InFailureBranch()
}

// isPruning recognises side work that only deletes: it yields no value and the pass carries on.
// Noting the outcome in the object's own status does not make it more than that.
func isPruning(pass *model.Reconcile, lost loss) bool {
	carriesOn := lost.check == nil || lost.check.Rejoins()
	onlyDeletes := func(actions flow.Action) bool { return actions&flow.Changes == flow.Deletes }
	if returnsShadowed(lost) {
		return false
	}
	frame := lost.call.Frame
	return carriesOn && onlyDeletes(lost.named.Actions()) || len(frame.Func.Results) == 0 && frame.Caller.IsValid() && frame.Actions&flow.Deletes != 0 &&
		!lost.fault.Effect.Own && !slices.ContainsFunc(pass.Run.Effects, func(effect *flow.Effect) bool {
		_, inside := effect.In(frame)
		return inside && effect.Action&(flow.Writes|flow.MutatesOutside) != 0 && !effect.Has(framework.StatusOnly)
	})
}

// isBudgeted reports whether the error is dropped by code that counts tries, which is retrybudget's concern.
func isBudgeted(pass *model.Reconcile, lost loss) bool {
	return pass.Run.Root.Actions&flow.Enqueues != 0 && slices.ContainsFunc(pass.Run.Effects, func(effect *flow.Effect) bool {
		call, inside := effect.In(lost.call.Frame)
		return effect.Op == framework.QueueCount && inside && call == lost.call
	})
}
