// Package maporder follows the order in which a map was ranged over to the writes that store it.
//
// Package flow cannot: its locations only gain values, so a sort would undo nothing, and it leaves out
// the long builders of objects. This walk runs each loop once, keeps the order of stores, and enters
// only the calls that may build something in a map's order or are given such a thing.
package maporder

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Leak is a write that stores something in the order of a map. Its frames tell functions and callers, and hold no values.
type Leak struct {
	// Source is the range, or the call that lists the map. Grown is where a loop builds on that order, if one does.
	Source, Grown flow.Site
	// Write is a call, or the return after which a framework stores the status.
	Write flow.Site
	// Comparison is the test that finds the new order different from the stored one, if the write is behind one.
	Comparison flow.Site
	Kind       framework.Kind
	// Field is the path of what holds it, as far as that is known.
	Field    string
	IsHashed bool
}

// Finder finds leaks in one program.
type Finder struct {
	program *ir.Program
	layouts map[*ir.Func]*layout
}

// NewFinder returns a finder for the functions of program.
func NewFinder(program *ir.Program) *Finder {
	return &Finder{program: program, layouts: map[*ir.Func]*layout{}}
}

// MayLeak reports whether fn may both meet a map's order and write.
func MayLeak(fn *ir.Func) bool {
	return fn.Shuffles && (fn.Traits&(ir.Acts|ir.Dispatches) != 0 || isSavedAfter(fn))
}

// isSavedAfter reports whether a framework stores the status of fn's last parameter when it returns.
func isSavedAfter(fn *ir.Func) bool {
	return fn.Entry.TakesObject && fn.Entry.Framework.SavesObject() && !fn.Entry.Deleting && !fn.Entry.RevertsStatus
}

// Entered reports whether an earlier walk has been through fn.
func (f *Finder) Entered(fn *ir.Func) bool { return f.layouts[fn] != nil }

// InFunction lists the leaks in fn and in what it calls.
func (f *Finder) InFunction(fn *ir.Func) []Leak {
	w := &walk{Finder: f, globals: map[string]*place{}}
	w.enter(&flow.Frame{Func: fn}, &closure{fn: fn}, nil, gate{})
	return w.leaks
}

// source is one run of a range over a map, or of a call that lists one.
type source struct{ flow.Site }

// mark says that a slice, a string or a writer has its contents in the order of a source.
type mark struct {
	source *source
	grown  flow.Site
	tick   tick
	// mergedInto is the stored object that had the list already. There the order is settled by the first pass.
	mergedInto *place
	isHashed   bool
}

func addMarks(marks []mark, more ...mark) []mark {
	for _, added := range more {
		if !slices.ContainsFunc(marks, func(m mark) bool { return m.source == added.source && m.isHashed == added.isHashed }) {
			marks = append(slices.Clip(marks), added)
		}
	}
	return marks
}

// mark gives a place the marks, unless it is made only for an object that is being created.
func (a *activation) mark(p *place, marks ...mark) {
	if len(marks) == 0 || a.gate.isCreation {
		return
	}
	if len(p.marks) == 0 {
		a.marked = append(a.marked, p)
	}
	p.marks, p.isSorted = addMarks(p.marks, marks...), false
}

// hasMarks reports whether anything is still unsorted.
func (w *walk) hasMarks() bool {
	for len(w.marked) > 0 && len(w.marked[len(w.marked)-1].marks) == 0 {
		w.marked = w.marked[:len(w.marked)-1]
	}
	return len(w.marked) > 0
}
