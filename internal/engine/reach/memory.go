package reach

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// access is a field or the members of a value, and then a part of that. Equal ones are one pointer.
type access struct {
	slot
	then  *access
	depth int
}

// element stands for the members of a slice and the values of a map.
var element = slot{name: "[]"}

func (b *Binary) within(part slot, then *access) *access {
	wanted := access{slot: part, then: then, depth: 1}
	if then != nil {
		wanted.depth += then.depth
	}
	return intern(b.accesses, wanted)
}

// inner returns the state for a value that is stored in the wanted part.
func (s state) inner() state {
	s.wanted = s.wanted.then
	return s
}

// mapValue is the member of what Next yields that holds an entry's value.
const mapValue = 2

func (t *tracer) memory(s state) {
	switch instr := s.Instr(); {
	case instr.Op == ir.Field:
		t.field(s.to(s.Arg(0)), slotOf(instr))
	case instr.Op == ir.Element, instr.Op == ir.Next && s.member == mapValue:
		t.part(s.to(s.Arg(0)), element)
	case instr.Op == ir.Lookup:
		// Entries come and go through any copy of a map.
		t.lose(s)
		t.part(s.to(s.Arg(0)).merged(true), element)
	case instr.Op == ir.List && s.wanted != nil:
		for i := range instr.Args {
			t.visit(s.inner().to(s.Arg(i)))
		}
	case instr.Op == ir.Alloc:
		t.variable(s)
	case instr.Op == ir.Global:
		t.global(s)
	default:
		t.lose(s)
	}
}

func (t *tracer) part(holder state, part slot) {
	if holder.wanted = t.within(part, holder.wanted); holder.wanted.depth > maxAccess {
		t.lose(holder)
	} else {
		t.visit(holder)
	}
}

// field looks for the struct, whose literal tells its own value of the field. Any other store may be to any struct.
func (t *tracer) field(holder state, field slot) {
	t.stored(holder, field, false)
	t.part(holder, field)
}

func (t *tracer) stored(s state, field slot, inLiterals bool) {
	// A struct type with no name is a table's, whose rows are all used alike.
	s = s.merged(field.owner != "")
	for _, store := range t.stores[field] {
		if isInLiteral(store) == inLiterals {
			t.visit(s.jump(Site{store.Func, store.Instr().Args[1]}))
		}
	}
}

// isInLiteral reports whether a store sets a field of a struct that its own function makes.
func isInLiteral(store Site) bool {
	instrs := store.Func.Instrs
	holder := instrs[store.Instr().Args[0]].Args[0]
	return holder != ir.NoReg && instrs[holder].Op == ir.Alloc
}

// lose goes on without a value. A field of it holds what that field holds anywhere.
func (t *tracer) lose(s state) {
	for s.wanted != nil && s.wanted.slot == element {
		s = s.inner()
	}
	if s.wanted == nil {
		t.IsOpen = true
		return
	}
	field := s.wanted.slot
	isLibrarys := field.owner != "" && !t.isInView(field.owner)
	if t.stored(s.inner(), field, true); isLibrarys || len(t.stores[field]) == 0 {
		t.lose(s.inner())
	}
}

func (t *tracer) global(s state) {
	name := s.Instr().Name
	stores := t.stores[slot{packageScope, name}]
	// The first value of a variable that is assigned again is not kept.
	lacksStart := s.wanted != nil && t.Program.Func(ir.Initializer(name)) == nil
	if len(stores) == 0 || lacksStart {
		t.arrive(s)
	}
	for _, store := range stores {
		t.visit(s.jump(Site{store.Func, store.Instr().Args[1]}))
	}
}

func (t *tracer) variable(s state) {
	made := s.Instr()
	isStruct := made.Type.Shape == ir.Struct
	switch {
	case s.wanted == nil && (isStruct || made.Type.Shape == ir.Variable && made.Name == "new"):
		t.arrive(s)
	case isStruct && s.wanted.slot != element && s.wanted.owner != made.Type.Name:
		t.lose(s)
	default:
		t.assignments(s, isStruct)
	}
}

// assignments follows what a function, and the literals in it, store in one of its variables.
func (t *tracer) assignments(s state, isStruct bool) {
	for _, reg := range t.usersOf(s.Site) {
		user := s.at(reg)
		switch instr := user.Instr(); {
		case instr.Op == ir.Store && instr.Args[0] == s.Reg:
			t.visit(s.to(user.Arg(1)))
		case instr.Op == ir.Closure:
			t.assignmentsIn(s, user, isStruct)
		case instr.Call != nil && !isStruct:
			t.lose(s)
		case s.wanted == nil:
		case instr.Op == ir.MapStore && instr.Args[0] == s.Reg:
			t.visit(s.inner().to(user.Arg(2)))
		case instr.Op == ir.Field && slotOf(instr) == s.wanted.slot, instr.Op == ir.Element && s.wanted.slot == element:
			for _, reg := range t.usersOf(user.Site) {
				if store := s.at(reg); store.Instr().Op == ir.Store && store.Instr().Args[0] == user.Reg {
					t.visit(s.inner().to(store.Arg(1)))
				}
			}
		}
	}
}

func (t *tracer) assignmentsIn(variable state, literal Value, isStruct bool) {
	fn, index := t.Program.Func(literal.Instr().Name), slices.Index(literal.Instr().Args, variable.Reg)
	for reg := 0; fn != nil && reg < len(fn.Instrs); reg++ {
		if free := &fn.Instrs[reg]; free.Op == ir.Free && int(free.Index) == index {
			t.assignments(variable.to(Value{Site{fn, ir.Reg(reg)}, t.Push(literal)}), isStruct)
		}
	}
}
