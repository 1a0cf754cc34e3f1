package maporder

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// gate is what the tests on every path to a point have found. The zero gate is open.
type gate struct {
	// isShut says that no path comes here.
	isShut bool
	// isOnce says that the next pass will not come here: some object does not exist yet or leaves a state, or two sets differ.
	isOnce bool
	state  *state
	// differs is when a comparison last found a difference, and sees lists those that a change of order alone would satisfy.
	differs tick
	sees    []sighting
	// oneKey is the start of an unordered loop in which only the round for one key comes here.
	oneKey tick
}

// state is a field that was found to have, or not to have, a constant value.
type state struct {
	field   *place
	value   string
	isEqual bool
}

// noteTransition closes the gate to later passes if a store undoes the state that it tests for.
func (a *activation) noteTransition(address value, stored ir.Reg) {
	s := a.gate.state
	if s != nil && stored != ir.NoReg && a.isConstant(stored) && slices.Contains(address.places, s.field) && (a.fn.Instrs[stored].Name == s.value) != s.isEqual {
		a.gate.isOnce = true
		a.gates[a.fn.BlockOf(a.site.Reg)] = a.gate
	}
}

type sighting struct {
	source *source
	at     flow.Site
}

// admits reports whether that order may replace another behind the gate.
func (g gate) admits(m mark) bool {
	return !g.isShut && !g.isOnce && (!m.source.isCompared(g.differs) || g.opensFor(m))
}

// opensFor reports whether a change in that order alone gets past the comparisons.
func (g gate) opensFor(m mark) bool { return g.differs < m.tick || g.sighting(m).IsValid() }

func (g gate) sighting(m mark) flow.Site {
	for _, seen := range g.sees {
		if seen.source == m.source {
			return seen.at
		}
	}
	return flow.Site{}
}

func addSightings(all, more []sighting) []sighting {
	for _, seen := range more {
		if !slices.Contains(all, seen) {
			all = append(slices.Clip(all), seen)
		}
	}
	return all
}

// and is the gate behind both.
func (g gate) and(next gate) gate {
	return gate{
		isShut: g.isShut || next.isShut, isOnce: g.isOnce || next.isOnce, state: cmp.Or(next.state, g.state),
		differs: max(g.differs, next.differs), sees: addSightings(g.sees, next.sees), oneKey: max(g.oneKey, next.oneKey),
	}
}

// or is the gate behind either.
func (g gate) or(other gate) gate {
	switch {
	case g.isShut:
		return other
	case other.isShut:
		return g
	case g.isOnce && !other.isOnce:
		return other
	case other.isOnce && !g.isOnce:
		return g
	}
	if g.state != other.state {
		g.state = nil
	}
	g.differs, g.sees, g.oneKey = min(g.differs, other.differs), addSightings(g.sees, other.sees), min(g.oneKey, other.oneKey)
	return g
}

// test is what each value of a boolean shows. Nil shows nothing.
type test struct{ ifTrue, ifFalse gate }

var (
	alwaysTrue  = &test{ifFalse: gate{isShut: true}}
	alwaysFalse = &test{ifTrue: gate{isShut: true}}
	isMissing   = &test{ifTrue: gate{isOnce: true}}
)

func (t *test) side(taken bool) gate {
	switch {
	case t == nil:
		return gate{}
	case taken:
		return t.ifTrue
	}
	return t.ifFalse
}

func (t *test) not() *test {
	if t == nil {
		return nil
	}
	return &test{t.ifFalse, t.ifTrue}
}

func (t *test) join(other *test) *test {
	if t == other {
		return t
	}
	return &test{t.side(true).or(other.side(true)), t.side(false).or(other.side(false))}
}

// behind makes a flag remember the gate at which it got its value.
func (v value) behind(g gate, t *ir.Type) value {
	if t.Is(ir.Bool) && t.Shape == ir.Scalar {
		v.test = &test{g.and(v.test.side(true)), g.and(v.test.side(false))}
	}
	return v
}

// edge returns the gate on the way from one block to the next.
func (a *activation) edge(from, to int32) gate {
	block := a.fn.Blocks[from]
	if len(block.Succs) != 2 {
		return a.gates[from]
	}
	return a.gates[from].and(a.value(a.fn.Instrs[block.End-1].Args[0]).test.side(block.Succs[0] == to))
}

func (a *activation) gateOf(index int32) gate {
	block, joined := a.fn.Blocks[index], gate{isShut: true}
	for _, pred := range block.Preds {
		if pred < index {
			joined = joined.or(a.edge(pred, index))
		}
	}
	// Where the sides of a comparison meet again, what it saw no longer counts.
	if before := a.gates[block.Dominator]; joined.differs <= before.differs {
		joined.sees = before.sees
	}
	return joined
}

// sameness returns the test that its operands are equal. It sees the order of those that are given.
func (a *activation) sameness(ordered ...value) *test {
	different := gate{differs: a.now()}
	a.noteLookup()
	for _, m := range a.marksIn(ordered...) {
		different.sees = append(different.sees, sighting{m.source, a.site})
	}
	return &test{ifFalse: different}
}

// noteLookup takes a comparison or a map's entry, in a loop over an unordered list, for part of a comparison that ignores order.
func (a *activation) noteLookup() {
	for _, l := range a.loops {
		if l.isOverList && l.holds(a.site) {
			a.noteCompared(l.order)
		}
	}
}

// comparison evaluates == and !=.
func (a *activation) comparison(instr *ir.Instr, x, y value) *test {
	var equal *test
	switch hasConstant := a.isConstant(instr.Args[0]) || a.isConstant(instr.Args[1]); {
	case x.isKey && y.varies < x.varies || y.isKey && x.varies < y.varies:
		equal = &test{ifTrue: gate{oneKey: max(x.varies, y.varies)}}
	case !hasConstant:
		equal = a.sameness(x, y)
	case x.test != nil && y.test == alwaysTrue:
		equal = x.test
	case x.test != nil && y.test == alwaysFalse:
		equal = x.test.not()
	case x.isLoadedFrom(framework.VersionField):
		equal = isMissing
	case len(x.growth.bases) == 1 && x.growth.bases[0].place.parent != nil && instr.Args[1] != ir.NoReg:
		field, constant := x.growth.bases[0].place, a.fn.Instrs[instr.Args[1]].Name
		equal = &test{gate{state: &state{field, constant, true}}, gate{state: &state{field, constant, false}}}
	}
	if instr.Name == "!=" {
		return equal.not()
	}
	return equal
}

func (a *activation) isConstant(reg ir.Reg) bool {
	return reg == ir.NoReg || a.fn.Instrs[reg].Op == ir.Const || a.fn.Instrs[reg].Op == ir.Zero
}

func (v value) isLoadedFrom(field string) bool {
	return len(v.growth.bases) > 0 && v.growth.bases[0].place.name == field
}
