// Package sharing finds writes to the objects that informers share.
//
// Package flow cannot tell: its locations only gain values, so a variable that is overwritten by
// a deep copy seems to hold the original still. This walk keeps the order of stores, and follows
// only the calls that take or return something of the cache.
//
// It does not use package dataflow, whose states must form a lattice: here a copy on one branch
// outweighs the original on another, and each visit to an allocation makes a new variable.
package sharing

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Origin is where code gets hold of a shared object: a read, or a handler's parameter.
// Its frames tell functions and callers, and hold no values.
type Origin struct {
	flow.Site
	Kind framework.Kind
}

// Write is a change to a shared object.
type Write struct {
	flow.Site
	Origin *Origin
	// Field is the path of what changes, as in "Spec.Replicas". It is empty for the whole object.
	Field string
	// Unfollowed says that it is a call past the walk's budget, which is given the object and may change it.
	Unfollowed bool
}

// Finder finds writes in one program.
type Finder struct {
	program *ir.Program
	reading map[*ir.Func]bool
	// assignments is built for the first write, since most packages have none.
	assignments *assignments
	// insertions lists the calls, in the walks so far, that put a shared object in a store.
	insertions []insertion
}

// NewFinder returns a finder for the functions of program.
func NewFinder(program *ir.Program) *Finder {
	return &Finder{program: program, reading: map[*ir.Func]bool{}}
}

// InFunction lists, in the order of the code, the writes to what fn reads from listers and stores.
func (f *Finder) InFunction(fn *ir.Func) []Write {
	if !f.reads(fn) {
		return nil
	}
	w := &walk{Finder: f, memory: memory{}}
	w.enter(&flow.Frame{Func: fn}, target{fn: fn}, nil)
	return w.writes
}

// InHandler lists the writes to the objects that a handler is given in the parameters that isEvent
// accepts, bare or in a struct. resolved, if not nil, is a run of fn that tells what it calls.
func (f *Finder) InHandler(fn *ir.Func, resolved *flow.Frame, kind framework.Kind, isEvent func(param int) bool) []Write {
	w, frame := &walk{Finder: f, memory: memory{}}, &flow.Frame{Func: fn}
	args := make([]value, len(fn.Params))
	for i := range args {
		if isEvent(i) {
			args[i] = value{origin: &Origin{flow.Site{Frame: frame, Reg: ir.Reg(i)}, kind}}
			if fn.Params[i].Shape == ir.Struct {
				args[i] = w.snapshot(args[i])
			}
		}
	}
	w.enter(frame, target{fn: fn, resolved: resolved}, args)
	return slices.DeleteFunc(w.writes, func(write Write) bool { return write.Origin.Instr().Op != ir.Param })
}

// reads reports whether fn reads from a cache, itself or through a function that may return what it read or call back with it.
func (f *Finder) reads(fn *ir.Func) bool {
	answer, known := f.reading[fn]
	if known || fn.Traits == 0 {
		return answer
	}
	f.reading[fn] = false
	for i := range fn.Instrs {
		instr := &fn.Instrs[i]
		isRead := instr.Call != nil && instr.Call.Meaning.Has(framework.Shared) || skipsCopy(fn, instr)
		if isRead || slices.ContainsFunc(f.bodies(instr), f.yields) {
			f.reading[fn] = true
			break
		}
	}
	return f.reading[fn]
}

func (f *Finder) yields(fn *ir.Func) bool {
	takesCallback := slices.ContainsFunc(fn.Params, func(t *ir.Type) bool { return t.Shape == ir.Function })
	mayPassOn := fn.Anonymous || takesCallback || slices.ContainsFunc(fn.Results, func(t *ir.Type) bool { return t.IsReference() && !t.Is(ir.Error) })
	return mayPassOn && f.reads(fn)
}

// bodies returns the function that an instruction names, or the method of an interface's only implementation.
func (f *Finder) bodies(instr *ir.Instr) []*ir.Func {
	fn, call := f.program.Callee(instr), instr.Call
	switch {
	case call == nil || !call.Meaning.Has(framework.Guessed|framework.Shared):
	case call.Dispatch == ir.Static:
		fn = f.program.Func(call.Func)
	case call.Dispatch == ir.Dynamic:
		if implementers := f.program.Implementers(call.Interface); len(implementers) == 1 {
			fn = f.program.Func(implementers[0].Method(call.Name))
		}
	}
	if fn == nil {
		return nil
	}
	return []*ir.Func{fn}
}

func (w *walk) write(site flow.Site, to value) {
	if !to.isCached() || to.namesKind(site) {
		return
	}
	if isOwnCopy := to.orNew && mayBeNew(site); !isOwnCopy {
		w.writes = append(w.writes, Write{Site: site, Origin: to.origin, Field: to.path()})
	}
}

// namesKind reports whether a write fills in the kind or the API version of a typed object. Decoding leaves them
// empty, and each writer puts the same there. An unstructured object keeps them in a map, where a write can end the process.
func (v value) namesKind(write flow.Site) bool {
	call := write.Instr().Call
	if v.origin.Kind == framework.Dynamic || call != nil && framework.IsUnstructuredMethod(call.Func) {
		return false
	}
	field, _, _ := strings.Cut(v.path(), ".")
	return field == framework.TypeField || call != nil && call.Name == "Set"+framework.GroupVersionKindField
}

// path names what a cached value points to within its object.
func (v value) path() string {
	path := strings.NewReplacer("."+framework.MetaField+".", ".", elements, "").Replace(v.field)
	path = strings.TrimPrefix(path, ".")
	if from := v.origin.Instr(); from.Op == ir.Param && from.Type.Shape == ir.Struct {
		// The first step leads from an event to its object.
		_, path, _ = strings.Cut(path, ".")
	}
	return path
}
