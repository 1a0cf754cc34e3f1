package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// activation executes one frame.
type activation struct {
	*Run
	*World
	frame *Frame
	args  []*Value
	free  []*Value
	site  Site
	// heavyCalls holds the callees that a later call may repeat.
	heavyCalls []*Frame
}

func (a *activation) execute() {
	fn := a.frame.Func
	var deferred []ir.Reg
	for index, block := range fn.Blocks {
		for reg := block.Start; reg < block.End; reg++ {
			if a.site = (Site{a.frame, reg}); fn.Instrs[reg].Op == ir.Defer {
				deferred = append(deferred, reg)
				continue
			}
			a.frame.values[reg] = a.evaluate(&fn.Instrs[reg])
		}
		for _, succ := range block.Succs {
			if int(succ) <= index {
				a.closeLoops(succ)
			}
		}
	}
	for _, reg := range slices.Backward(deferred) {
		a.site = Site{a.frame, reg}
		a.call(&fn.Instrs[reg])
	}
	a.finishResults()
}

// closeLoops closes a loop and those around it, whose way back may have come before its body.
func (a *activation) closeLoops(head int32) {
	blocks := a.frame.Func.Blocks
	for at := head; at >= 0 && (at == head || blocks[at].InLoop); at = blocks[at].Dominator {
		if slices.ContainsFunc(blocks[at].Preds, func(pred int32) bool { return pred >= at }) {
			a.closeLoop(blocks[at])
		}
	}
}

// closeLoop lets what follows a loop see the values that its body carries round.
func (a *activation) closeLoop(head ir.Block) {
	for reg := head.Start; reg < head.End; reg++ {
		if instr := &a.frame.Func.Instrs[reg]; instr.Op == ir.Phi {
			a.frame.values[reg] = a.withConditions(a.joinOperands(instr), reg, a.frame.Func.BlockOf(reg)+1)
		}
	}
}

// finishResults makes each plain result depend on the conditions that chose it.
func (a *activation) finishResults() {
	frame := a.frame
	results := make([]*Value, len(frame.Func.Results))
	for i, t := range frame.Func.Results {
		results[i] = frame.result.Member(i)
		if t.Shape == ir.Scalar && (len(results[i].Consts) > 1 || len(results[i].Consts) == 1 && results[i].Open) {
			results[i] = results[i].alsoFrom(frame.tested)
		}
		if t.Shape == ir.Pointer && frame.Actions == 0 && findsCopy(results[i]) {
			results[i] = results[i].alsoFrom(frame.tested)
		}
		if t.Is(ir.Duration) {
			results[i] = a.asDelay(results[i], t)
		}
	}
	frame.result = &Value{tuple: results}
}

// findsCopy recognises the result of a search that is nil or a copy of what was found, and so has no origins of its own.
func findsCopy(result *Value) bool {
	return result.Zero && result.Only() != nil && len(result.Only().copies) > 0 && len(result.Origins()) == 0
}

// asDelay marks a duration as this function's. Of its other origins only those of time are kept,
// lest they crowd the marks out.
func (a *activation) asDelay(duration *Value, t *ir.Type) *Value {
	mark := a.delays[a.frame.Func]
	if mark == nil {
		mark = a.object(t)
		mark.Source, mark.Site, a.delays[a.frame.Func] = Delay, Site{Frame: a.frame}, mark
	}
	marked := *duration
	marked.From = slices.DeleteFunc(slices.Clone(duration.From), func(origin *Object) bool { return origin.Source != Delay && origin.Source != Clock })
	return marked.alsoFrom(mark.itself())
}

func (a *activation) operand(instr *ir.Instr, i int) *Value {
	if value := a.frame.Value(instr.Args[i]); value != nil {
		return value
	}
	return unknown
}

func (a *activation) operands(instr *ir.Instr) []*Value {
	values := a.arena.registers.Make(len(instr.Args))
	for i := range values {
		values[i] = a.operand(instr, i)
	}
	return values
}

func (a *activation) joinOperands(instr *ir.Instr) (joined *Value) {
	for _, arg := range instr.Args {
		joined = Join(joined, a.frame.Value(arg))
	}
	return joined
}

// resolve replaces type parameters by the frame's type arguments.
func (a *activation) resolve(t *ir.Type) *ir.Type {
	if t == nil || a.frame.typeArgs == nil {
		return t
	}
	if bound := a.frame.typeArgs[t.Name]; bound != nil {
		if t.Shape != ir.Pointer {
			return bound
		}
		pointer := *bound
		pointer.Shape = ir.Pointer
		return &pointer
	}
	if len(t.Args) == 0 {
		return t
	}
	resolved := *t
	resolved.Args = make([]*ir.Type, len(t.Args))
	for i, arg := range t.Args {
		resolved.Args[i] = a.resolve(arg)
	}
	return &resolved
}

func (a *activation) allocate(t *ir.Type) *Object {
	object := a.object(a.resolve(t))
	object.Site = a.site
	return object
}

func (a *activation) evaluate(instr *ir.Instr) *Value {
	switch instr.Op {
	case ir.Param:
		return a.bound(a.args, instr)
	case ir.Free:
		return a.bound(a.free, instr)
	case ir.Const:
		return a.constant(instr.Name)
	case ir.Zero:
		return a.zero(instr)
	case ir.Global:
		return Ref(a.global(instr.Name, instr.Type))
	case ir.Closure:
		closure := a.allocate(instr.Type)
		closure.Callable = &Callable{Func: a.Program.Func(instr.Name), free: a.operands(instr), typeArgs: a.frame.typeArgs}
		return Ref(closure)
	case ir.Alloc:
		return a.alloc(instr)
	case ir.Field, ir.Element, ir.Load, ir.Store, ir.Lookup, ir.MapStore, ir.MapDelete, ir.Next, ir.List, ir.Append:
		return a.access(instr)
	case ir.Extract:
		return a.operand(instr, 0).Member(int(instr.Index))
	case ir.Convert:
		return a.convert(instr)
	case ir.Assert:
		return a.assert(instr)
	case ir.Slice:
		return a.slice(instr)
	case ir.Binary:
		return a.binary(instr)
	case ir.Phi:
		return a.phi(instr)
	case ir.Invoke, ir.Go:
		return a.call(instr)
	case ir.Send:
		if a.frame.Func.SendsEvent(a.site.Reg) {
			a.record(&Effect{Site: a.site, Meaning: framework.Meaning{Op: framework.Spawn}}, Enqueues)
		}
	case ir.If:
		a.noteTest(a.operand(instr, 0))
	case ir.Return:
		a.frame.result = Join(a.frame.result, &Value{tuple: a.operands(instr)})
	case ir.Derive, ir.Not, ir.Len:
		return a.unknownFrom(a.resolve(instr.Type), a.OriginsWithin(a.operands(instr)...))
	}
	return nil
}

func (a *activation) bound(values []*Value, instr *ir.Instr) *Value {
	if i := int(instr.Index); i < len(values) && values[i] != nil && values[i] != unknown {
		return values[i]
	}
	return a.Unknown(a.resolve(instr.Type))
}

func (a *activation) zero(instr *ir.Instr) *Value {
	switch a.resolve(instr.Type).Shape {
	case ir.Scalar:
		return a.constant(instr.Name)
	case ir.Struct:
		return Ref(a.allocate(instr.Type))
	}
	return zeroValue
}

func (a *activation) alloc(instr *ir.Instr) *Value {
	object := a.allocate(instr.Type)
	if object.Type.Shape != ir.Struct {
		// A variable that points to an API object is not one itself.
		object.API = nil
	} else if a.Setup && (instr.Name == "complit" || instr.Name == "new" || !a.isAssigned()) {
		if decl := a.Program.Decl(object.Type.Name); decl != nil && len(decl.Methods) > 0 {
			a.instances[object.Type.Name] = append(a.instances[object.Type.Name], object)
		}
	}
	return Ref(object)
}

// moveInstance lets a variable stand for the literal that it starts as, since it is the variable that is filled in further.
func (a *activation) moveInstance(variable, literal *Object) {
	isLocal := func(object *Object) bool {
		return object != nil && object.Site.Frame == a.frame && object.Site.Instr().Op == ir.Alloc && object.Type.Shape == ir.Struct
	}
	if !a.Setup || !isLocal(variable) || !isLocal(literal) || literal.Site.Instr().Name != "complit" {
		return
	}
	instances := a.instances[literal.Type.Name]
	if i := slices.Index(instances, literal); i >= 0 && !slices.Contains(instances, variable) {
		a.instances[literal.Type.Name] = slices.Replace(slices.Clone(instances), i, i+1, variable)
	}
}

// isAssigned reports whether the variable just made gets a whole struct at once, as a copy does.
func (a *activation) isAssigned() bool {
	fn, reg := a.frame.Func, a.site.Reg
	return slices.ContainsFunc(fn.Users(reg), func(user ir.Reg) bool {
		return fn.Instrs[user].Op == ir.Store && fn.Instrs[user].Args[0] == reg
	})
}

func (a *activation) phi(instr *ir.Instr) *Value {
	value, fn := a.joinOperands(instr), a.frame.Func
	isScalar := instr.Type != nil && instr.Type.Shape == ir.Scalar
	if isScalar && slices.ContainsFunc(instr.Args, func(arg ir.Reg) bool { return arg == ir.NoReg || arg > a.site.Reg }) {
		value = Join(value, unknown)
	}
	return a.withConditions(value, a.site.Reg, fn.Blocks[fn.BlockOf(a.site.Reg)].Dominator)
}
