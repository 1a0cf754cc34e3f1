package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// way is one way in which a call can go.
type way struct {
	events []*Event
	result *val
	// callee, if set, is walked first, and then says how the call goes on after each of its exits.
	callee *flow.Frame
	args   []*val
	then   func(results []*val) []way
	// ends marks a worker coming back for its next key.
	ends bool
}

// fanOut continues a path along each way, with the call's result in reg, at instruction next.
func (b *builder) fanOut(c *cursor, ways []way, reg, next ir.Reg) {
	c.node.next = slices.Grow(c.node.next, len(ways))
	for i, way := range ways {
		s := b.forkUnless(c.state, i == len(ways)-1)
		if !way.ends && way.callee == nil {
			b.link(c.node, way.events, b.resume(s, c.block, reg, way.result, next))
			continue
		}
		side := &cursor{state: s, node: b.draft(), block: c.block, reg: c.reg}
		c.node.next, side.node.events = append(c.node.next, side.node), append(side.node.events, way.events...)
		if way.ends {
			b.leave(side, nil)
		} else {
			b.descend(side, way, reg, next)
		}
	}
}

// resume returns the draft at instruction next, after a call has left its result in reg.
func (b *builder) resume(s *state, block int32, reg ir.Reg, result *val, next ir.Reg) *draft {
	if reg != ir.NoReg {
		s.set(reg, b.withoutIdleReason(reg, result))
	}
	return b.reach(s, block, next)
}

func (b *builder) descend(c *cursor, call way, reg, next ir.Reg) {
	touched := b.touches(call.callee)
	input := b.narrowMemory(c.memory.keep(func(c cell) bool { return slices.Contains(touched, c.root) }), call.callee)
	// A frame that is entered in too many ways gets only the variables that decide its ending.
	if entries := b.entries[call.callee]; entries >= b.limits.flags {
		for _, root := range touched {
			if !root.Type.Is(ir.Error) && !root.Type.Is(ir.Result) {
				input = input.set(root, b.blurred)
			}
		}
	}
	c.node.call = b.body(call.callee, b.narrowArgs(call.args, call.callee), input, call.then != nil || b.mayAskReason(reg))
	c.node.next = slices.Grow(c.node.next, len(c.node.call.exits))[:len(c.node.call.exits)]
	for i, exit := range c.node.call.exits {
		after := b.forkUnless(c.state, i == len(c.node.call.exits)-1)
		after.memory = after.memory.overlaid(exit.memory, b.restore)
		if call.then == nil {
			c.node.next[i] = b.resume(after, c.block, reg, b.tuple(exit.results), next)
			continue
		}
		c.node.next[i] = b.draft()
		b.fanOut(&cursor{after, c.node.next[i], c.block, c.reg}, call.then(exit.results), reg, next)
	}
}

// call lists the ways in which the call at reg can go.
func (b *builder) call(c *cursor, reg ir.Reg, args []*val) []way {
	site := flow.Site{Frame: b.frame, Reg: reg}
	step := site.Step()
	switch isHandedOver := step.Effect != nil && step.Effect.Op == framework.Spawn; {
	case (isHandedOver || site.Instr().Op == ir.Go) && !b.isAwaited(site):
		return b.spawn(c, site, args)
	case isHandedOver:
		return b.callBack(step, func([]*val) []way { return []way{{result: b.unknown}} })
	}
	if !step.Followed {
		if step.Effect == nil {
			return []way{{result: b.unknown}}
		}
		return b.library(c, step, args)
	}
	var hinted []*Event
	if step.Effect != nil {
		hinted = []*Event{b.acted(step.Effect)}
	}
	var ways []way
	skipped := false
	callees := c.calleesInTurn(site)
	if call := site.Instr().Call; call.Dispatch == ir.Dynamic && call.Interface.Is(ir.Record) && (len(callees) > 1 || args[0].inner != nil) {
		callees = slices.DeleteFunc(slices.Clone(callees), func(callee *flow.Frame) bool { return callee.Func.Receiver != args[0].text })
		if len(callees) == 0 {
			return []way{{events: []*Event{b.event(Event{Kind: Unfollowed, Site: site})}, result: b.lost}}
		}
		args = append([]*val{args[0].inner}, args[1:]...)
	}
	for _, callee := range callees {
		switch {
		case b.leadsToLine(callee):
			ways = append(ways, way{events: hinted, callee: callee, args: args})
		case len(callees) == 1 && b.onlyComputes(callee, args):
			for _, root := range b.touches(callee) {
				c.memory = c.memory.set(root, b.unknown)
			}
			ways = append(ways, way{events: hinted, result: b.unknown})
		case b.isWorthWalking(callee, args, b.relevant.needed[reg]):
			ways = append(ways, way{events: hinted, callee: callee, args: b.withoutPlain(args, callee)})
		case !skipped:
			ways, skipped = append(ways, way{events: hinted, result: b.unknown}), true
		}
	}
	return ways
}

// withoutPlain drops what a path knows of plain arguments, so that more calls share a body.
func (w *walker) withoutPlain(args []*val, callee *flow.Frame) []*val {
	args = slices.Clone(args)
	for i, t := range callee.Func.Params[:min(len(args), len(callee.Func.Params))] {
		if t.Class == ir.Plain && t.Shape == ir.Pointer && args[i] == w.nonzero && t.Name != framework.TimeType {
			args[i] = w.unknown
		}
	}
	return args
}

// matters reports whether a deferred call can have any bearing on the pass.
func (b *builder) matters(reg ir.Reg) bool {
	site := flow.Site{Frame: b.frame, Reg: reg}
	return site.Actions() != 0 || slices.ContainsFunc(site.Step().Callees, func(callee *flow.Frame) bool { return len(b.touches(callee)) > 0 || b.leadsToLine(callee) })
}

// maxCheckWeight is the weight of the largest function without effects that is walked for its error alone.
const maxCheckWeight = 150

func (w *walker) isWorthWalking(callee *flow.Frame, args []*val, isNeeded bool) bool {
	if callee.Actions&^flow.ReadsClock != 0 || len(w.touches(callee)) > 0 {
		return true
	}
	if slices.ContainsFunc(args, (*val).tellsOfFailure) {
		return true
	}
	known := slices.ContainsFunc(args, func(arg *val) bool { return arg != w.unknown && arg != w.nonzero })
	return isNeeded && slices.ContainsFunc(callee.Func.Results, func(t *ir.Type) bool {
		// That a long computation may fail is all there is to learn from its paths.
		if callee.Func.Weight > maxCheckWeight && callee.Actions == 0 && (t.Is(ir.Error) || t.Is(ir.Errors) || t.Is(ir.Bool) && !w.Update) {
			return false
		}
		return t.Class != ir.Plain && (t.Class != ir.Bool || known || w.Update || callee.Actions != 0 || callee.Func.Weight < 8 || makesKey(callee.Func))
	})
}

// makesKey reports whether a function calls a key function. That does not fail, so neither does a flag which tells of it.
func makesKey(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Instrs, func(instr ir.Instr) bool { return instr.Call != nil && instr.Call.Meaning.Role.MakesKey() })
}

// onlyComputes reports whether a callee is a long computation that sets nothing but plain variables, such as a counter.
func (w *walker) onlyComputes(callee *flow.Frame, args []*val) bool {
	return callee.Actions == 0 && callee.Func.Weight > maxCheckWeight && !callee.Func.Anonymous && !slices.ContainsFunc(args, (*val).tellsOfFailure) &&
		!slices.ContainsFunc(callee.Func.Results, isTelling) && !slices.ContainsFunc(w.touches(callee), func(root *flow.Object) bool { return isTelling(root.Type) })
}

// loseTouched gives up the variables of a callee that is not walked.
func (b *builder) loseTouched(c *cursor, callee *flow.Frame) {
	for _, root := range b.touches(callee) {
		c.memory = c.memory.set(root, b.lost)
	}
}

func (b *builder) acted(effect *flow.Effect) *Event {
	return b.event(Event{Kind: Acted, Site: effect.Site, Effect: effect})
}
