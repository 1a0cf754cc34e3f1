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

// Fate is what becomes of the order.
type Fate uint8

const (
	// Maintained orders are compared with what is stored, or applied over it, and so change an object by themselves.
	Maintained Fate = iota
	// Written orders are in a plain write, with no comparison to show that each pass makes it.
	Written
	// WrittenAlong orders are built or written behind a comparison of other things.
	WrittenAlong
	// Digested orders go into a hash, wherever that goes.
	Digested
	// Returned orders leave an exported function in an API type, with no write in view.
	Returned
)

// Leak is a place where the order of a map does harm. Its frames tell functions and callers, and hold no values.
type Leak struct {
	// Source is the range, or the call that lists the map. Grown is where a loop builds on that order, if one does.
	Source, Grown flow.Site
	Fate          Fate
	// End is the write, the return after which a framework stores the status, the hash or the return.
	End flow.Site
	// Comparison is the test that finds the new order different from the stored one, if the write is behind one.
	Comparison flow.Site
	// Kind is that of the object, or the name of the API type that is returned.
	Kind framework.Kind
	// Field is the path of what holds it, as far as that is known.
	Field    string
	IsHashed bool

	source *source
}

func (a *activation) leakOf(m mark, fate Fate) Leak {
	return Leak{Source: m.source.Site, Grown: m.grown, Fate: fate, End: a.site, IsHashed: m.isHashed, source: m.source}
}

// Finder finds leaks in one program.
type Finder struct {
	program *ir.Program
	layouts map[*ir.Func]*layout
	// contained holds the functions that were seen to let no order out, and so need not be entered again for their own ranges.
	contained map[*ir.Func]bool
}

// NewFinder returns a finder for the functions of program.
func NewFinder(program *ir.Program) *Finder {
	return &Finder{program: program, layouts: map[*ir.Func]*layout{}, contained: map[*ir.Func]bool{}}
}

// isSavedAfter reports whether a framework stores the status of fn's last parameter when it returns.
func isSavedAfter(fn *ir.Func) bool {
	return fn.Entry.TakesObject && fn.Entry.Framework.SavesObject() && !fn.Entry.Deleting && !fn.Entry.RevertsStatus
}

// Entered reports whether an earlier walk has been through fn.
func (f *Finder) Entered(fn *ir.Func) bool { return f.layouts[fn] != nil }

// InFunction lists the leaks in fn and in what it calls.
func (f *Finder) InFunction(fn *ir.Func) []Leak {
	w := &walk{Finder: f, globals: map[string]*place{}, epoch: 1}
	w.enter(&flow.Frame{Func: fn}, &closure{fn: fn}, nil, gate{})
	return slices.DeleteFunc(w.leaks, func(leak Leak) bool { return leak.Fate == Returned && leak.source.isSent })
}

// source is one run of a range over a map, or of a call that lists one.
type source struct {
	flow.Site
	// comparedIn is the frame in which code has sorted a copy of the list, made a set of it or looked its members up,
	// as a comparison that ignores order must. comparedUntil is when that frame returned.
	comparedIn    *flow.Frame
	comparedUntil tick
	// isSent says that it has come to some write, though perhaps one that it does not harm.
	isSent bool
}

// isCompared reports whether a comparison at that time may have been one of the list's members.
func (s *source) isCompared(when tick) bool { return s.comparedIn != nil || when <= s.comparedUntil }

func (a *activation) noteCompared(marks []mark) {
	for _, m := range marks {
		if m.source.comparedIn == nil {
			m.source.comparedIn, a.compared = m.source.Beside(a.site).Frame, append(a.compared, m.source)
		}
	}
}

// endComparisons notes the return of a frame.
func (w *walk) endComparisons(frame *flow.Frame) {
	w.compared = slices.DeleteFunc(w.compared, func(s *source) bool {
		if s.comparedIn == frame {
			s.comparedIn, s.comparedUntil = nil, w.now()
		}
		return s.comparedIn == nil
	})
}

// mark says that a slice, a string or a writer has its contents in the order of a source.
type mark struct {
	source *source
	grown  flow.Site
	tick   tick
	// mergedInto is the kind of the stored object that had the list already. There the order is settled by the first pass.
	mergedInto framework.Kind
	// precedesStored is the kind of the stored object whose list was added to it.
	precedesStored framework.Kind
	// isInField says that it was in a field, or under a key, of something that was turned into text.
	isInField, isHashed, isOccasional bool
}

func addMarks(marks []mark, more ...mark) []mark {
	for _, added := range more {
		if !slices.ContainsFunc(marks, func(m mark) bool {
			return m.source == added.source && m.isHashed == added.isHashed && m.isOccasional == added.isOccasional
		}) {
			marks = append(slices.Clip(marks), added)
		}
	}
	return marks
}

// mark gives a place the marks, unless no later pass comes here.
func (a *activation) mark(p *place, marks ...mark) {
	if len(marks) == 0 || a.gate.isOnce {
		return
	}
	if len(p.marks) == 0 {
		a.marked = append(a.marked, p)
	}
	a.epoch++
	p.marks, p.isSorted = addMarks(p.marks, marks...), false
}

// hasMarks reports whether anything is still unsorted.
func (w *walk) hasMarks() bool {
	for len(w.marked) > 0 && len(w.marked[len(w.marked)-1].marks) == 0 {
		w.marked = w.marked[:len(w.marked)-1]
	}
	return len(w.marked) > 0
}
