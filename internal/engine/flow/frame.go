package flow

import (
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Callable is a function with what it has captured.
type Callable struct {
	// Func is nil if the body is out of view.
	Func *ir.Func
	// Receiver is the first argument of a method that was selected from a value.
	Receiver *Value
	free     []*Value
	typeArgs map[string]*ir.Type
}

// Frame is one function as one call site runs it.
type Frame struct {
	Func *ir.Func
	// Caller's Frame is nil for the root of a run. Later calls in that frame may share this one.
	Caller  Site
	Depth   int
	Actions Action
	// FirstObject is the ID of the first object made during the call.
	FirstObject int32

	values []*Value
	// steps is indexed by instruction, and nil until one has any.
	steps     []*Step
	callees   []*Frame
	typeArgs  map[string]*ir.Type
	result    *Value
	firstStep int
	// oldestSet is the lowest ID of the objects that the call has stored to, entries of maps aside.
	oldestSet int32
	// tested holds the origins of the frame's conditions.
	tested []*Object
}

// Step is what happened at one call or store.
type Step struct {
	// Callees holds the frames of the call's targets, or of the functions passed to a library.
	Callees []*Frame
	// Followed says that Callees holds the targets.
	Followed bool
	// Effect is set for a library call, an edit, and a call that the user has given a hint on.
	Effect *Effect
}

// Value returns what a register may hold.
func (f *Frame) Value(reg ir.Reg) *Value {
	if reg == ir.NoReg {
		return nil
	}
	return f.values[reg]
}

// Result returns what the frame may return as result i.
func (f *Frame) Result(i int) *Value { return f.result.Member(i) }

// Step returns what happened at an instruction.
func (f *Frame) Step(reg ir.Reg) Step {
	if f.steps == nil || reg == ir.NoReg || f.steps[reg] == nil {
		return Step{}
	}
	return *f.steps[reg]
}

// Frames yields f and every frame below it, callers first.
func (f *Frame) Frames() iter.Seq[*Frame] {
	return func(yield func(*Frame) bool) { f.eachFrame(yield) }
}

// Funcs returns the set of functions that run in f and below it.
func (f *Frame) Funcs() map[*ir.Func]bool {
	ran := map[*ir.Func]bool{}
	for frame := range f.Frames() {
		ran[frame.Func] = true
	}
	return ran
}

func (f *Frame) eachFrame(yield func(*Frame) bool) bool {
	if !yield(f) {
		return false
	}
	for _, callee := range f.callees {
		if !callee.eachFrame(yield) {
			return false
		}
	}
	return true
}

// addCallee keeps the order of the code, in which a deferred call comes before some that run earlier.
func (f *Frame) addCallee(callee *Frame) {
	i := len(f.callees)
	for i > 0 && f.callees[i-1].Caller.Reg > callee.Caller.Reg {
		i--
	}
	f.callees = slices.Insert(f.callees, i, callee)
}
