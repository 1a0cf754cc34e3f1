package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// relevance is the slice of one frame that bears on how the pass goes. Paths that differ outside it are merged.
type relevance struct {
	*walker
	frame   *flow.Frame
	control *ir.Control
	// decides marks the values that bear on it, and needed the calls whose paths do.
	decides, needed []bool
	// matters marks the forks that do. shown also has those that a query may want to see.
	matters, shown []bool
}

func (w *walker) relevanceOf(frame *flow.Frame) *relevance {
	if known := w.walked(frame).relevance; known != nil {
		return known
	}
	fn := frame.Func
	instrs, blocks := len(fn.Instrs), len(fn.Blocks)
	marks := make([]bool, 2*instrs+2*blocks)
	r := &relevance{
		walker: w, frame: frame, control: fn.Control(),
		decides: marks[:instrs], needed: marks[instrs : 2*instrs], matters: marks[2*instrs : 2*instrs+blocks], shown: marks[2*instrs+blocks:],
	}
	for i, block := range fn.Blocks {
		for reg := block.Start; reg < block.End; reg++ {
			if r.bearsOnPass(flow.Site{Frame: frame, Reg: reg}) {
				r.need(reg)
				r.keepBlock(int32(i))
			}
		}
		if len(block.Succs) != 2 {
			continue
		}
		// A predicate is all tests.
		if r.control.Forks[i].Join < 0 || w.Update {
			r.keepFork(int32(i))
		} else if !testsConfiguration(frame.Value(fn.Instrs[block.End-1].Args[0])) {
			r.show(int32(i))
		}
	}
	w.walked(frame).relevance = r
	return r
}

// bearsOnPass reports whether an instruction can matter by itself, whatever uses its value.
func (r *relevance) bearsOnPass(site flow.Site) bool {
	if r.isOnLine(r.frame.Func, site.Reg) {
		return true
	}
	switch instr := site.Instr(); instr.Op {
	case ir.Return, ir.Panic, ir.Send:
		return true
	case ir.MapStore, ir.MapDelete:
		return site.Step().Effect != nil || instr.Type.Is(ir.Bool)
	case ir.Store:
		return site.Step().Effect != nil || r.isFollowedStore(site)
	case ir.Invoke, ir.Defer, ir.Go:
		step := site.Step()
		if effect := step.Effect; effect != nil && (effect.Action != 0 || effect.Op == framework.Exit || effect.Op == framework.ErrorAs) {
			return true
		}
		return slices.ContainsFunc(step.Callees, func(callee *flow.Frame) bool {
			return callee.Actions&^flow.ReadsClock != 0 || len(r.touches(callee)) > 0 || r.leadsToLine(callee)
		})
	}
	return false
}

// isFollowedStore reports whether a store sets a variable of the walk, a status to be, or a flag that outlives the frame.
func (r *relevance) isFollowedStore(store flow.Site) bool {
	return slices.ContainsFunc(store.Operand(0).Objects(), func(location *flow.Object) bool {
		root := location.Root()
		return r.tracks(root) || slices.Contains(r.pendingStatuses, location.Parent) || store.Instr().Type.Is(ir.Bool) && root.Site.Frame != r.frame
	})
}

// testsConfiguration reports whether a condition looks at nothing but the names and specs of objects.
func testsConfiguration(condition *flow.Value) bool {
	return !slices.ContainsFunc(condition.Origins(), func(origin *flow.Object) bool {
		holder := origin.Holder()
		if holder == nil {
			return origin.Source != flow.Request && !origin.IsOverflow()
		}
		return holder.API.List || framework.IsBuiltIn(holder.API.Kind) || origin.Part()&^(flow.Spec|flow.Identity) != 0
	})
}

// need marks what an instruction works on. A plain value that is only handed to a call bears on nothing.
func (r *relevance) need(reg ir.Reg) {
	if r.needed[reg] {
		return
	}
	r.needed[reg] = true
	fn := r.frame.Func
	instr := &fn.Instrs[reg]
	if instr.Op == ir.Derive && !isShortestDelay(instr) || instr.Op == ir.Lookup || instr.Op == ir.Element || instr.Op == ir.Next {
		return
	}
	for _, wrapped := range fn.WrappedBy(reg) {
		r.decide(wrapped)
	}
	handsOn := instr.Call != nil || instr.Op == ir.MapStore || instr.Op == ir.Store && instr.Args[0] != ir.NoReg && fn.Instrs[instr.Args[0]].Op == ir.Field
	instr.Operands(func(operand ir.Reg) {
		if made := &fn.Instrs[operand]; !handsOn || isTelling(made.Type) || made.Op == ir.Field && instr.Call == nil {
			r.decide(operand)
		}
	})
}

// isTelling reports whether a value of the type can say how the pass ends.
func isTelling(t *ir.Type) bool {
	return t != nil && (t.Class != ir.Plain || t.Name == framework.TimeType)
}

func (r *relevance) decide(reg ir.Reg) {
	if r.decides[reg] {
		return
	}
	r.decides[reg] = true
	r.need(reg)
	fn := r.frame.Func
	phi := &fn.Instrs[reg]
	if phi.Op != ir.Phi || !isTelling(phi.Type) {
		return
	}
	block := fn.BlockOf(reg)
	for _, fork := range r.control.Joining[block] {
		if agreedOperand(phi, r.control.Forks[fork]) == ir.NoReg {
			r.keepFork(fork)
		}
	}
	for _, pred := range fn.Blocks[block].Preds {
		if pred >= block {
			r.keepBlock(pred)
		}
	}
}

// agreedOperand returns the value that a phi takes whichever way a fork goes, or NoReg.
func agreedOperand(phi *ir.Instr, fork ir.Fork) ir.Reg {
	if len(fork.Edges) == 0 || slices.ContainsFunc(fork.Edges, func(edge int) bool { return phi.Args[edge] != phi.Args[fork.Edges[0]] }) {
		return ir.NoReg
	}
	return phi.Args[fork.Edges[0]]
}

func (r *relevance) keepBlock(block int32) {
	for _, fork := range r.control.Deciders[block] {
		r.keepFork(fork)
	}
}

func (r *relevance) keepFork(fork int32) {
	if !r.matters[fork] {
		r.matters[fork] = true
		r.need(r.frame.Func.Blocks[fork].End - 1)
		r.keepBlock(fork)
	}
}

func (r *relevance) show(fork int32) {
	if !r.shown[fork] {
		r.shown[fork] = true
		for _, outer := range r.control.Deciders[fork] {
			r.show(outer)
		}
	}
}

// passOver takes a path from a fork that bears on nothing to where its sides meet. It reports false
// for any other fork, and for a path with a failure at hand, since what is done with that matters.
func (b *builder) passOver(c *cursor) bool {
	if b.relevant.matters[c.block] || b.relevant.shown[c.block] || c.tellsOfFailure() {
		return false
	}
	fork := b.relevant.control.Forks[c.block]
	if fork.First <= c.block {
		// The rounds of the loop would have changed what the first one set.
		c.regs = slices.DeleteFunc(c.regs, func(r binding) bool { return r.reg >= b.fn.Blocks[fork.First].Start && r.reg < c.reg })
	}
	c.node.next = append(c.node.next, b.arrive(c, fork.Join, func(phi *ir.Instr) ir.Reg { return agreedOperand(phi, fork) }))
	return true
}
