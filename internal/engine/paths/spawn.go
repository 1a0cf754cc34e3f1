package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// spawn stands for work that runs apart from the pass. It may still bring the key back.
func (b *builder) spawn(c *cursor, site flow.Site, args []*val) []way {
	spawned := way{result: b.unknown}
	if site.Actions()&(flow.Enqueues|flow.CallsOutOfView) != 0 {
		effect := &flow.Effect{Site: site, Meaning: framework.Meaning{Op: framework.Spawn}, Action: flow.Enqueues}
		spawned.events = []*Event{b.event(Event{Kind: Acted, Site: site, Effect: effect, Outcome: Outcome{Retry: MaybeRetry}})}
	}
	if slices.ContainsFunc(args, (*val).holdsFailure) {
		spawned.events = append(spawned.events, b.event(Event{Kind: Kept, Site: site}))
	}
	for _, callee := range site.Step().Callees {
		b.loseTouched(c, callee)
	}
	return []way{spawned}
}

// isAwaited reports whether the function that starts a goroutine goes on to wait for it. Its work is then a part of the pass.
func isAwaited(start flow.Site) bool {
	fn, callees := start.Frame.Func, start.Step().Callees
	if len(callees) != 1 {
		return false
	}
	leaves := func(instr ir.Instr) bool {
		return instr.Call != nil && instr.Call.Meaning.Detail == framework.LeavesGroup
	}
	if !leaves(*start.Instr()) && !slices.ContainsFunc(callees[0].Func.Instrs, leaves) {
		return false
	}
	later := fn.Reach(fn.BlockOf(start.Reg), -1)
	return slices.ContainsFunc(fn.WithOp(ir.Invoke), func(reg ir.Reg) bool {
		return fn.Instrs[reg].Call.Meaning.Detail == framework.AwaitsGroup && later[fn.BlockOf(reg)]
	})
}
