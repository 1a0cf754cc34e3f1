package maporder

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// library evaluates a call whose body is out of view.
func (a *activation) library(instr *ir.Instr, args []value) []value {
	call := instr.Call
	if call.Meaning.Op == framework.Log || call.Meaning.Op.IsAboutErrors() && call.Meaning.Op != framework.HasReason {
		return nil
	}
	results := a.results(call.Results, args)
	first := nth(results, 0)
	switch {
	case call.Order != framework.NoOrder:
		first = a.reorder(instr, args, first)
	case call.Meaning.Op.IsRemote():
		a.remote(instr, args)
	case call.Meaning.Op.IsInMemory():
		first = a.inMemory(instr, args, first)
	default:
		first = a.general(instr, args, first)
	}
	if outgrow(args...); len(results) > 0 {
		results[0] = first
	}
	return results
}

// reorder evaluates the calls that the table of orders explains, and returns their first result.
func (a *activation) reorder(instr *ir.Instr, args []value, result value) value {
	switch order, first := instr.Call.Order, nth(args, 0); order {
	case framework.Shuffles:
		if !a.hasOneOrder(first) {
			return a.withMarks(at(a.collection(first)), a.newOrder())
		}
	case framework.Sorts:
		a.sort(first, sorterDepth)
	case framework.Sorted:
		result = at(a.collection(first))
		a.sort(result, 0)
	case framework.Resets:
		for _, p := range first.places {
			p.marks, p.born = nil, a.now()
		}
	case framework.Keeps:
		return a.kept(instr, args)
	case framework.Renders, framework.Hashes:
		return a.rendered(instr, args, result)
	case framework.WrapsWriter:
		return first
	case framework.PutsInFirst:
		a.putSomewhere(first, args[1:]...)
	case framework.PutsInSecond:
		a.putSomewhere(args[1], first)
	case framework.Configures:
		a.configure(instr, first, args[1:])
		return first
	case framework.Matches:
		result.test = &test{ifFalse: gate{isOnce: true}}
	case framework.Contains:
		a.noteCompared(ownMarks(first))
		if variation(args...) != 0 {
			result.test = a.sameness()
		}
	}
	return result
}

// sorterDepth is how deep the slice may lie in a value that implements sort.Interface.
const sorterDepth = 1

func (a *activation) sort(v value, depth int) {
	for _, p := range v.places {
		a.noteCompared(p.marks)
		p.marks, p.isSorted = nil, true
		for i := 0; depth > 0 && i <= len(p.parts); i++ {
			holder := p
			if i < len(p.parts) {
				holder = p.parts[i]
			}
			for _, held := range holder.versions {
				a.sort(held.value, depth-1)
			}
		}
	}
}

func (a *activation) kept(instr *ir.Instr, args []value) value {
	// slices.Concat takes a list of lists.
	if a.isList(instr, 0) {
		args = []value{a.load(a.members(args[0], anyMember), instr.Type)}
		args[0].growth = a.value(instr.Args[0]).growth
	}
	result := a.appended(instr.Type, args...)
	if onlyTakesAway := len(closures(args...)) > 0 || len(args) == 1 && !a.isList(instr, 0) || strings.HasPrefix(instr.Call.Name, "Delete"); onlyTakesAway {
		result.growth = args[0].growth
	}
	return result
}

func (a *activation) isList(instr *ir.Instr, i int) bool {
	return instr.Args[i] != ir.NoReg && a.fn.Instrs[instr.Args[i]].Op == ir.List
}

func (a *activation) rendered(instr *ir.Instr, args []value, result value) value {
	marks := slices.Clone(a.marksIn(args...))
	for i := range marks {
		if instr.Call.Order == framework.Hashes {
			marks[i].isHashed = true
			a.leaks = append(a.leaks, a.leakOf(marks[i], Digested))
		}
	}
	result = a.withMarks(result, marks)
	if result.growth = nth(args, 0).growth; len(args) > 0 && (a.isList(instr, 0) || a.isList(instr, len(args)-1)) {
		result.growth = a.extended(args...)
	}
	return result
}

// putSomewhere adds what the values hold to a part of each target that has no name.
func (a *activation) putSomewhere(targets value, values ...value) {
	held := a.text(a.marksIn(values...))
	for _, p := range targets.places {
		a.set(a.part(p, ""), held, true)
	}
}

func (a *activation) configure(instr *ir.Instr, configuration value, args []value) {
	address := a.field(configuration, strings.TrimPrefix(instr.Call.Name, "With"))
	for _, p := range address.places {
		held := nth(args, 0)
		if len(args) == 1 && a.isList(instr, 1) {
			held = a.withMarks(held, a.accumulated(base{place: p, varies: address.varies}, a.extended()))
		}
		a.set(p, held, true)
	}
}

// general evaluates the general-purpose calls, and returns their first result.
func (a *activation) general(instr *ir.Instr, args []value, result value) value {
	meaning := instr.Call.Meaning
	subject := nth(args, int(meaning.Arg))
	switch meaning.Op {
	case framework.Identity:
		return subject
	case framework.PointerTo:
		a.store(result, subject, a.typeOf(instr.Args[0]))
	case framework.MergeMaps:
		if a.isList(instr, 0) {
			return at(a.collection(a.load(a.members(subject, anyMember), instr.Type)))
		}
		return at(a.collection(args...))
	case framework.CopyMap:
		for _, p := range subject.places {
			a.addMembers(p, a.collection(args[1]).members)
		}
	case framework.Equal:
		// An option may make it ignore the order.
		if operands := args[meaning.Arg:]; len(operands) == 2 || a.isConstant(instr.Args[len(args)-1]) {
			result.test = a.sameness(operands...)
		} else {
			a.noteCompared(a.marksIn(operands...))
			result.test = a.sameness()
		}
	case framework.HasReason:
		if meaning.Detail == framework.NotFound {
			result.test = isMissing
		}
	case framework.IsZero:
		if named(subject.places, framework.CreationField) != nil || subject.isLoadedFrom(framework.CreationField) {
			result.test = isMissing
		}
	case framework.OutOfView:
		if instr.Call.Dispatch != ir.Static {
			a.forgetLists(args)
		}
	}
	if meaning.Op.CallsBack() {
		var marks []mark
		for _, arg := range args {
			marks = addMarks(marks, ownMarks(arg)...)
		}
		for _, callee := range closures(args...) {
			if instr.Type.Is(ir.Bool) {
				marks = addMarks(marks, a.marksIn(callee.free...)...)
			}
		}
		// An unknown test on the list may be a comparison, with either outcome for a difference.
		if a.noteCompared(marks); len(marks) > 0 && instr.Type.Is(ir.Bool) {
			result.test = &test{gate{differs: a.now()}, gate{differs: a.now()}}
		}
		a.callBack(args)
	}
	return result
}

// forgetLists drops the marks of the lists that code out of view is handed, since it may sort them.
func (a *activation) forgetLists(args []value) {
	for _, arg := range args {
		for _, p := range arg.places {
			p.marks = nil
		}
	}
}

// callBack runs the functions that a library is given.
func (a *activation) callBack(args []value) {
	for _, callee := range closures(args...) {
		if callee.fn.Shuffles || a.mayHoldMarks(callee.free...) {
			a.follow(callee, nil)
		}
	}
}

// inMemory evaluates the copiers and accessors of API objects, and returns their first result.
func (a *activation) inMemory(instr *ir.Instr, args []value, result value) value {
	meaning := instr.Call.Meaning
	subject := nth(args, int(meaning.Arg))
	switch meaning.Op {
	case framework.DeepCopy:
		return a.copies(subject)
	case framework.DeepCopyInto:
		a.store(args[1], a.copies(subject), &ir.Type{Shape: ir.Struct})
	case framework.GetField:
		if instr.Call.Name == "Get"+meaning.Detail {
			return a.load(a.metaField(subject, meaning.Detail), instr.Type)
		}
	case framework.SetField:
		a.put(a.metaField(subject, meaning.Detail), nth(args, int(meaning.Arg)+1), a.typeOf(instr.Args[meaning.Arg+1]))
	case framework.SetCondition:
		if slices.ContainsFunc(subject.places, func(p *place) bool { return p.kind() != "" }) {
			subject = a.field(a.field(subject, framework.StatusField), framework.ConditionsField)
		}
		for i := int(meaning.Arg) + 1; i < len(args); i++ {
			// A helper that is given a list sums it up in its own way.
			if t := a.typeOf(instr.Args[i]); t == nil || t.Shape != ir.Collection || a.isList(instr, i) {
				a.putSomewhere(subject, args[i])
			}
		}
	}
	return result
}

func (a *activation) copies(originals value) value {
	copied := value{varies: originals.varies}
	for _, p := range originals.places {
		copied.places = append(copied.places, a.deepCopy(p, map[*place]*place{}))
	}
	return copied
}

// metaField returns the address of a field of the metadata, given an object or its ObjectMeta.
func (a *activation) metaField(subject value, field string) value {
	if named(subject.places, framework.MetaField) == nil {
		subject = a.field(subject, framework.MetaField)
	}
	return a.field(subject, field)
}
