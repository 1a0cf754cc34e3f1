package sharing

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Budgets of one walk. A call past them is recorded as unfollowed.
const (
	maxSteps = 200_000
	maxDepth = 12
)

func (a *activation) call(site flow.Site, args []value) []value {
	targets := a.targets(site)
	if len(targets) == 0 {
		return a.library(site, args)
	}
	before := a.memory
	var after memory
	results := make([]value, len(site.Instr().Call.Results))
	for _, callee := range targets {
		a.memory = before
		for i, result := range a.follow(site, callee, args) {
			if i < len(results) {
				results[i] = a.memory.join(results[i], result)
			}
		}
		after = merge(after, a.memory)
	}
	a.memory = after
	return results
}

func (a *activation) targets(site flow.Site) (targets []target) {
	instr := site.Instr()
	if called := a.value(instr.Call.Value).closure; called != nil && called.fn != nil {
		return []target{{fn: called.fn, free: called.free}}
	}
	if a.resolved != nil && a.resolved.Step(site.Reg).Followed {
		for _, callee := range a.resolved.Step(site.Reg).Callees {
			targets = append(targets, target{fn: callee.Func, resolved: callee})
		}
		return targets
	}
	if method := a.methodOfCached(instr); method != nil {
		return []target{{fn: method}}
	}
	for _, fn := range a.bodies(instr) {
		targets = append(targets, target{fn: fn})
	}
	return targets
}

// methodOfCached resolves a call through an interface that holds a cached object of a known kind.
func (a *activation) methodOfCached(instr *ir.Instr) *ir.Func {
	if instr.Call.Dispatch != ir.Dynamic || !instr.Call.Meaning.Has(framework.Guessed) {
		return nil
	}
	receiver := a.value(instr.Args[0])
	if !receiver.isCached() || receiver.path() != "" {
		return nil
	}
	if decl := a.program.Decl(string(receiver.origin.Kind)); decl != nil {
		return a.program.Func(decl.Method(instr.Call.Name))
	}
	return nil
}

func (a *activation) follow(site flow.Site, callee target, args []value) []value {
	isShared := func(v value) bool { return a.memory.reaches(v, 0) }
	if !slices.ContainsFunc(args, isShared) && !slices.ContainsFunc(callee.free, isShared) && !a.yields(callee.fn) {
		return nil
	}
	for caller := range site.Stack() {
		if caller.Frame.Func == callee.fn {
			a.forget(args)
			return nil
		}
	}
	if site.Frame.Depth >= maxDepth || a.steps > maxSteps {
		if i := slices.IndexFunc(args, value.isCached); i >= 0 {
			a.writes = append(a.writes, Write{Site: site, Origin: args[i].origin, Unfollowed: true})
		}
		a.forget(args)
		return nil
	}
	return a.enter(&flow.Frame{Func: callee.fn, Caller: site, Depth: site.Frame.Depth + 1}, callee, args)
}

// forget drops what is known of the variables that a call may overwrite.
func (w *walk) forget(args []value) {
	for _, arg := range args {
		if arg.isLocal() {
			w.memory.clear(arg.place)
			w.memory.store(arg.place, value{})
		}
	}
}

func (a *activation) library(site flow.Site, args []value) []value {
	call := site.Instr().Call
	meaning := call.Meaning
	subject := member(args, int(meaning.Arg))
	if meaning.Op == framework.GetField || meaning.Op == framework.SetField {
		subject = a.metaField(site, subject)
	}
	if written := framework.WrittenArgument(call.Func, meaning); meaning.Op == framework.SetField {
		a.write(site, subject)
		a.put(subject, member(args, int(meaning.Arg)+1), &ir.Type{Shape: ir.Collection})
	} else if written != framework.None {
		a.write(site, member(args, int(written)))
	}
	if framework.AddsToStore(call.Func) && args[1].isCached() && !args[1].orNew {
		a.insertions = append(a.insertions, insertion{site, args[1].origin})
	}
	for _, arg := range args {
		if arg.closure != nil && arg.closure.fn != nil {
			a.follow(site, target{fn: arg.closure.fn, free: arg.closure.free}, nil)
		}
	}
	switch {
	case meaning.Has(framework.Shared):
		return []value{a.read(site)}
	case meaning.Op == framework.DeepCopy:
		return []value{{copied: true}}
	case meaning.Op == framework.DeepCopyInto:
		a.forget(args[1:])
	case meaning.Op == framework.OutOfView, meaning.Op.IsRead():
		a.forget(args)
		if skipsCopy(a.fn, site.Instr()) {
			a.fillShallow(site, subject)
		}
	case meaning.Op == framework.GetField && call.Name == "Get"+meaning.Detail && !a.mayBeUnstructured(site, subject):
		return []value{a.load(subject, call.Results[0])}
	case meaning.Op == framework.GetCondition && call.Results[0].Shape == ir.Pointer && !a.isObject(site, meaning.Arg):
		return []value{subject.part(elements)}
	case meaning.Op == framework.Identity && call.Results[0].Shape != ir.Collection, framework.ReturnsPart(call.Name):
		return []value{subject}
	}
	return nil
}

func (a *activation) read(site flow.Site) value {
	meaning := site.Instr().Call.Meaning
	object := value{origin: &Origin{site, meaning.Kind}, unproven: meaning.Kind == ""}
	if meaning.Op == framework.Get {
		return object
	}
	// The slice is the caller's own; its elements are not.
	list := a.fresh()
	a.memory.store(list.part(elements).place, object)
	return list
}

func (a *activation) argumentType(site flow.Site, i int8) *ir.Type {
	if args := site.Instr().Args; i >= 0 && args[i] != ir.NoReg && a.fn.Instrs[args[i]].Type != nil {
		return a.fn.Instrs[args[i]].Type
	}
	return new(ir.Type)
}

// isObject tells a helper that is given an object, and may copy from it, from one given its conditions.
func (a *activation) isObject(site flow.Site, i int8) bool {
	return a.argumentType(site, i).Shape != ir.Collection
}

// metaField returns the address of the field that an accessor reads or writes.
func (a *activation) metaField(site flow.Site, subject value) value {
	meaning := site.Instr().Call.Meaning
	if t := a.argumentType(site, meaning.Arg); t.Shape == ir.Interface || t.Kind != "" {
		subject = subject.part("." + framework.MetaField)
	}
	return subject.part("." + meaning.Detail)
}

// mayBeUnstructured recognises the objects whose getters return copies.
func (a *activation) mayBeUnstructured(site flow.Site, subject value) bool {
	t := a.argumentType(site, 0)
	isOfUnknownKind := t.Shape == ir.Interface && subject.origin != nil && !framework.IsKnown(subject.origin.Kind)
	return t.Kind == framework.Dynamic || isOfUnknownKind
}
