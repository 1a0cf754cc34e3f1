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

// isAwaited reports whether the pass waits for a goroutine. Its work is then a part of the pass.
func (w *walker) isAwaited(start flow.Site) bool {
	callees := start.Step().Callees
	return len(callees) == 1 && (isInAwaitedGroup(start, callees[0]) || answersOnChannel(w.root, callees[0]))
}

// answersOnChannel reports whether a goroutine, however it ends, has sent once on a channel that the pass made for it.
// One that may stay silent can tell of a failure by that.
func answersOnChannel(root, goroutine *flow.Frame) bool {
	fn := goroutine.Func
	isAnswer := func(send ir.Reg) bool {
		channel := goroutine.Value(fn.Instrs[send].Args[0]).Only()
		isOfPass := channel != nil && channel.ID >= root.FirstObject && channel.ID < goroutine.FirstObject
		isSentOnce := fn.Instrs[send].Index == 0 && !fn.Blocks[fn.BlockOf(send)].InLoop
		return isOfPass && channel.Site.IsValid() && channel.Site.Instr().Op == ir.Alloc && isSentOnce
	}
	isSilent := func(exit ir.Reg) bool {
		return !slices.ContainsFunc(fn.WithOp(ir.Send), func(send ir.Reg) bool { return isAnswer(send) && fn.Dominates(fn.BlockOf(send), fn.BlockOf(exit)) })
	}
	exits := fn.WithOp(ir.Return)
	return len(exits) > 0 && !slices.ContainsFunc(exits, isSilent)
}

func isInAwaitedGroup(start flow.Site, goroutine *flow.Frame) bool {
	fn := start.Frame.Func
	leaves := func(instr ir.Instr) bool {
		return instr.Call != nil && instr.Call.Meaning.Detail == framework.LeavesGroup
	}
	if !leaves(*start.Instr()) && !slices.ContainsFunc(goroutine.Func.Instrs, leaves) {
		return false
	}
	later := fn.Reach(fn.BlockOf(start.Reg), -1)
	return slices.ContainsFunc(fn.WithOp(ir.Invoke), func(reg ir.Reg) bool {
		return fn.Instrs[reg].Call.Meaning.Detail == framework.AwaitsGroup && later[fn.BlockOf(reg)]
	})
}
