package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func (a *activation) call(instr *ir.Instr) *Value {
	call, args := instr.Call, a.operands(instr)
	meaning := call.Meaning
	if call.Dispatch == ir.Dynamic && meaning.Has(framework.Guessed) {
		meaning = narrowedQueue(args[0], call.Name, meaning)
	}
	if call.Dispatch == ir.Dynamic && meaning.Op.IsWrite() && !meaning.Has(framework.Guessed) && a.reachesOwnWriter(call, args[0]) {
		meaning.Traits |= framework.Guessed
	}
	switch {
	case call.Hints&ir.Retries != 0:
		meaning = framework.Meaning{Op: framework.QueueAddRateLimited, Key: framework.None}
	case call.Hints&ir.External != 0:
		meaning = framework.Meaning{Op: framework.External, Arg: framework.None, Traits: framework.Mutates}
	case call.Hints&ir.ExternalRead != 0:
		meaning = externalRead
	case meaning.Has(framework.Guessed):
		targets := a.targets(call, args)
		if areExternalReads(targets) {
			meaning = externalRead
			break
		}
		if call.Dispatch == ir.Static && len(targets) == 1 && addsJitter(targets[0].Func, args) {
			meaning = framework.Meaning{Op: framework.Jitter}
			break
		}
		summary := a.summaryOf(targets, args)
		if summary.isReady() {
			return a.summarised(summary, call, args)
		}
		result, outcome := a.follow(targets, args)
		switch {
		case len(targets) > 0 && outcome == follow:
			step := a.step(a.site)
			if step.Followed = true; summary != nil && len(step.Callees) > 0 {
				summary.learn(step.Callees[0])
			}
			return untuple(result)
		case len(targets) == 0 && call.Dispatch == ir.Indirect:
			meaning = libraryValue(a.frame.Value(call.Value), meaning)
		case outcome == recur && call.ErrorResult() >= 0:
			meaning = framework.Meaning{Op: framework.KubeHelper, Traits: framework.Mutates}
		case outcome == lose || outcome == recur:
			meaning = framework.Meaning{Op: framework.OutOfView}
		case meaning.Op == framework.OutOfView && (len(targets) > 0 || a.isHarmless(call)):
			meaning.Op = harmlessOp(call)
		case meaning.Op.IsRemote() && len(targets) > 0 && targets[0].Func != nil:
			meaning = framework.Meaning{Op: harmlessOp(call)}
		}
	}
	effect := a.newEffect(meaning, args)
	a.step(a.site).Effect = effect
	return tupleOf(a.library(effect, call))
}

// reachesOwnWriter reports whether a write through the project's own interface goes to its own wrapper, which
// does more than hand on the outcome of the same write.
func (a *activation) reachesOwnWriter(call *ir.Call, receiver *Value) bool {
	iface := a.resolve(call.Interface)
	if iface == nil || len(iface.Methods) == 0 {
		return false
	}
	targets := a.Methods(receiver, call.Name)
	if len(targets) != 1 || len(receiver.Refs) != 1 || targets[0].Func == nil || len(targets[0].Func.Blocks) == 1 {
		return false
	}
	return slices.ContainsFunc(targets[0].Func.Instrs, func(instr ir.Instr) bool {
		return instr.Call != nil && instr.Call.Meaning.Op == call.Meaning.Op
	})
}

var externalRead = framework.Meaning{Op: framework.External, Arg: framework.None}

// areExternalReads makes that hint hold for a function that is reached through an interface or a value.
func areExternalReads(targets []Callable) bool {
	for _, target := range targets {
		if target.Func == nil || target.Func.Hints&ir.ExternalRead == 0 {
			return false
		}
	}
	return len(targets) > 0
}

// libraryValue returns the meaning of a library's function that was passed as a value.
func libraryValue(function *Value, otherwise framework.Meaning) framework.Meaning {
	if only := function.Only(); only != nil && only.Callable != nil {
		if meaning, ok := framework.FunctionNamed(only.Site.Instr().Name); ok {
			return meaning
		}
	}
	return otherwise
}

// narrowedQueue returns the meaning of a work queue's method that is called through an interface with only some of them.
func narrowedQueue(receiver *Value, method string, otherwise framework.Meaning) framework.Meaning {
	meaning, isOfQueue := framework.QueueMethodNamed(method)
	isOther := func(object *Object) bool { return object.Type == nil || !object.Type.Queue }
	if !isOfQueue || len(receiver.Refs) == 0 || slices.ContainsFunc(receiver.Refs, isOther) {
		return otherwise
	}
	return meaning
}

// tupleOf is the value of a call with those results.
func tupleOf(results []*Value) *Value {
	if len(results) == 1 {
		return results[0]
	}
	return &Value{tuple: results}
}

func untuple(results *Value) *Value {
	if results != nil && len(results.tuple) == 1 {
		return results.tuple[0]
	}
	return results
}

// isHarmless reports whether a first-party callee has no body because it is generated or only
// computes, and not because it is too many imports away.
func (a *activation) isHarmless(call *ir.Call) bool {
	_, inView := a.Program.Hops(ir.PackageOf(call.Func))
	return call.Dispatch == ir.Static && inView
}

func harmlessOp(call *ir.Call) framework.Op {
	if len(call.Results) == 0 || len(call.Results) == 1 && call.ErrorResult() == 0 {
		return framework.Fill
	}
	return framework.Pure
}

// follow runs each target. The verdict is follow only if none was lost and one at least was run.
func (a *activation) follow(targets []Callable, args []*Value) (*Value, verdict) {
	var result *Value
	outcome := skip
	for _, target := range targets {
		if target.Func == nil {
			continue
		}
		if target.Func.Hints&(ir.Retries|ir.External) != 0 {
			a.recordHint(target.Func.Hints, args)
		}
		switch judged := a.judge(target.Func, a.frame); judged {
		case lose:
			a.giveUp(TooDeep, targets...)
			return nil, judged
		case recur:
			return nil, judged
		case follow:
			actual := args
			if target.Receiver != nil {
				actual = append([]*Value{target.Receiver}, args[1:]...)
			}
			if !a.defersWorker(target, actual, a.site) {
				result, outcome = Join(result, a.enterOnce(target, actual).result), follow
			}
		}
	}
	return result, outcome
}

// recordHint makes a hint on a method hold when it is reached through an interface or a value.
func (a *activation) recordHint(hints ir.Hint, args []*Value) {
	effect := a.newEffect(framework.Meaning{}, args)
	if hints&ir.Retries != 0 {
		effect.Meaning = framework.Meaning{Op: framework.QueueAddRateLimited, Key: framework.None}
		a.record(effect, Enqueues)
		return
	}
	effect.Meaning = framework.Meaning{Op: framework.External, Arg: framework.None, Traits: framework.Mutates}
	a.record(effect, MutatesOutside)
}

func (a *activation) targets(call *ir.Call, args []*Value) []Callable {
	switch call.Dispatch {
	case ir.Indirect:
		if a.frame.Value(call.Value).isCutShort() {
			a.giveUp(TooManyTargets)
		}
		return Callables(a.frame.Value(call.Value))
	case ir.Dynamic:
		return a.dispatch(args[0], call.Name, a.resolve(call.Interface))
	}
	fn := a.Program.Func(call.Func)
	if fn == nil {
		if mayAct := call.Meaning.Op == framework.OutOfView || call.Meaning.Op.IsRemote(); mayAct && a.isAtEdgeOfView() {
			a.giveUp(TooFar)
		}
		return nil
	}
	typeArgs := make([]*ir.Type, len(call.TypeArgs))
	for i, arg := range call.TypeArgs {
		typeArgs[i] = a.resolve(arg)
	}
	return []Callable{{Func: fn, typeArgs: bind(fn, typeArgs)}}
}

// Callables lists the functions that v may be.
func Callables(v *Value) []Callable {
	var callables []Callable
	for _, ref := range v.Objects() {
		if ref.Callable != nil && ref.Callable.Func != nil {
			callables = append(callables, *ref.Callable)
		}
	}
	return callables
}

func bind(fn *ir.Func, typeArgs []*ir.Type) map[string]*ir.Type {
	if len(typeArgs) == 0 || len(typeArgs) != len(fn.TypeParams) {
		return nil
	}
	bound := make(map[string]*ir.Type, len(typeArgs))
	for i, name := range fn.TypeParams {
		bound[name] = typeArgs[i]
	}
	return bound
}

// dispatch finds the methods that a call on an interface value reaches: those of the values seen
// to flow there, or else those of the few types in view that implement the interface.
func (a *activation) dispatch(receiver *Value, name string, iface *ir.Type) []Callable {
	targets := a.Methods(receiver, name)
	if len(targets) > 0 && receiver.isCutShort() {
		a.giveUp(TooManyTargets)
	}
	if len(targets) > 0 || iface == nil || len(iface.Methods) == 0 {
		return targets
	}
	implementers := a.Program.Implementers(iface)
	if len(implementers) > ir.MaxImplementers {
		for _, decl := range implementers {
			if method := a.Program.Func(decl.Method(name)); method != nil && method.Traits != 0 {
				targets = append(targets, Callable{Func: method})
			}
		}
		if len(targets) > 0 {
			a.giveUp(TooManyTargets, targets...)
		}
		return nil
	}
	for _, decl := range implementers {
		// A wrapper that implements the interface is not what its own field holds.
		if a.frame.Func.Receiver == decl.Type.Name || decl.Type.Kind != "" && len(implementers) > 1 {
			continue
		}
		instance := receiver
		if len(receiver.Refs) != 1 || receiver.Refs[0].API == nil {
			instance = Ref(a.opaque(decl.Type, receiver.Origins()))
		}
		targets = append(targets, a.methodOf(decl, instance.Refs[0], name, 0)...)
	}
	return targets
}

// Methods returns the named method of each first-party value that v may be.
func (w *World) Methods(v *Value, name string) []Callable {
	return w.methods(v, name, 0)
}

func (w *World) methods(v *Value, name string, depth int) []Callable {
	var found []Callable
	for _, ref := range v.Objects() {
		if ref.Type == nil {
			continue
		}
		if decl := w.Program.Decl(ref.Type.Name); decl != nil {
			found = append(found, w.methodOf(decl, ref, name, depth)...)
		}
	}
	return found
}

const maxEmbedding = 4

func (w *World) methodOf(decl *ir.Decl, receiver *Object, name string, depth int) []Callable {
	if id := decl.Method(name); id != "" {
		method := Callable{Func: w.Program.Func(id), Receiver: Ref(receiver)}
		if method.Func != nil && receiver.Type != nil {
			method.typeArgs = bind(method.Func, receiver.Type.Args)
		}
		return []Callable{method}
	}
	for _, embedded := range decl.Embedded {
		if depth == maxEmbedding {
			break
		}
		if found := w.methods(w.load(w.part(receiver, embedded.Field), embedded.Type), name, depth+1); len(found) > 0 {
			return found
		}
	}
	return nil
}

// Unwrap sees through the wrapper that the compiler makes for a method value.
func (w *World) Unwrap(callable Callable) Callable {
	if !callable.Func.Synthetic || len(callable.free) != 1 {
		return callable
	}
	for i := range callable.Func.Instrs {
		if call := callable.Func.Instrs[i].Call; call != nil {
			if methods := w.Methods(callable.free[0], call.Name); len(methods) == 1 && methods[0].Func != nil {
				return methods[0]
			}
		}
	}
	return callable
}

// Captured lists what a function value holds on to.
func (c Callable) Captured() []*Value { return append([]*Value{c.Receiver}, c.free...) }
