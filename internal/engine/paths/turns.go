package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// turn is one round of a loop over a list of steps whose order is known, or the time before the first.
type turn struct {
	loop *ir.Loop
	// callees holds the targets of each call that the loop makes of its member.
	callees map[ir.Reg][]*flow.Frame
	// next has several rounds where the list can be put together in several ways.
	next   []*turn
	member *flow.Value
	isLast bool
}

// turnPlace is an instruction in one round. Each has a crowd of its own, so that a long list gives up no more than a short one.
type turnPlace struct {
	turn *turn
	reg  ir.Reg
}

// stepLoopsIn returns the time before the first round of each such loop in a frame. Of nested ones it takes the first.
func (w *walker) stepLoopsIn(frame *flow.Frame) []*turn {
	own := w.walked(frame)
	if own.hasStepLoops {
		return own.stepLoops
	}
	own.hasStepLoops = true
	var calls []flow.StepCall
	for _, reg := range frame.Func.WithOp(ir.Invoke) {
		if call, ok := (flow.Site{Frame: frame, Reg: reg}).AsStepCall(); ok {
			calls = append(calls, call)
		}
	}
	for _, first := range calls {
		loop := frame.Func.LoopOf(first.Head)
		if slices.ContainsFunc(own.stepLoops, func(other *turn) bool { return other.loop.Has(loop.Head) || loop.Has(other.loop.Head) }) {
			continue
		}
		inLoop := slices.DeleteFunc(slices.Clone(calls), func(call flow.StepCall) bool { return call.Head != first.Head })
		if start := w.turnsOf(&loop, inLoop); start != nil {
			own.stepLoops = append(own.stepLoops, start)
		}
	}
	return own.stepLoops
}

// turnsOf returns nil unless the rounds, taken together, make every call that the loop was seen to make.
func (w *walker) turnsOf(loop *ir.Loop, calls []flow.StepCall) *turn {
	start, isCalled := &turn{loop: loop}, map[*flow.Frame]bool{}
	for _, members := range calls[0].Sequences() {
		at := start
		for _, member := range members {
			at = at.followedBy(member)
			for _, call := range calls {
				callees := w.world.CalleesFor(call, member)
				if len(callees) == 0 {
					return nil
				}
				at.callees[call.Reg] = callees
				for _, callee := range callees {
					isCalled[callee] = true
				}
			}
		}
		at.isLast = true
	}
	if slices.ContainsFunc(calls[0].Step().Callees, func(callee *flow.Frame) bool { return !isCalled[callee] }) {
		return nil
	}
	return start
}

func (t *turn) followedBy(member *flow.Value) *turn {
	if i := slices.IndexFunc(t.next, func(next *turn) bool { return next.member == member }); i >= 0 {
		return t.next[i]
	}
	t.next = append(t.next, &turn{loop: t.loop, member: member, callees: map[ir.Reg][]*flow.Frame{}})
	return t.next[len(t.next)-1]
}

// takeTurn moves a path at the test of such a loop on to the next step, or out after the last. It reports false at any other test.
func (b *builder) takeTurn(c *cursor) bool {
	i := slices.IndexFunc(b.stepLoops, func(start *turn) bool { return start.loop.Head == c.block })
	if i < 0 {
		return false
	}
	last := c.turn
	if last == nil {
		last = b.stepLoops[i]
	}
	goOn := func(next *turn, succ int32) {
		side := &cursor{state: b.fork(c.state), block: c.block, reg: c.reg}
		side.turn = next
		c.node.next = append(c.node.next, b.enter(side, succ))
	}
	succs := b.fn.Blocks[c.block].Succs
	for _, next := range last.next {
		goOn(next, succs[0])
	}
	if last.isLast {
		goOn(nil, succs[1])
	}
	return true
}

// crowdAt returns the crowd that a state joins.
func (b *builder) crowdAt(s *state, block int32, reg ir.Reg) *crowd {
	// A call in a side that leaves the loop, as for the step's name, is still of that round's member.
	if s.turn != nil && !s.turn.loop.Has(block) && !b.fn.Dominates(b.fn.Blocks[s.turn.loop.Head].Succs[0], block) {
		s.turn = nil
	}
	if s.turn == nil {
		return &b.crowds[reg]
	}
	place := turnPlace{s.turn, reg}
	if b.turnCrowds[place] == nil {
		if b.turnCrowds == nil {
			b.turnCrowds = map[turnPlace]*crowd{}
		}
		b.turnCrowds[place] = new(crowd)
	}
	return b.turnCrowds[place]
}

// calleesInTurn returns the targets that a call has in a path's round.
func (c *cursor) calleesInTurn(site flow.Site) []*flow.Frame {
	if c.turn != nil && c.turn.callees[site.Reg] != nil {
		return c.turn.callees[site.Reg]
	}
	return site.Step().Callees
}
