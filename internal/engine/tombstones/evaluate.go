package tombstones

import (
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// evaluator runs the instructions of one block.
type evaluator struct {
	walk     *walk
	solution *solution
	state
	// seen is nil while the states may still change.
	seen *Course
}

// maxTestWeight is the weight of the largest helper that is followed for its constant arguments alone.
const maxTestWeight = 200

func (e *evaluator) value(reg ir.Reg) value {
	if reg == ir.NoReg {
		return value{}
	}
	switch instr := &e.solution.frame.Func.Instrs[reg]; instr.Op {
	case ir.Const:
		return value{constant, instr.Name}
	case ir.Zero:
		return value{class: zero}
	}
	return e.registers[slot{reg: reg}]
}

func (e *evaluator) operands(instr *ir.Instr) []value {
	values := make([]value, len(instr.Args))
	for i, arg := range instr.Args {
		values[i] = e.value(arg)
	}
	return values
}

func (e *evaluator) execute(site flow.Site) {
	instr := site.Instr()
	if instr.Op == ir.Phi {
		return
	}
	// A loop may have left values from its last round. An assertion yields two, and a call any number.
	size := 2
	if instr.Call != nil {
		size = len(instr.Call.Results)
	}
	results := e.evaluate(site)
	for i := range size {
		e.registers.set(slot{site.Reg, i}, member(results, i))
	}
}

func (e *evaluator) evaluate(site flow.Site) []value {
	instr := site.Instr()
	if delivered, ok := e.walk.delivery.valueAt(site, e.walk.argument); ok {
		return []value{delivered}
	}
	args := e.operands(instr)
	switch first := member(args, 0); instr.Op {
	case ir.Param:
		given := member(e.solution.args, int(instr.Index))
		if e.seen != nil && given.class == tombstone {
			e.seen.Parameters[site.Frame] = instr.Name
		}
		return []value{given}
	case ir.Convert:
		return convert(instr, first)
	case ir.Extract:
		return []value{e.registers[slot{instr.Args[0], int(instr.Index)}]}
	case ir.Not:
		if first.isConstant() {
			return []value{boolean(first.isZero())}
		}
	case ir.Binary:
		equal, isKnown := first.equals(args[1])
		if isKnown && slices.Contains([]string{"==", "!="}, instr.Name) {
			return []value{boolean(equal == (instr.Name == "=="))}
		}
	case ir.Assert:
		return e.assert(site, first)
	case ir.Field:
		e.seen.panicIf(first.class == missing)
		e.seen.dereferenceIf(first.class == absent, site)
	case ir.Load:
		return []value{e.load(site)}
	case ir.Store:
		e.store(site, args[1])
	case ir.MapStore, ir.Send:
		e.seen.escapeIf(slices.ContainsFunc(args, value.isArgument), site)
	case ir.Invoke, ir.Go, ir.Defer:
		return e.call(site, args)
	}
	return nil
}

// convert loses a zero value that goes into an interface, which is then not nil.
func convert(instr *ir.Instr, v value) []value {
	isBoxed := instr.Type.Shape == ir.Interface && instr.Owner != nil && instr.Owner.Shape != ir.Interface
	if isBoxed && v.class == zero {
		return nil
	}
	if isBoxed && v.class == wrapper {
		v.class = rewrapped
	}
	return []value{v}
}

func (e *evaluator) assert(site flow.Site, subject value) []value {
	t := site.Instr().Type
	isTombstone := t.Shape == ir.Struct && framework.RoleOf(t.Name) == framework.Tombstone
	if subject.class == rewrapped {
		e.seen.overlook()
		subject.class = tombstone
	}
	switch {
	case subject.class == absent && t.Kind != "":
		return []value{subject}
	case !subject.isArgument():
		return nil
	case t.Shape == ir.Interface && t.Name == "" && len(t.Methods) == 0:
		return []value{subject, boolean(true)}
	case subject.class == object && isTombstone:
		return []value{{}, boolean(false)}
	case subject.class == object:
		return nil
	case isTombstone:
		e.seen.recognise()
		return []value{{class: wrapper}, boolean(true)}
	}
	e.seen.reject(site)
	e.seen.panicIf(site.Instr().Index == 0)
	if t.Shape == ir.Pointer || t.Shape == ir.Interface {
		return []value{{class: missing}, boolean(false)}
	}
	return []value{{}, boolean(false)}
}

func (e *evaluator) load(site flow.Site) value {
	if held, ok := e.walk.typedField(site); ok {
		return held
	}
	location := site.Operand(0).Only()
	if held, ok := e.memory[location]; ok || location == nil {
		return held
	}
	// An older field may be left unset, or be set anywhere. A captured constant or a copy of an event is neither.
	isFixed := location.Field == "" || location.Root().ID >= e.walk.root.FirstObject
	loaded := site.Frame.Value(site.Reg)
	switch text, isConstant := loaded.Const(); {
	case !isFixed || !isConstant:
		return value{}
	case loaded.IsZero():
		return value{class: zero}
	default:
		return value{constant, text}
	}
}

func (e *evaluator) store(site flow.Site, stored value) {
	locations := site.Operand(0).Objects()
	// A call that is not followed could change a constant, so load takes those from the heap.
	if !stored.isArgument() && stored.class != wrapper {
		stored = value{}
	}
	for _, location := range locations {
		e.memory.set(location, stored)
	}
	if _, isField := fieldAt(site.Frame.Func, site.Instr().Args[0]); isField && stored.class == tombstone {
		e.seen.handOver(Handover{Site: site, siblings: e.siblings(site)})
	}
}

func (e *evaluator) call(site flow.Site, args []value) []value {
	call, step := site.Instr().Call, site.Step()
	e.seen.panicIf(call.Dispatch == ir.Dynamic && member(args, 0).class == missing)
	var all solution
	isComplete := step.Followed
	for _, callee := range step.Callees {
		var given []value
		switch {
		case step.Followed && e.bearsOn(site, callee, args):
			given = args
		case !callee.Func.Anonymous:
			isComplete = false
			e.seen.enqueueIf(callee.Actions&flow.Enqueues != 0)
			continue
		}
		s := e.walk.solve(callee, given, e.memory)
		if e.seen != nil {
			e.walk.observe(s)
		}
		if s.after != nil {
			all.addReturn(slices.Clone(s.results), s.after)
		}
	}
	if all.after != nil {
		e.memory = maps.Clone(all.after)
	}
	switch {
	case isComplete:
		return all.results
	case step.Followed:
		return nil
	}
	return e.library(site, args)
}

// bearsOn reports whether what is known here can decide anything in a callee.
func (e *evaluator) bearsOn(site flow.Site, callee *flow.Frame, args []value) bool {
	isLent := func(arg ir.Reg) bool { return e.memory[site.Frame.Value(arg).Only()].isArgument() }
	isFollowed := func(arg value) bool { return arg.isArgument() || arg.class == missing || arg.class == absent }
	isSmallTest := callee.Func.Weight <= maxTestWeight && slices.ContainsFunc(args, value.isConstant)
	return isSmallTest || slices.ContainsFunc(callee.Func.Params, isTypedDeletion) ||
		slices.ContainsFunc(args, isFollowed) || slices.ContainsFunc(site.Instr().Args, isLent)
}

func (e *evaluator) library(site flow.Site, args []value) []value {
	call := site.Instr().Call
	isGiven := slices.Contains(args, value{class: tombstone})
	meaning := meaningAt(site)
	e.seen.dereferenceIf(member(args, 0).class == absent && readsMetadata(meaning), site)
	switch {
	case meaning.Op == framework.NewError:
		return []value{{class: failure}}
	case meaning.Op.IsEnqueue() && isGiven:
		e.seen.handOver(Handover{Site: site})
	case meaning.Op.IsEnqueue():
		e.seen.enqueueIf(true)
	case !isGiven || meaning.Op.IsQueue():
	case meaning.Role == framework.TombstoneKeyFunc:
		e.seen.recognise()
	case meaning.Role == framework.KeyFunc || framework.RejectsTombstone(call.Func):
		e.seen.reject(site)
		return []value{{}, {class: failure}}
	default:
		e.seen.escapeIf(true, site)
	}
	return nil
}
