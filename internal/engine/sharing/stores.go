package sharing

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// insertion is a call that puts an object in a store without copying it.
type insertion struct {
	flow.Site
	object *Origin
}

// IsInformers says whether an informer owns the object: it comes from the informer, or from a store
// in which one of the walks so far has put such an object.
func (f *Finder) IsInformers(origin *Origin) framework.Truth {
	direct := f.comesFromInformer(origin)
	if direct == framework.Yes {
		return direct
	}
	stores := f.trace(origin.Frame, origin.Instr().Args[0]).empty
	isRead := func(store operand) bool { return slices.Contains(stores, store) }
	for _, inserted := range f.insertions {
		if slices.ContainsFunc(f.trace(inserted.Frame, inserted.Instr().Args[0]).empty, isRead) && f.comesFromInformer(inserted.object) == framework.Yes {
			return framework.Yes
		}
	}
	return direct
}

// comesFromInformer takes a lister of unknown making to read an informer's store, as listers are
// made to. A bare store must be traced to one.
func (f *Finder) comesFromInformer(origin *Origin) framework.Truth {
	read := origin.Instr()
	if read.Call == nil {
		return framework.Yes
	}
	makers := f.trace(origin.Frame, read.Args[0])
	switch {
	case makers.informer || slices.ContainsFunc(makers.empty, f.isReflected):
		return framework.Yes
	case len(makers.empty) > 0 && !makers.unknown:
		return framework.No
	case len(makers.empty) > 0 || framework.IsStoreMethod(read.Call.Func):
		return framework.Unknown
	}
	return framework.Yes
}

// isReflected reports whether a store that starts empty is given to a reflector.
func (f *Finder) isReflected(store operand) bool {
	return slices.ContainsFunc(f.assignments.reflected, func(arg operand) bool {
		return slices.Contains(f.trace(&flow.Frame{Func: arg.fn}, arg.reg).empty, store)
	})
}

// makers is a search, backwards and in any order of execution, for the calls that make a store or a lister.
type makers struct {
	*Finder
	seen map[operand]bool
	// empty lists the calls that make a store which no informer comes with.
	empty             []operand
	informer, unknown bool
}

func (f *Finder) trace(frame *flow.Frame, reg ir.Reg) *makers {
	if f.assignments == nil {
		f.assignments = indexAssignments(f.program)
	}
	m := &makers{Finder: f, seen: map[operand]bool{}}
	m.visit(frame, reg)
	return m
}

func (m *makers) visit(frame *flow.Frame, reg ir.Reg) {
	fn := frame.Func
	if reg == ir.NoReg || m.seen[operand{fn, reg}] {
		return
	}
	m.seen[operand{fn, reg}] = true
	switch instr := &fn.Instrs[reg]; instr.Op {
	case ir.Zero:
	case ir.Convert, ir.Assert, ir.Phi:
		for _, arg := range instr.Args {
			m.visit(frame, arg)
		}
	case ir.Extract:
		if tuple := instr.Args[0]; fn.Instrs[tuple].Op == ir.Invoke {
			m.visitCall(frame, tuple, int(instr.Index))
		} else {
			m.visit(frame, tuple)
		}
	case ir.Invoke:
		m.visitCall(frame, reg, 0)
	case ir.Load:
		m.visitAll(m.assignments.to(m.assignments.cellAt(fn, instr.Args[0])))
	case ir.Lookup, ir.Next:
		m.visitAll(m.assignments.to(m.assignments.elementsOf(fn, instr.Args[0])))
	case ir.Param:
		if caller := frame.Caller; caller.IsValid() && len(caller.Instr().Args) == len(fn.Params) {
			m.visit(caller.Frame, caller.Instr().Args[instr.Index])
		} else {
			m.visitAll(m.assignments.to(parameter(fn.ID, int(instr.Index))))
		}
	default:
		m.unknown = true
	}
}

func (m *makers) visitAll(values []operand) {
	m.unknown = m.unknown || len(values) == 0
	for _, value := range values {
		m.visit(&flow.Frame{Func: value.fn}, value.reg)
	}
}

func (m *makers) visitCall(frame *flow.Frame, reg ir.Reg, result int) {
	fn, instr := frame.Func, &frame.Func.Instrs[reg]
	call, bodies := instr.Call, m.bodies(instr)
	isStore := func(arg ir.Reg) bool {
		return arg != ir.NoReg && fn.Instrs[arg].Type != nil && framework.IsStore(fn.Instrs[arg].Type.Name)
	}
	switch wrapped := slices.IndexFunc(instr.Args, isStore); {
	case framework.ReturnsInformersStore(call.Func, call.Meaning):
		m.informer = true
	case framework.MakesStore(call.Func):
		m.empty = append(m.empty, operand{fn, reg})
	case call.Meaning.Op == framework.Identity:
		m.visit(frame, instr.Args[call.Meaning.Arg])
	case wrapped >= 0:
		// A lister's constructor takes the store that it reads.
		m.visit(frame, instr.Args[wrapped])
	case len(bodies) == 1:
		callee := &flow.Frame{Func: bodies[0], Caller: flow.Site{Frame: frame, Reg: reg}}
		for returned := range callee.Sites(ir.Return) {
			m.visit(callee, returned.Instr().Args[result])
		}
	default:
		m.unknown = true
	}
}
