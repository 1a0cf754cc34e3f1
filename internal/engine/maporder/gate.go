package maporder

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// gate is what the tests on every path to a point have found. The zero gate is open.
type gate struct {
	// isShut says that no path comes here.
	isShut bool
	// isCreation says that some object does not exist yet.
	isCreation bool
	// differs is when a comparison last found a difference, and sees lists those that a change of order alone would satisfy.
	differs tick
	sees    []sighting
	// oneKey is the start of an unordered loop in which only the round for one key comes here.
	oneKey tick
}

type sighting struct {
	source *source
	at     flow.Site
}

// admits reports whether a change in that order alone gets past the gate.
func (g gate) admits(m mark) bool {
	return !g.isShut && !g.isCreation && (g.differs < m.tick || g.sighting(m).IsValid())
}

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
	return gate{g.isShut || next.isShut, g.isCreation || next.isCreation, max(g.differs, next.differs), addSightings(g.sees, next.sees), max(g.oneKey, next.oneKey)}
}

// or is the gate behind either.
func (g gate) or(other gate) gate {
	switch {
	case g.isShut:
		return other
	case other.isShut:
		return g
	case g.isCreation && !other.isCreation:
		return other
	case other.isCreation && !g.isCreation:
		return g
	}
	return gate{false, g.isCreation, min(g.differs, other.differs), addSightings(g.sees, other.sees), min(g.oneKey, other.oneKey)}
}

// test is what each value of a boolean shows. Nil shows nothing.
type test struct{ ifTrue, ifFalse gate }

var (
	alwaysTrue  = &test{ifFalse: gate{isShut: true}}
	alwaysFalse = &test{ifTrue: gate{isShut: true}}
	isMissing   = &test{ifTrue: gate{isCreation: true}}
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
	for _, m := range a.marksIn(ordered...) {
		different.sees = append(different.sees, sighting{m.source, a.site})
	}
	return &test{ifFalse: different}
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
