package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// builder builds one body.
type builder struct {
	*walker
	frame    *flow.Frame
	fn       *ir.Func
	live     *ir.Liveness
	relevant *relevance
	own      *walkedFrame
	input    memory
	built    *body
	// callerAsksReason says that the API reason of an error may matter after its return.
	callerAsksReason bool

	// crowds is indexed by instruction.
	crowds     []crowd
	turnCrowds map[turnPlace]*crowd
	stepLoops  []*turn
	// side and sideNode serve one side of one branch.
	side     cursor
	sideNode draft
	pending  []cursor
}

// cursor is a path on its way through a block.
type cursor struct {
	*state
	node  *draft
	block int32
	reg   ir.Reg
}

func (b *builder) build(args []*val) {
	b.crowds, b.pending = b.scratch.crowds.Make(len(b.fn.Instrs)+1), b.scratch.queue()
	b.stepLoops = b.stepLoopsIn(b.frame)
	start := b.fork(&state{memory: b.input})
	for i, arg := range args[:min(len(args), len(b.fn.Params))] {
		start.set(ir.Reg(i), arg)
	}
	entry := b.reach(start, 0, 0)
	c := new(cursor)
	for i := 0; i < len(b.pending) && !b.exhausted(); i++ {
		*c, b.pending[i] = b.pending[i], cursor{}
		b.advance(c)
	}
	b.scratch.queues = append(b.scratch.queues, b.pending)
	b.compact(b.built, entry)
}

// reach returns the draft for a state at an instruction, which it shares with equal states.
func (b *builder) reach(s *state, block int32, reg ir.Reg) *draft {
	s.regs = slices.DeleteFunc(s.regs, func(r binding) bool {
		return !b.live.From(r.reg, block, reg) || !b.relevant.decides[r.reg] && !r.value.tellsOfFailure()
	})
	s.memory = s.memory.keep(func(c cell) bool {
		made := c.root.Site
		return made.Frame != b.frame || b.escapes(made.Reg) || b.live.From(made.Reg, block, reg)
	})
	b.values += len(s.regs) + len(s.memory)
	here, sum := b.crowdAt(s, block, reg), s.sum(block)
	if n := here.find(sum); n != nil {
		return n
	}
	count := &here.states
	if *count >= b.limits.plain {
		count = b.thin(s, here)
		if sum = s.sum(block); here.find(sum) != nil {
			return here.find(sum)
		}
	}
	*count++
	n := b.draft()
	here.add(sum, n)
	b.pending = append(b.pending, cursor{s, n, block, reg})
	return n
}

// advance runs a path to the end of its block, or to where it forks.
func (b *builder) advance(c *cursor) {
	block := &b.fn.Blocks[c.block]
	for ; c.reg < block.End; c.reg++ {
		if b.isOnLine(b.fn, c.reg) {
			b.emit(c, Reached)
		}
		switch instr := &b.fn.Instrs[c.reg]; instr.Op {
		case ir.If:
			if !b.passOver(c) && !b.takeTurn(c) {
				b.branch(c, instr)
			}
			return
		case ir.Return:
			b.leave(c, b.operands(c, instr))
			return
		case ir.Panic:
			return
		case ir.Defer:
			if !slices.ContainsFunc(c.defers, func(d deferred) bool { return d.reg == c.reg }) && b.matters(c.reg) {
				c.defers = append(slices.Clip(c.defers), deferred{c.reg, b.operands(c, instr)})
			}
		case ir.RunDefers:
			if last := len(c.defers) - 1; last >= 0 {
				d := c.defers[last]
				c.defers = c.defers[:last]
				b.fanOut(c, b.call(c, d.reg, d.args), ir.NoReg, c.reg)
				return
			}
		case ir.Invoke, ir.Go:
			ways := b.call(c, c.reg, b.operands(c, instr))
			if len(ways) != 1 || ways[0].callee != nil || ways[0].ends {
				b.fanOut(c, ways, c.reg, c.reg+1)
				return
			}
			c.node.events = append(c.node.events, ways[0].events...)
			c.set(c.reg, ways[0].result)
		case ir.Param, ir.Phi, ir.Const, ir.Zero, ir.Global:
		default:
			c.set(c.reg, b.evaluate(c, instr))
		}
	}
	if len(block.Succs) == 1 {
		c.node.next = append(c.node.next, b.enter(c, block.Succs[0]))
	}
}

// enter moves a path along an edge.
func (b *builder) enter(c *cursor, succ int32) *draft {
	edge := slices.Index(b.fn.Blocks[succ].Preds, c.block)
	return b.arrive(c, succ, func(phi *ir.Instr) ir.Reg { return phi.Args[edge] })
}

// arrive assigns the phis of the block that a path comes to.
func (b *builder) arrive(c *cursor, succ int32, operandOf func(phi *ir.Instr) ir.Reg) *draft {
	block := &b.fn.Blocks[succ]
	phis := make([]binding, 0, 8)
	start := block.Start
	for ; start < block.End && b.fn.Instrs[start].Op == ir.Phi; start++ {
		phi := &b.fn.Instrs[start]
		phis = append(phis, binding{start, b.coarsen(b.value(c, operandOf(phi)), phi.Type)})
	}
	for _, phi := range phis {
		c.set(phi.reg, phi.value)
	}
	return b.reach(c.state, succ, start)
}

func (b *builder) emit(c *cursor, kind EventKind) {
	c.node.events = append(c.node.events, b.event(Event{Kind: kind, Site: flow.Site{Frame: b.frame, Reg: c.reg}}))
}

// emitUnfollowed records the use of a value that was given up.
func (b *builder) emitUnfollowed(c *cursor, value *val) {
	c.node.events = append(c.node.events, b.event(Event{Kind: Unfollowed, Site: flow.Site{Frame: b.frame, Reg: c.reg}, Crowded: value == b.blurred}))
}

// event interns an event of the builder's frame.
func (b *builder) event(e Event) *Event {
	if b.own.events == nil {
		b.own.events = b.eventLists.Make(len(b.fn.Instrs))
	}
	latest := &b.own.events[e.Reg]
	for known := *latest; known != nil; known = known.sibling {
		if known.Kind == e.Kind && known.Effect == e.Effect && known.Taken == e.Taken && known.Crowded == e.Crowded && known.Reason == e.Reason && known.Outcome == e.Outcome {
			return known
		}
	}
	interned := b.eventSlab.New()
	*interned = e
	interned.id, interned.sibling, *latest = b.eventCount, *latest, interned
	if b.eventCount++; e.Kind == Acted || e.Kind == Unfollowed {
		interned.rank, b.notable = int32(len(b.notable)), append(b.notable, interned)
	}
	return interned
}

// leave ends a path at one of the body's exits.
func (b *builder) leave(c *cursor, results []*val) {
	if len(results) > 0 && results[0] == b.zero && PicksResult(b.frame) {
		results[0] = b.lost
	}
	output := c.memory.keep(func(c cell) bool { return c.root.ID < b.frame.FirstObject })
	outcome := b.outcome(results, b.fn.Results)
	for _, changed := range output {
		outcome.Carries = outcome.Carries || changed.value.holdsFailure() && changed.value != b.input.get(changed.root)
	}
	// A function that is returned keeps the failures that it has captured.
	if slices.ContainsFunc(b.fn.Results, func(t *ir.Type) bool { return t.Shape == ir.Function }) &&
		slices.ContainsFunc(c.memory, func(c cell) bool { return c.root.Site.Frame == b.frame && c.value.holdsFailure() }) {
		b.emit(c, Kept)
	}
	site := flow.Site{Frame: b.frame, Reg: c.reg}
	if b.frame == b.root && slices.Contains(results, b.blurred) {
		b.emitUnfollowed(c, b.blurred)
	}
	c.node.events = append(c.node.events, b.event(Event{Kind: Returned, Site: site, Outcome: outcome}))

	for i, result := range results {
		results[i] = b.coarsen(result, b.fn.Results[i])
	}
	find := func() int {
		return slices.IndexFunc(b.built.exits, func(e *exit) bool { return slices.Equal(e.results, results) && slices.Equal(e.memory, output) })
	}
	if len(b.built.exits) >= b.limits.flags && find() < 0 {
		output = b.withoutRecords(output)
	}
	if len(b.built.exits) >= b.limits.errors && find() < 0 {
		results, output = slices.Repeat([]*val{b.blurred}, len(results)), slices.Clone(output)
		for i := range output {
			output[i].value = b.blurred
		}
	}
	if c.node.exit = find() + 1; c.node.exit == 0 {
		b.built.exits = append(b.built.exits, &exit{slices.Clone(results), output})
		c.node.exit = len(b.built.exits)
	}
}

// escapes reports whether the variable made at reg is used other than by plain loads and stores.
func (b *builder) escapes(reg ir.Reg) bool {
	if b.escaping[b.fn] == nil {
		escaping := make([]bool, len(b.fn.Instrs))
		for i := range b.fn.Instrs {
			instr := &b.fn.Instrs[i]
			for j, arg := range instr.Args {
				if j == 0 && (instr.Op == ir.Load || instr.Op == ir.Store || instr.Op == ir.Field) {
					continue
				}
				for ; arg != ir.NoReg; arg = b.fn.Instrs[arg].Args[0] {
					if escaping[arg] = true; b.fn.Instrs[arg].Op != ir.Field {
						break
					}
				}
			}
		}
		b.escaping[b.fn] = escaping
	}
	return b.escaping[b.fn][reg]
}
