package ir

import (
	"maps"
	"slices"
)

// Uses is the code that some work has looked at, so that an edit elsewhere cannot change its result.
type Uses struct {
	funcs  map[*Func]bool
	absent map[string]bool
}

// Fork returns the same program for the use of another goroutine. Nothing may be added to either afterwards.
func (p *Program) Fork() *Program {
	fork := *p
	fork.implementers, fork.uses = map[*Type][]*Decl{}, nil
	return &fork
}

// Record returns what work asks of the program.
func (p *Program) Record(work func()) *Uses {
	uses := &Uses{funcs: map[*Func]bool{}, absent: map[string]bool{}}
	p.uses = uses
	defer func() { p.uses = nil }()
	work()
	return uses
}

// Use notes a look at functions that did not come from a lookup.
func (p *Program) Use(funcs ...*Func) {
	for i := 0; p.uses != nil && i < len(funcs); i++ {
		p.uses.funcs[funcs[i]] = true
	}
}

// Funcs lists the functions that were looked at.
func (u *Uses) Funcs() []*Func { return slices.SortedFunc(maps.Keys(u.funcs), byID) }

// Absent lists the functions that were looked for and are out of view.
func (u *Uses) Absent() []string { return slices.Sorted(maps.Keys(u.absent)) }
