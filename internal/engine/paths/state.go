package paths

import (
	"math/bits"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// state is what one path knows at one point of one frame.
type state struct {
	regs   []binding
	memory memory
	defers []deferred
	// started says that a worker has taken its key.
	started bool
	// turn is the round, if the path is in a loop over known steps.
	turn *turn
}

type binding struct {
	reg   ir.Reg
	value *val
}

type deferred struct {
	reg  ir.Reg
	args []*val
}

// memory holds the variables that the walk follows, by ID. It is copied on write.
type memory []cell

type cell struct {
	root  *flow.Object
	value *val
}

func (m memory) find(root *flow.Object) (int, bool) {
	return slices.BinarySearchFunc(m, root.ID, func(c cell, id int32) int { return int(c.root.ID - id) })
}

func (m memory) get(root *flow.Object) *val {
	if i, ok := m.find(root); ok {
		return m[i].value
	}
	return nil
}

func (m memory) set(root *flow.Object, value *val) memory {
	i, ok := m.find(root)
	if !ok {
		return slices.Insert(slices.Clip(m), i, cell{root, value})
	}
	if m[i].value != value {
		m = slices.Clone(m)
		m[i].value = value
	}
	return m
}

// mapped gives each variable a new value, at the cost of one copy.
func (m memory) mapped(valueOf func(cell) *val) memory {
	isCopy := false
	for i, c := range m {
		if value := valueOf(c); value != c.value {
			if !isCopy {
				m, isCopy = slices.Clone(m), true
			}
			m[i].value = value
		}
	}
	return m
}

// overlaid sets all the variables of another memory, at the cost of one copy. valueOf is given nil for one that m lacks.
func (m memory) overlaid(other memory, valueOf func(before, after *val) *val) memory {
	if len(other) == 1 {
		return m.set(other[0].root, valueOf(m.get(other[0].root), other[0].value))
	}
	if len(other) == 0 {
		return m
	}
	merged := make(memory, 0, max(len(m), len(other)))
	for _, c := range other {
		i, isHeld := m.find(c.root)
		var before *val
		if merged, m = append(merged, m[:i]...), m[i:]; isHeld {
			before, m = m[0].value, m[1:]
		}
		merged = append(merged, cell{c.root, valueOf(before, c.value)})
	}
	return append(merged, m...)
}

func (m memory) keep(wanted func(cell) bool) memory {
	if !slices.ContainsFunc(m, func(c cell) bool { return !wanted(c) }) {
		return m
	}
	return slices.DeleteFunc(slices.Clone(m), func(c cell) bool { return !wanted(c) })
}

func (w *walker) fork(s *state) *state {
	forked := w.scratch.states.New()
	*forked = *s
	// Most paths bind another value at once.
	forked.regs, forked.defers = append(w.scratch.bindings.Room(len(s.regs)+2), s.regs...), slices.Clip(s.defers)
	return forked
}

// forkUnless spares the last of some ways a copy of its own.
func (w *walker) forkUnless(s *state, isLast bool) *state {
	if isLast {
		return s
	}
	return w.fork(s)
}

func (s *state) find(reg ir.Reg) (int, bool) {
	return slices.BinarySearchFunc(s.regs, reg, func(b binding, reg ir.Reg) int { return int(b.reg - reg) })
}

func (s *state) get(reg ir.Reg) *val {
	if i, ok := s.find(reg); ok {
		return s.regs[i].value
	}
	return nil
}

func (s *state) set(reg ir.Reg, value *val) {
	i, bound := s.find(reg)
	switch isUnknown := value.id == unknownID; {
	case bound && isUnknown:
		s.regs = slices.Delete(s.regs, i, i+1)
	case bound:
		s.regs[i].value = value
	case !isUnknown:
		s.regs = slices.Insert(s.regs, i, binding{reg, value})
	}
}

func (s *state) tellsOfFailure() bool {
	return slices.ContainsFunc(s.regs, func(r binding) bool { return r.value.tellsOfFailure() }) || s.memory.tellsOfFailure()
}

func (m memory) tellsOfFailure() bool {
	return slices.ContainsFunc(m, func(c cell) bool { return c.value.tellsOfFailure() })
}

// stateSum stands for a state. Two independent sums of 64 bits make a collision too unlikely to matter.
type stateSum [2]uint64

func (s stateSum) with(a, b uint32) stateSum {
	word := uint64(a)<<32 | uint64(b)
	for i, factor := range [...]uint64{0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f} {
		high, low := bits.Mul64(s[i]^word^factor>>7, factor)
		s[i] = high ^ low
	}
	return s
}

const separator = ^uint32(0)

func (s stateSum) withValues(values []*val) stateSum {
	for _, value := range values {
		s = s.with(0, value.id)
	}
	return s.with(separator, separator)
}

func (s stateSum) withMemory(m memory) stateSum {
	for _, c := range m {
		s = s.with(uint32(c.root.ID), c.value.id)
	}
	return s
}

func (s *state) sum(block int32) stateSum {
	sum := stateSum{}.with(separator, uint32(block))
	for _, b := range s.regs {
		sum = sum.with(uint32(b.reg), b.value.id)
	}
	sum = sum.with(separator, 0).withMemory(s.memory)
	for _, d := range s.defers {
		sum = sum.with(separator, uint32(d.reg)).withValues(d.args)
	}
	if s.started {
		sum = sum.with(separator, 1)
	}
	return sum
}
