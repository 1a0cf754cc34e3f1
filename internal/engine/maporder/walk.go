package maporder

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/slab"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// walk runs one function and the calls that matter.
type walk struct {
	*Finder
	slab    slab.Of[place]
	globals map[string]*place
	clock   tick
	// steps counts instructions and copied places, and visits the places that searches have met.
	steps, visits int
	loops         []*loop
	// marked lists the places that were given marks.
	marked []*place
	// epoch changes whenever a mark may have come within reach of another place.
	epoch int32
	// compared lists the sources that have a comparedIn.
	compared []*source
	// spared counts the ranges and calls that were passed over for what their callers gave them.
	spared int
	leaks  []Leak
}

// activation runs one frame.
type activation struct {
	*walk
	*closure
	args   []value
	values []value
	tuples map[ir.Reg][]value
	// gates is indexed by block.
	gates []gate
	site  flow.Site
	gate  gate
}

func nth(values []value, i int) value {
	if i < 0 || i >= len(values) {
		return value{}
	}
	return values[i]
}

func (a *activation) value(reg ir.Reg) value { return nth(a.values, int(reg)) }

func (a *activation) operands(instr *ir.Instr) []value {
	values := make([]value, len(instr.Args))
	for i, arg := range instr.Args {
		values[i] = a.value(arg)
	}
	return values
}

func (w *walk) enter(frame *flow.Frame, callee *closure, args []value, entry gate) (results []value) {
	fn := callee.fn
	w.steps += len(fn.Instrs)
	a := &activation{walk: w, closure: callee, args: args, values: make([]value, len(fn.Instrs)), tuples: map[ir.Reg][]value{}, gates: make([]gate, len(fn.Blocks))}
	spans, outer := w.layoutOf(fn).loops, len(w.loops)
	var deferred []ir.Reg
	for i, block := range fn.Blocks {
		index := int32(i)
		if a.site, a.gate = (flow.Site{Frame: frame, Reg: block.Start}), entry; index > 0 {
			a.gate = a.gateOf(index)
		}
		if a.gates[index] = a.gate; len(spans) > 0 && spans[0].Head == index {
			a.openLoop(spans[0])
			spans = spans[1:]
		}
		for ; a.site.Reg < block.End; a.site.Reg++ {
			switch instr := a.site.Instr(); instr.Op {
			case ir.Defer:
				deferred = append(deferred, a.site.Reg)
			case ir.Return:
				results = a.returned(results, instr)
			case ir.Phi:
				a.values[a.site.Reg] = a.entering(a.site.Reg, index)
			default:
				a.values[a.site.Reg] = a.evaluate(instr)
			}
		}
		for len(w.loops) > outer && w.loops[len(w.loops)-1].last <= index {
			a.gate = a.gates[w.loops[len(w.loops)-1].Head]
			a.closeLoop()
		}
	}
	for _, reg := range slices.Backward(deferred) {
		a.site.Reg, a.gate = reg, a.gates[fn.BlockOf(reg)]
		a.call(a.site.Instr())
	}
	w.endComparisons(frame)
	return results
}

// returned adds the operands of a Return to the results so far.
func (a *activation) returned(results []value, instr *ir.Instr) []value {
	if isSavedAfter(a.fn) {
		a.save(framework.Meaning{Traits: framework.StatusOnly}, a.values[len(a.fn.Params)-1])
	}
	operands := a.operands(instr)
	if a.site.Frame.Depth == 0 && a.fn.Exported && !isSavedAfter(a.fn) && a.hasMarks() {
		a.noteReturned(slices.Concat(operands, a.values[:len(a.fn.Params)]))
	}
	for i := range operands {
		operands[i] = operands[i].behind(a.gate, a.fn.Results[i])
	}
	return joinResults(results, operands)
}

func joinResults(results, more []value) []value {
	if results == nil {
		return more
	}
	for i := range results {
		results[i] = join(results[i], nth(more, i))
	}
	return results
}

func (a *activation) evaluate(instr *ir.Instr) value {
	var first value
	if len(instr.Args) > 0 {
		first = a.value(instr.Args[0])
	}
	switch instr.Op {
	case ir.Param:
		return a.bound(a.args, instr)
	case ir.Free:
		return a.bound(a.free, instr)
	case ir.Const, ir.Zero, ir.Alloc, ir.Global, ir.Closure:
		return a.made(instr)
	case ir.Field, ir.Element, ir.Load, ir.Store, ir.Lookup, ir.MapStore:
		return a.access(instr, first)
	case ir.MapDelete:
		for _, p := range first.places {
			p.hasDeletions = true
		}
	case ir.Next:
		a.tuples[a.site.Reg] = a.next(instr, first)
	case ir.Extract:
		return nth(a.tuples[instr.Args[0]], int(instr.Index))
	case ir.Convert:
		for _, p := range first.places {
			p.learn(instr.Owner)
		}
		return first
	case ir.Assert:
		return a.assert(instr, first)
	case ir.Slice:
		return value{places: first.places, varies: first.varies}
	case ir.List:
		return a.list(instr)
	case ir.Append:
		return a.appended(instr.Type, a.operands(instr)...)
	case ir.Emit:
		a.emit(instr, first)
	case ir.Binary:
		return a.binary(instr, first, a.value(instr.Args[1]))
	case ir.Not:
		return value{test: first.test.not()}
	case ir.Invoke, ir.Go:
		results := a.call(instr)
		if len(results) == 1 {
			return results[0]
		}
		a.tuples[a.site.Reg] = results
	}
	return value{}
}

func (a *activation) bound(values []value, instr *ir.Instr) value {
	v := nth(values, int(instr.Index))
	if len(v.places) == 0 {
		v.places = a.unknown(instr.Type).places
	}
	return v
}

// freeRoom is the room of an empty map: it has one order until its second entry.
const freeRoom = 2

// made evaluates the instructions that take nothing from memory.
func (a *activation) made(instr *ir.Instr) value {
	switch isFlag := instr.Type.Is(ir.Bool) && instr.Type.Shape == ir.Scalar; {
	case instr.Op == ir.Const && isFlag:
		return value{test: alwaysTrue}
	case instr.Op == ir.Zero && isFlag:
		return value{test: alwaysFalse}
	case instr.Op == ir.Global:
		if a.globals[instr.Name] == nil {
			a.globals[instr.Name] = &place{name: instr.Name}
		}
		return at(a.globals[instr.Name])
	case instr.Op == ir.Const, instr.Op == ir.Zero && instr.Type.Shape != ir.Struct && instr.Type.Shape != ir.Collection:
		return value{}
	}
	p := a.newPlace()
	p.isNew, p.room = true, freeRoom
	p.isVariable = instr.Op == ir.Alloc && instr.Index == 0 && instr.Type.Shape != ir.Struct
	switch {
	case instr.Op == ir.Closure:
		p.closure = &closure{a.program.Func(instr.Name), a.operands(instr)}
	case instr.Type.Shape == ir.Struct:
		p.learn(instr.Type)
	case instr.Op == ir.Alloc && instr.Type.Is(ir.Bool):
		a.set(p, value{test: alwaysFalse}, false)
	}
	return at(p)
}

func (a *activation) access(instr *ir.Instr, first value) value {
	switch instr.Op {
	case ir.Field:
		for _, p := range first.places {
			p.learn(instr.Owner)
		}
		return a.field(first, instr.Name)
	case ir.Element:
		return a.element(instr, first)
	case ir.Load:
		loaded := a.load(first, instr.Type)
		isItem := first.fills != nil && a.fn.Instrs[instr.Args[0]].Op == ir.Element
		loaded.isKey = loaded.isKey || isItem
		return loaded
	case ir.Store:
		a.noteTransition(first, instr.Args[1])
		a.put(first, a.value(instr.Args[1]), instr.Type)
	case ir.Lookup:
		a.noteLookup()
		address := a.members(first, a.keyOf(instr))
		address.varies = max(address.varies, a.ownEntry(a.value(instr.Args[1]), instr.Type))
		found := a.load(address, instr.Type)
		var isPresent value
		if a.keyOf(instr) == anyMember && instr.Index == 1 {
			isPresent.test = a.sameness()
		}
		a.tuples[a.site.Reg] = []value{found, isPresent}
		return found
	case ir.MapStore:
		a.noteLookup()
		var address value
		for _, p := range first.places {
			address.places = append(address.places, a.member(p, a.keyOf(instr)))
			if p.room = max(p.room-1, 0); a.isRepeated(p) {
				p.room = 0
			}
		}
		a.put(address, a.value(instr.Args[2]), instr.Type)
	}
	return value{}
}

// ownEntry returns the start of the loop in which each round may find an entry of its own under a key.
// A list under a key that is not the loop's own is taken for a group, which several rounds add to.
func (a *activation) ownEntry(key value, entry *ir.Type) tick {
	isInnermost := len(a.loops) > 0 && a.loops[len(a.loops)-1].start == key.varies
	if entry != nil && entry.Shape == ir.Collection && isInnermost && key.isOfValue {
		return 0
	}
	return key.varies
}

// isRepeated reports whether this place lies in a loop that began after p was made.
func (a *activation) isRepeated(p *place) bool {
	return len(a.loops) > 0 && a.loops[len(a.loops)-1].start > p.born
}

func (a *activation) keyOf(instr *ir.Instr) string {
	if key := instr.Args[1]; key != ir.NoReg && a.fn.Instrs[key].Op == ir.Const {
		return "[" + a.fn.Instrs[key].Name + "]"
	}
	return anyMember
}

func (a *activation) put(address, v value, t *ir.Type) {
	if t.Is(ir.Error) || t.Is(ir.Errors) {
		return
	}
	// Code that is not followed may fill a map that it can reach.
	outgrow(v)
	a.store(address, a.storeBack(address, v).behind(a.gate, t), t)
}

func outgrow(values ...value) {
	for _, v := range values {
		for _, p := range v.places {
			p.room = 0
		}
	}
}

// assert drops the places that are known to have another type.
func (a *activation) assert(instr *ir.Instr, v value) value {
	if instr.Type.Shape < ir.Interface && instr.Type.Name != "" {
		v.places = slices.DeleteFunc(slices.Clone(v.places), func(p *place) bool { return p.kind() != "" && p.typ.Name != instr.Type.Name })
	}
	a.tuples[a.site.Reg] = []value{v, {}}
	return v
}

func (a *activation) list(instr *ir.Instr) value {
	p := a.newPlace()
	p.isNew = true
	list := at(p)
	for _, arg := range instr.Args {
		operand := a.value(arg)
		list.varies, list.growth.bases = max(list.varies, operand.varies), append(list.growth.bases, operand.growth.bases...)
		if len(operand.places) == 0 {
			continue
		}
		member := a.within(p, anyMember)
		member.isMany = true
		a.store(at(member), operand, a.typeOf(arg))
		p.members = append(p.members, member)
	}
	return list
}

// typeOf returns the type of a register, or nil for an address, whose instruction has the type of what it points to.
func (a *activation) typeOf(reg ir.Reg) *ir.Type {
	if reg == ir.NoReg {
		return nil
	}
	if instr := &a.fn.Instrs[reg]; instr.Op != ir.Alloc && instr.Op != ir.Global && instr.Op != ir.Field {
		return instr.Type
	}
	return nil
}

// collection returns a new place with the members and the marks of its operands.
func (a *activation) collection(operands ...value) *place {
	p := a.newPlace()
	for _, operand := range operands {
		for _, from := range operand.places {
			p.members = union(p.members, from.members)
			a.mark(p, from.marks...)
		}
	}
	return p
}

func (a *activation) appended(t *ir.Type, operands ...value) value {
	if t.Is(ir.Errors) {
		return value{}
	}
	return value{places: []*place{a.collection(operands...)}, varies: variation(operands...), growth: a.extended(operands...)}
}

func variation(values ...value) (varies tick) {
	for _, v := range values {
		varies = max(varies, v.varies)
	}
	return varies
}

// text returns a value that has the marks, and nothing else in it.
func (a *activation) text(marks []mark, operands ...value) value {
	return a.withMarks(value{varies: variation(operands...)}, marks)
}

func (a *activation) binary(instr *ir.Instr, x, y value) value {
	switch {
	case instr.Name == "==" || instr.Name == "!=":
		return value{test: a.comparison(instr, x, y)}
	case instr.Type.Is(ir.Bool):
		return value{}
	}
	result := a.text(addMarks(ownMarks(x), ownMarks(y)...), x, y)
	if instr.Index == 1 {
		result.growth = a.extended(x, y)
	}
	return result
}

func (a *activation) emit(instr *ir.Instr, writer value) {
	added := a.operands(instr)[1:]
	// The target of a copy stands for the list that it is copied from.
	if target := instr.Args[0]; target != ir.NoReg && len(added) == 1 && added[0].growth.keptIn() != "" && a.fn.Instrs[target].Op == ir.Alloc && a.fn.Instrs[target].Index == 1 {
		a.values[target].growth = added[0].growth
	}
	marks := a.marksIn(added...)
	isConstant := !slices.ContainsFunc(instr.Args[1:], func(arg ir.Reg) bool { return !a.isConstant(arg) })
	for _, p := range writer.places {
		if a.mark(p, marks...); !isConstant {
			a.mark(p, a.accumulated(base{place: p, varies: writer.varies}, a.extended())...)
		}
	}
}
