package tombstones

import (
	"maps"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// value is what a register or a variable holds during one deletion. The zero value is unknown.
type value struct {
	class class
	// text spells a constant.
	text string
}

type class uint8

const (
	unknown class = iota
	// tombstone and object are the handler's argument, still in its interface.
	tombstone
	object
	// wrapper is the tombstone as a struct, and rewrapped that struct in an interface again.
	wrapper
	rewrapped
	// constant is any constant but a zero value.
	constant
	zero
	// failure is an error, or a pointer to a tombstone, that is not nil.
	failure
	// missing is the nil that a failed assertion yields.
	missing
	// absent is the nil in place of the object of a typed deletion.
	absent
)

func boolean(b bool) value {
	if b {
		return value{constant, "true"}
	}
	return value{class: zero}
}

func (v value) isArgument() bool {
	return v.class == tombstone || v.class == rewrapped || v.class == object
}
func (v value) isZero() bool     { return v.class == zero || v.class == missing || v.class == absent }
func (v value) isConstant() bool { return v.class == constant || v.class == zero }

// equals compares two values, and is unknown unless their classes settle it.
func (v value) equals(other value) (equal, known bool) {
	switch {
	case v.class == unknown || other.class == unknown:
		return false, false
	case v.isZero() || other.isZero():
		return v.isZero() == other.isZero(), true
	}
	return v == other, v.class == constant && other.class == constant
}

func member(values []value, i int) value {
	if i < len(values) {
		return values[i]
	}
	return value{}
}

// slot is one member of the tuple in a register.
type slot struct {
	reg    ir.Reg
	member int
}

// known holds the values that are not unknown.
type known[K comparable] map[K]value

func (k known[K]) set(key K, v value) {
	if v.class == unknown {
		delete(k, key)
	} else {
		k[key] = v
	}
}

func (k known[K]) meet(other known[K]) known[K] {
	met := maps.Clone(k)
	maps.DeleteFunc(met, func(key K, v value) bool { return other[key] != v })
	return met
}

type memory = known[*flow.Object]

// state is what is known at one point of one frame.
type state struct {
	registers known[slot]
	memory    memory
}

func (s state) clone() state { return state{maps.Clone(s.registers), maps.Clone(s.memory)} }

func (s state) Meet(other state) state {
	return state{s.registers.meet(other.registers), s.memory.meet(other.memory)}
}

func (s state) Equal(other state) bool {
	return maps.Equal(s.registers, other.registers) && maps.Equal(s.memory, other.memory)
}
