package maporder

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Budgets of one walk. A call past them is taken to sort what it is given.
const (
	maxSteps  = 200_000
	maxVisits = 2_000_000
	maxDepth  = 24
)

// The weights up to which a callee is entered though it is given nothing unordered.
const (
	// getterWeight is for one that returns a reference, which may be into its arguments, or that may set a variable of its caller's.
	getterWeight = 80
	// helperWeight is for one that may compare two values, or add to a list in an unordered loop.
	helperWeight = 1000
)

func (a *activation) call(instr *ir.Instr) []value {
	args := a.operands(instr)
	if !instr.Call.Meaning.Has(framework.Guessed) || instr.Call.Order != framework.NoOrder {
		return a.library(instr, args)
	}
	called := a.value(instr.Call.Value)
	if bodies := closures(args...); len(ownMarks(called)) > 0 && len(bodies) == 1 {
		a.iterate(called, bodies[0])
		return nil
	}
	targets := a.targets(instr, called, nth(args, 0))
	if len(targets) == 0 {
		return a.library(instr, args)
	}
	var results []value
	isGivenMarks := a.mayHoldMarks(args...) || a.mayHoldMarks(called)
	for _, callee := range targets {
		switch {
		case isGivenMarks || a.matters(callee, args):
			results = joinResults(results, a.follow(callee, args))
		case callee.fn.Shuffles && !a.contained[callee.fn]:
			results = joinResults(results, a.explore(callee, args))
		default:
			results = joinResults(results, a.skip(callee, args))
		}
	}
	return results
}

func closures(values ...value) (found []*closure) {
	for _, v := range values {
		for _, p := range v.places {
			if p.closure != nil && p.closure.fn != nil {
				found = append(found, p.closure)
			}
		}
	}
	return found
}

// targets goes by the values that were seen to come here, and else by the types in view.
func (a *activation) targets(instr *ir.Instr, called, receiver value) []*closure {
	targets := closures(called)
	add := func(fn *ir.Func) {
		if fn != nil && !slices.ContainsFunc(targets, func(known *closure) bool { return known.fn == fn }) {
			targets = append(targets, &closure{fn: fn})
		}
	}
	for _, p := range receiver.places {
		if instr.Call.Dispatch == ir.Dynamic && p.typ != nil && a.program.Decl(p.typ.Name) != nil {
			add(a.program.Func(a.program.Decl(p.typ.Name).Method(instr.Call.Name)))
		}
	}
	if len(targets) > 0 {
		return targets
	}
	for fn := range a.program.Targets(instr) {
		// A wrapper that implements the interface is not what its own field holds.
		if instr.Call.Dispatch == ir.Static || fn.Receiver != a.fn.Receiver {
			add(fn)
		}
	}
	return targets
}

// matters reports whether a call that is given nothing unordered is worth entering, whatever ranges it has.
func (a *activation) matters(callee *closure, args []value) bool {
	fn := callee.fn
	returnsReference := slices.ContainsFunc(fn.Results, func(t *ir.Type) bool { return t.IsReference() && !t.Is(ir.Error) })
	switch {
	case fn.Weight <= getterWeight && (returnsReference || len(variablesAmong(args, callee.free)) > 0):
		return true
	case a.isInUnorderedLoop() && (fn.Weight <= helperWeight || fn.Traits&ir.Acts == 0):
		return true
	case fn.Weight <= helperWeight && a.hasMarks() && mayCompare(fn):
		return true
	}
	return fn.Traits&ir.Dispatches != 0 && slices.ContainsFunc(args, func(arg value) bool { return a.holdsShuffler(arg, 1) })
}

func variablesAmong(args, free []value) (variables []*place) {
	for _, v := range slices.Concat(args, free) {
		for _, p := range v.places {
			if p.isVariable {
				variables = append(variables, p)
			}
		}
	}
	return variables
}

func mayCompare(fn *ir.Func) bool {
	return len(fn.Params) > 1 && slices.ContainsFunc(fn.Results, func(t *ir.Type) bool { return t.Is(ir.Bool) })
}

// holdsShuffler reports whether v is, or lists, a function or a value with a method that may build in a map's order.
func (a *activation) holdsShuffler(v value, depth int) bool {
	return slices.ContainsFunc(v.places, func(p *place) bool {
		switch {
		case p.closure != nil:
			return p.closure.fn != nil && p.closure.fn.Shuffles
		case p.typ != nil && p.isNew:
			return slices.ContainsFunc(a.program.Methods(a.program.Decl(p.typ.Name)), func(method *ir.Func) bool { return method.Shuffles })
		}
		return depth > 0 && slices.ContainsFunc(p.members, func(member *place) bool {
			return slices.ContainsFunc(member.versions, func(held version) bool { return a.holdsShuffler(held.value, depth-1) })
		})
	})
}

func (a *activation) follow(callee *closure, args []value) []value {
	isTooFar := a.site.Frame.Depth >= maxDepth || a.steps > maxSteps || a.visits > maxVisits
	for caller := range a.site.Stack() {
		if caller.Frame.Func == callee.fn {
			return a.skip(callee, args)
		}
	}
	if isTooFar {
		a.spared++
		a.forget(slices.Concat(args, callee.free)...)
		return a.skip(callee, args)
	}
	results := a.enter(&flow.Frame{Func: callee.fn, Caller: a.site, Depth: a.site.Frame.Depth + 1}, callee, args, a.gate)
	for i := range results {
		results[i].varies = max(results[i].varies, variation(args...))
	}
	return results
}

// explore enters a call for the sake of its own ranges, and notes if it lets none of their orders out.
func (a *activation) explore(callee *closure, args []value) []value {
	marked, spared := len(a.marked), a.spared
	if a.gate.isShut || a.gate.isOnce {
		return a.skip(callee, args)
	}
	results := a.follow(callee, args)
	if a.spared == spared && len(a.marksIn(slices.Concat(results, args, callee.free)...)) == 0 {
		a.contained[callee.fn], a.marked = true, a.marked[:min(marked, len(a.marked))]
	}
	return results
}

// skip stands for a call that is not entered. One that talks to the cluster may read into the objects that it is given.
func (a *activation) skip(callee *closure, args []value) []value {
	fn := callee.fn
	for _, p := range variablesAmong(args, callee.free) {
		// A flag may now have either value.
		if len(p.versions) > 0 && p.versions[len(p.versions)-1].test != nil {
			a.set(p, value{}, false)
		}
	}
	outgrow(args...)
	results := a.results(fn.Results, args)
	mayRead := fn.Traits&ir.Acts != 0
	for _, arg := range args {
		for _, p := range arg.places {
			p.isNew = p.isNew && (!mayRead || p.kind() == "")
		}
	}
	for _, result := range results {
		for _, p := range result.places {
			p.isNew = !mayRead
		}
	}
	return results
}

func (a *activation) results(types []*ir.Type, args []value) []value {
	results := make([]value, len(types))
	for i, t := range types {
		results[i] = a.unknown(t)
		results[i].varies = variation(args...)
	}
	return results
}
