package paths

import (
	"encoding/binary"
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

func (m memory) keep(wanted func(cell) bool) memory {
	if !slices.ContainsFunc(m, func(c cell) bool { return !wanted(c) }) {
		return m
	}
	return slices.DeleteFunc(slices.Clone(m), func(c cell) bool { return !wanted(c) })
}

func (m memory) appendKey(key []byte) []byte {
	for _, c := range m {
		key = appendPair(key, uint32(c.root.ID), c.value.id)
	}
	return key
}

func (s *state) fork() *state {
	forked := *s
	forked.regs, forked.defers = slices.Clone(s.regs), slices.Clip(s.defers)
	return &forked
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

func (s *state) appendKey(key []byte) []byte {
	for _, b := range s.regs {
		key = appendPair(key, uint32(b.reg), b.value.id)
	}
	key = s.memory.appendKey(appendPair(key, separator, 0))
	for _, d := range s.defers {
		key = appendVals(appendPair(key, separator, uint32(d.reg)), d.args)
	}
	if s.started {
		key = append(key, 1)
	}
	return key
}

const separator = ^uint32(0)

func appendPair(key []byte, a, b uint32) []byte {
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(key, a), b)
}

func appendVals(key []byte, values []*val) []byte {
	for _, value := range values {
		key = binary.LittleEndian.AppendUint32(key, value.id)
	}
	return appendPair(key, separator, separator)
}

func (s *state) tellsOfFailure() bool {
	return slices.ContainsFunc(s.regs, func(r binding) bool { return r.value.tellsOfFailure() }) || s.memory.tellsOfFailure()
}

func (m memory) tellsOfFailure() bool {
	return slices.ContainsFunc(m, func(c cell) bool { return c.value.tellsOfFailure() })
}
