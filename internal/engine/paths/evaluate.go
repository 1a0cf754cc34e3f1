package paths

import (
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// value returns what the path knows of a register.
func (b *builder) value(c *cursor, reg ir.Reg) *val {
	if reg == ir.NoReg {
		return b.unknown
	}
	instr := &b.fn.Instrs[reg]
	switch instr.Op {
	case ir.Const:
		return b.constant(instr.Name)
	case ir.Zero:
		return b.zero
	case ir.Closure, ir.Global:
		return b.nonzero
	}
	// A helper that was walked has gone both ways.
	if b.Update && instr.Op == ir.Invoke && instr.Type.Is(ir.Bool) {
		if same := b.asOfOtherVersion(reg); same != b.unknown {
			return same
		}
	}
	known := c.get(reg)
	if known != b.zero && (instr.Op == ir.Alloc && instr.Index == 0 || instr.Type != nil && instr.Type.Shape == ir.Pointer && instr.Op != ir.Field) {
		if target := b.pointee(c, reg); target != nil {
			return b.box(target)
		}
	}
	switch {
	case known != nil:
		return known
	case instr.Op == ir.Alloc && instr.Index == 0:
		return b.nonzero
	case b.Update && instr.Type.Is(ir.Bool):
		return b.asOfOtherVersion(reg)
	}
	return b.unknown
}

func (b *builder) operands(c *cursor, instr *ir.Instr) []*val {
	values := b.scratch.operands.Make(len(instr.Args))
	for i, arg := range instr.Args {
		values[i] = b.value(c, arg)
	}
	return values
}

func (b *builder) evaluate(c *cursor, instr *ir.Instr) *val {
	switch instr.Op {
	case ir.Alloc:
		if b.isEmptyErrorList(c.reg) {
			return b.zero
		}
		if root := b.frame.Value(c.reg).Only(); b.tracks(root) {
			c.memory = c.memory.set(root, b.initial(root))
		} else if instr.Index == 1 && instr.Type.Is(ir.Errors) {
			return b.zero
		}
	case ir.Field:
		if part := b.field(b.value(c, instr.Args[0]), instr.Name); part != b.unknown && !b.isObjectField(c.reg) {
			return b.box(part)
		}
	case ir.Load:
		return b.load(c, instr)
	case ir.Store:
		b.store(c, instr)
	case ir.MapDelete:
		b.emitEdit(c)
	case ir.MapStore, ir.Send:
		if instr.Op == ir.Send && b.sendAnswer(c, instr) {
			break
		}
		b.emitEdit(c)
		b.storeUntracked(c, b.frame.Value(instr.Args[0]), b.value(c, instr.Args[len(instr.Args)-1]))
	case ir.Extract:
		return b.field(b.value(c, instr.Args[0]), strconv.Itoa(int(instr.Index)))
	case ir.Convert:
		return b.convert(b.value(c, instr.Args[0]), instr)
	case ir.Assert:
		return b.assert(c, instr)
	case ir.Binary:
		return b.binary(c, instr)
	case ir.Not:
		return b.not(b.value(c, instr.Args[0]))
	case ir.Len:
		return b.length(c, instr)
	case ir.List, ir.Append:
		return b.collect(b.operands(c, instr), instr)
	case ir.Slice:
		// This is how make starts a list of a constant capacity.
		if instr.Args[0] != ir.NoReg && b.fn.Instrs[instr.Args[0]].Op == ir.Alloc && b.fn.Instrs[instr.Args[0]].Index == 0 && instr.Type.Is(ir.Errors) {
			return b.zero
		}
		return b.derive(b.operands(c, instr)...)
	case ir.Derive, ir.Element, ir.Lookup:
		if takesFromChannel(instr) {
			return b.receive(c, instr)
		}
		if isShortestDelay(instr) {
			return b.shortest(b.operands(c, instr))
		}
		return b.derive(b.operands(c, instr)...)
	}
	return b.unknown
}

// isObjectField reports whether a register holds the address of a field that is itself an API object.
func (b *builder) isObjectField(reg ir.Reg) bool {
	return slices.ContainsFunc(b.frame.Value(reg).Objects(), func(field *flow.Object) bool { return field.API != nil })
}

// derive returns an unknown value that remembers if an operand was lost or about a failure.
func (w *walker) derive(operands ...*val) *val {
	derived := w.unknown
	for _, operand := range operands {
		if operand.shape == lostShape {
			return operand
		}
		if operand.isAbout() {
			derived = w.about
		}
	}
	return derived
}

func (w *walker) not(x *val) *val {
	if set := x.isSet(); set != Maybe {
		return w.truth(set.Not())
	}
	negated := x.traits
	if x.about && x.polarity != matchesOnBoth {
		negated.polarity = matchesOnFalse - x.polarity
	}
	return w.of(negated)
}

func (b *builder) length(c *cursor, instr *ir.Instr) *val {
	collection := b.value(c, instr.Args[0])
	switch {
	case collection.shape == zeroShape || collection.shape == lostShape:
		return collection
	case collection.shape == nonzeroShape && (collection.text == filled || collection.err.is || collection.about), collection.shape == constShape:
		return b.of(traits{shape: positiveShape})
	}
	return b.unknown
}

// filled marks a collection that has members, as against one that is merely not nil.
const filled = "filled"

// collect makes a slice of its operands. A slice of errors counts as empty if all are nil.
func (w *walker) collect(members []*val, instr *ir.Instr) *val {
	if instr.Type.Is(ir.Errors) {
		return w.join(members)
	}
	collected := traits{shape: nonzeroShape, text: filled}
	if instr.Op == ir.Append && members[len(members)-1].text != filled && members[0].text != filled {
		collected = traits{}
	}
	for _, member := range members {
		if held := member.held(); held != nil && held.err.remote {
			collected.inner = held
		}
		collected.about = collected.about || member.about
	}
	return w.of(collected)
}

func (w *walker) convert(x *val, instr *ir.Instr) *val {
	to, from := instr.Type, instr.Owner
	if x == w.zero && to != nil && to.Shape == ir.Interface && from != nil && from.Shape == ir.Variable {
		// The zero of a type parameter is nil only if its argument is an interface.
		return w.unknown
	}
	if to == nil || from == nil || to.Shape != ir.Interface || from.Shape >= ir.Interface {
		return x
	}
	if !from.Is(ir.Error) && !to.Is(ir.Error) {
		if to.Is(ir.Record) {
			return w.of(traits{shape: nonzeroShape, text: from.Name, inner: x})
		}
		if x.isAbout() || x.holdsFailure() {
			return x
		}
		return w.nonzero
	}
	if from.Shape == ir.Pointer && x.isSet() != Yes || x.err.is {
		return x
	}
	// An error of the project's own type is taken to unwrap to the error that it holds.
	wrapper := traits{shape: nonzeroShape, inner: x, err: errorInfo{is: true, transient: x.isAbout(), remote: x.isAbout()}}
	if held := x.held(); held != nil {
		wrapper.err = held.err
	}
	wrapper.err.typ = from.Name
	return w.of(wrapper)
}

func (b *builder) assert(c *cursor, instr *ir.Instr) *val {
	x := b.value(c, instr.Args[0])
	ok := b.unknown
	switch subject := b.frame.Value(instr.Args[0]).Only(); {
	case x == b.zero, instr.Index == 1 && b.frame.Value(c.reg).Member(1).IsZero():
		ok = b.zero
	case instr.Index == 1 && b.settled(b.frame.Value(c.reg).Member(1)) == b.yes:
		ok = b.yes
	case x.err.is:
		x, ok = b.matchType(c, x, instr.Type)
	case subject != nil && subject.API != nil && subject.API.Age != flow.NoEvent && instr.Type.Shape != ir.Struct:
		// An event's object is of the watched kind.
		result := b.frame.Value(c.reg)
		ok = b.truth(Certain(instr.Index == 0 || result.Member(0).Only() == subject))
	}
	if instr.Index == 0 {
		return x
	}
	if ok == b.zero && instr.Type.Shape == ir.Pointer {
		x = b.zero
	}
	return b.tuple([]*val{x, ok})
}
