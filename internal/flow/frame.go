package flow

import (
	"iter"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/ir"
	"github.com/reconcilelint/reconcilelint/internal/source"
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

// Deed is a class of things that a frame does, itself or through its callees.
type Deed uint16

const (
	Reads Deed = 1 << iota
	// Writes is any write but a delete.
	Writes
	Deletes
	ReadsOutside
	MutatesOutside
	// Enqueues is any call that arranges another pass.
	Enqueues
	UsesQueue
	// Edits changes, in memory, an object that was read.
	Edits
	// Obscure calls something that could not be followed.
	Obscure
	// SeesDeletion reads the deletion timestamp of the reconciled object.
	SeesDeletion
	ReadsClock

	// Changes is every deed that changes something in the cluster or outside it.
	Changes = Writes | Deletes | MutatesOutside
	// Remote is every deed that leaves the process.
	Remote = Changes | Reads | ReadsOutside
)

// Frame is one function as one call site runs it.
type Frame struct {
	Func *ir.Func
	// Caller's Frame is nil for the root of a run.
	Caller Site
	Depth  int
	Deeds  Deed
	// FirstObject is the ID of the first object made during the call.
	FirstObject int32

	values    []*Value
	steps     map[ir.Reg]*Step
	typeArgs  map[string]*ir.Type
	result    *Value
	firstStep int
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
	if step := f.steps[reg]; step != nil {
		return *step
	}
	return Step{}
}

func (f *Frame) step(reg ir.Reg) *Step {
	if f.steps == nil {
		f.steps = map[ir.Reg]*Step{}
	}
	if f.steps[reg] == nil {
		f.steps[reg] = new(Step)
	}
	return f.steps[reg]
}

// Frames yields f and every frame below it, callers first.
func (f *Frame) Frames() iter.Seq[*Frame] {
	return func(yield func(*Frame) bool) { f.eachFrame(yield) }
}

func (f *Frame) eachFrame(yield func(*Frame) bool) bool {
	if !yield(f) {
		return false
	}
	for _, reg := range slices.Sorted(maps.Keys(f.steps)) {
		for _, callee := range f.steps[reg].Callees {
			if !callee.eachFrame(yield) {
				return false
			}
		}
	}
	return true
}

// Site is an instruction in a frame.
type Site struct {
	Frame *Frame
	Reg   ir.Reg
}

// IsValid reports whether s names an instruction.
func (s Site) IsValid() bool { return s.Frame != nil }

// Instr returns the instruction.
func (s Site) Instr() *ir.Instr { return &s.Frame.Func.Instrs[s.Reg] }

// Step returns what happened there.
func (s Site) Step() Step { return s.Frame.Step(s.Reg) }

// Operand returns what the instruction's operand i may hold.
func (s Site) Operand(i int) *Value { return s.Frame.Value(s.Instr().Args[i]) }

// Position returns the place in the source. That of a compiler-made wrapper is its caller's.
func (s Site) Position() source.Position {
	for s.Frame.Func.Synthetic && s.Frame.Caller.IsValid() {
		s = s.Frame.Caller
	}
	return s.Frame.Func.Position(s.Reg)
}

// Stack yields s and then each call that led to it.
func (s Site) Stack() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for at := s; at.IsValid() && yield(at); {
			at = at.Frame.Caller
		}
	}
}

// In returns the instruction of frame during which s runs, if there is one.
func (s Site) In(frame *Frame) (Site, bool) {
	for s.IsValid() && s.Frame.Depth > frame.Depth {
		s = s.Frame.Caller
	}
	return s, s.Frame == frame
}

// Deeds returns all that the instruction does.
func (s Site) Deeds() (deeds Deed) {
	step := s.Step()
	if step.Effect != nil {
		deeds = step.Effect.Deed
	}
	for _, callee := range step.Callees {
		deeds |= callee.Deeds
	}
	return deeds
}

// Effect is a library call, or an edit of an API object, with its arguments known.
type Effect struct {
	Site
	framework.Meaning
	Deed Deed
	Args []*Value
	// Objects holds the API objects that it reads, writes or edits.
	Objects []*Object
	// KeyOrigins holds what the key of a Get was computed from.
	KeyOrigins []*Object
	// Own says that it acts on the reconciled object.
	Own bool
	// Path is the field that an edit changes, and Stored what it puts there.
	Path   string
	Stored *Value
	// Result is the object that a library call returned first, if it is a reference.
	Result *Object
}

// Argument returns argument i, or nil if the call has none such.
func (e *Effect) Argument(i int8) *Value {
	if i < 0 || int(i) >= len(e.Args) {
		return nil
	}
	return e.Args[i]
}

// Name is the name by which the source makes the call.
func (e *Effect) Name() string {
	if call := e.Instr().Call; call != nil {
		return call.Name
	}
	return ""
}

// Kinds lists the kinds that the effect may act on. Unknown ones are left out.
func (e *Effect) Kinds() []digest.Kind {
	if framework.IsKnown(e.Kind) {
		return []digest.Kind{e.Kind}
	}
	var kinds []digest.Kind
	for _, object := range e.Objects {
		if kind := object.API.Kind; framework.IsKnown(kind) && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// Hints returns what the user has said of the call or of any function that it runs within.
func (s Site) Hints() (hints ir.Hint) {
	for site := range s.Stack() {
		if hints |= site.Frame.Func.Hints; site.Instr().Call != nil {
			hints |= site.Instr().Call.Hints
		}
	}
	return hints
}

// InFailureBranch reports whether s runs only where its function has found some error to be non-nil.
func (s Site) InFailureBranch() bool {
	fn := s.Frame.Func
	for reg := range s.Reg {
		if instr := &fn.Instrs[reg]; instr.Op == ir.If && instr.Args[0] != ir.NoReg {
			test := &fn.Instrs[instr.Args[0]]
			if test.Op == ir.Binary && test.Args[1] != ir.NoReg && fn.Instrs[test.Args[1]].Op == ir.Zero &&
				fn.Instrs[test.Args[1]].Type.Is(ir.Error) && fn.OnlyOn(reg, test.Name == "!=", s.Reg) {
				return true
			}
		}
	}
	return false
}
