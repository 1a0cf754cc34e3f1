package maporder

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// loop is a loop that the walk is in.
type loop struct {
	span
	// frame is nil for the body of a range over a function.
	frame *flow.Frame
	start tick
	// order is set if it goes through a map, or through a list that has the order of one.
	order []mark
	// isOverList says that it goes through such a list, and isOverRest through a map that has had entries deleted.
	isOverList, isOverRest bool
	// keptIn is the kind of the stored object whose list it goes through.
	keptIn framework.Kind
	// carried stands for the variables at its head.
	carried map[ir.Reg]*place
}

// growth says which variables a slice or a string is the old value of, and where something was added to that.
type growth struct {
	bases []base
	at    flow.Site
	// oneKey is that of the gate there.
	oneKey tick
}

// base is a variable that was read.
type base struct {
	place *place
	// varies is that of its address: a loop's entry may have a list of its own.
	varies tick
	// keptIn is the kind of the stored object whose list it is.
	keptIn framework.Kind
}

// fill is an element that the counter of a loop picks.
type fill struct {
	slices value
	loop   *loop
}

func (g growth) join(other growth) growth {
	if !g.at.IsValid() && (other.at.IsValid() || len(g.bases) == 0) {
		return other
	}
	return g
}

// extended returns the growth of a value that joins its operands.
func (a *activation) extended(operands ...value) growth {
	grown := growth{at: a.site, oneKey: a.gate.oneKey}
	for _, operand := range operands {
		if len(grown.bases) < maxPlaces {
			grown.bases = append(grown.bases, operand.growth.bases...)
		}
	}
	return grown
}

func (l *loop) holds(site flow.Site) bool {
	if l.frame == nil {
		return true
	}
	within, ok := site.In(l.frame)
	return ok && l.Has(l.frame.Func.BlockOf(within.Reg))
}

func (a *activation) isInUnorderedLoop() bool {
	return slices.ContainsFunc(a.loops, func(l *loop) bool { return l.order != nil && l.holds(a.site) })
}

// loopAt returns the loop of this frame that has the given head, or nil.
func (a *activation) loopAt(head int32) *loop {
	for _, l := range a.loops {
		if l.frame == a.site.Frame && l.Head == head {
			return l
		}
	}
	return nil
}

// marksOf returns the marks that a variable gets by growing in each round of the loop.
func (a *activation) marksOf(l *loop, from base, grown growth) (marks []mark) {
	if from.place.born > l.start || from.varies >= l.start || grown.oneKey >= l.start {
		return nil
	}
	for _, m := range l.order {
		if m.grown, m.tick = grown.at, a.now(); from.keptIn != "" && l.addsOnlySome(grown.at) {
			m.mergedInto = from.keptIn
		}
		marks = append(marks, m)
	}
	return marks
}

// addsOnlySome reports whether the loop may leave out the entries that a list has already.
func (l *loop) addsOnlySome(added flow.Site) bool {
	if l.isOverRest || added.Frame != l.frame {
		return true
	}
	fn := l.frame.Func
	return slices.ContainsFunc(fn.Blocks[l.Head].Preds, func(pred int32) bool { return pred >= l.Head && !fn.Dominates(fn.BlockOf(added.Reg), pred) })
}

func (g growth) keptIn() framework.Kind {
	for _, from := range g.bases {
		if from.keptIn != "" {
			return from.keptIn
		}
	}
	return ""
}

// accumulated returns the marks that a variable gets from the loops around this place.
func (a *activation) accumulated(from base, grown growth) (marks []mark) {
	for _, l := range a.loops {
		if l.order != nil && l.holds(a.site) {
			marks = addMarks(marks, a.marksOf(l, from, grown)...)
		}
	}
	return marks
}

// pickedFrom returns the kind of the stored object through whose list a loop goes while a variable grows.
func (a *activation) pickedFrom(variable *place) (kind framework.Kind) {
	for _, l := range a.loops {
		if variable.born < l.start && l.holds(a.site) {
			kind = cmp.Or(l.keptIn, kind)
		}
	}
	return kind
}

// withMarks returns v as one new place that has the marks too.
func (a *activation) withMarks(v value, marks []mark) value {
	if len(marks) > 0 {
		p := a.collection(v)
		a.mark(p, marks...)
		v.places = []*place{p}
	}
	return v
}

// storeBack returns what is stored at an address: a value that has grown from what was there has the order of the loops.
func (a *activation) storeBack(address, v value) value {
	var marks []mark
	for _, p := range address.places {
		i := slices.IndexFunc(v.growth.bases, func(from base) bool { return from.place == p })
		switch {
		case i >= 0 && v.growth.at.IsValid() && !v.isSorted():
			marks = addMarks(marks, a.accumulated(v.growth.bases[i], v.growth)...)
			v.growth.bases[i].keptIn = cmp.Or(v.growth.bases[i].keptIn, a.pickedFrom(p))
		case i < 0 && !p.isMany:
			// It starts afresh in this round.
			p.born = a.now()
		}
	}
	if filled := address.fills; filled != nil {
		for _, p := range filled.slices.places {
			a.mark(p, a.marksOf(filled.loop, base{place: p, varies: filled.slices.varies}, a.extended())...)
		}
	}
	return a.withMarks(v, marks)
}

func (a *activation) openLoop(s span) {
	l := &loop{span: s, frame: a.site.Frame, carried: map[ir.Reg]*place{}}
	for reg := a.fn.Blocks[s.Head].Start; a.fn.Instrs[reg].Op == ir.Phi; reg++ {
		l.carried[reg] = a.newPlace()
	}
	l.start = a.now()
	a.loops = append(a.loops, l)
}

// phi joins the operands that come by the edges which take accepts.
func (a *activation) phi(reg ir.Reg, block int32, take func(pred int32) bool) (joined value) {
	instr, isFirst := &a.fn.Instrs[reg], true
	for i, pred := range a.fn.Blocks[block].Preds {
		if !take(pred) {
			continue
		}
		if operand := a.value(instr.Args[i]).behind(a.edge(pred, block), instr.Type); isFirst {
			joined, isFirst = operand, false
		} else {
			joined = join(joined, operand)
		}
	}
	return joined
}

// entering returns what a phi holds when its block is first reached.
func (a *activation) entering(reg ir.Reg, block int32) value {
	v := a.phi(reg, block, func(pred int32) bool { return pred < block })
	if l := a.loopAt(block); l != nil {
		from := base{place: l.carried[reg], keptIn: v.growth.keptIn()}
		v.growth.bases, v.isKey = append([]base{from}, v.growth.bases...), false
	}
	return v
}

// closeLoop lets what follows the innermost loop see what its body has added to the variables at its head.
func (a *activation) closeLoop() {
	l := a.loops[len(a.loops)-1]
	a.loops = a.loops[:len(a.loops)-1]
	for reg := a.fn.Blocks[l.Head].Start; a.fn.Instrs[reg].Op == ir.Phi; reg++ {
		first, back := a.values[reg], a.phi(reg, l.Head, func(pred int32) bool { return pred >= l.Head })
		after := join(first, back)
		after.varies, after.growth = first.varies, first.growth
		i := slices.IndexFunc(back.growth.bases, func(from base) bool { return from.place == l.carried[reg] })
		if i >= 0 && back.growth.at.IsValid() && !back.isSorted() {
			after.growth.at, after.growth.oneKey = back.growth.at, back.growth.oneKey
			// What is picked from a stored list stands for that list.
			after.growth.bases[0].keptIn = cmp.Or(after.growth.keptIn(), l.keptIn)
			if l.keptIn != "" {
				after = a.addedToStored(after, l.keptIn)
			}
			after = a.withMarks(after, a.marksOf(l, back.growth.bases[i], back.growth))
		}
		a.values[reg] = after
	}
}

// addedToStored returns a list to which the members of a stored one were added. What came before them may be only the new ones.
func (a *activation) addedToStored(list value, kind framework.Kind) value {
	if len(ownMarks(list)) > 0 {
		p := a.collection(list)
		p.marks = slices.Clone(p.marks)
		for i := range p.marks {
			p.marks[i].precedesStored = kind
		}
		list.places = []*place{p}
	}
	return list
}

// next evaluates one round of a range over a map.
func (a *activation) next(instr *ir.Instr, entries value) []value {
	l := a.loopAt(a.fn.BlockOf(a.site.Reg))
	address := a.members(entries, anyMember)
	if l != nil && instr.Index == 0 && !a.hasOneOrder(entries) {
		l.order, address.varies, address.isOfValue = a.newOrder(), l.start, true
		l.isOverRest = slices.ContainsFunc(entries.places, func(p *place) bool { return p.hasDeletions })
	}
	return []value{{}, {varies: address.varies, isKey: true}, a.load(address, instr.Type)}
}

func (a *activation) newOrder() []mark {
	return []mark{{source: &source{Site: a.site}, tick: a.now(), isOccasional: a.gate.differs > 0}}
}

func (w *walk) hasOneOrder(entries value) bool {
	if len(entries.places) == 0 || slices.ContainsFunc(entries.places, func(p *place) bool { return p.room <= 0 }) {
		return false
	}
	w.spared++
	return true
}

// element returns the address of a slice's element. A loop that goes through an unordered slice is unordered too.
func (a *activation) element(instr *ir.Instr, list value) value {
	address := a.members(list, anyMember)
	l := a.loopAt(instr.Index)
	if instr.Index == 0 || l == nil {
		return address
	}
	l.keptIn = cmp.Or(l.keptIn, list.growth.keptIn())
	if marks := ownMarks(list); len(marks) > 0 {
		l.order, l.isOverList = addMarks(l.order, marks...), true
	}
	if l.order != nil {
		address.varies, address.fills = max(address.varies, l.start), &fill{list, l}
	}
	return address
}

// ownMarks returns the marks of a collection itself, without those of its members.
func ownMarks(v value) (marks []mark) {
	for _, p := range v.places {
		marks = addMarks(marks, p.marks...)
	}
	return marks
}

// iterate runs the body of a range over a function.
func (a *activation) iterate(sequence value, body *closure) {
	l := &loop{start: a.now(), order: ownMarks(sequence)}
	args := make([]value, len(body.fn.Params))
	for i, t := range body.fn.Params {
		args[i] = a.unknown(t)
		args[i].varies, args[i].isKey = l.start, i == 0
	}
	a.loops = append(a.loops, l)
	a.follow(body, args)
	a.loops = a.loops[:len(a.loops)-1]
}
