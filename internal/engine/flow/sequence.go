package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// A list of steps with more members than this, or more ways to be put together, is taken in any order.
const (
	maxSteps     = 64
	maxSequences = 8
)

// StepCall is a call, in a loop over a list from its start, of the member that the round has come to.
type StepCall struct {
	Site
	// Head is the block of the loop's test.
	Head int32

	list Site
	// fields leads from a member to the function or the receiver.
	fields []string
}

// AsStepCall recognises a call with several targets that such a loop picks among.
func (s Site) AsStepCall() (StepCall, bool) {
	if step := s.Step(); !step.Followed || len(step.Callees) < 2 || s.Instr().Call.Dispatch == ir.Static {
		return StepCall{}, false
	}
	call, fn, picked := StepCall{Site: s}, s.Frame.Func, s.Instr().Call.Value
	if s.Instr().Call.Dispatch == ir.Dynamic {
		picked = s.Instr().Args[0]
	}
	for picked != ir.NoReg {
		switch instr := &fn.Instrs[picked]; instr.Op {
		case ir.Element:
			call.Head, call.list = instr.Index, Site{s.Frame, instr.Args[0]}
			return call, call.Head != 0 && call.list.Reg != ir.NoReg && countsUpTo(call.list, call.Head)
		case ir.Field:
			call.fields, picked = slices.Insert(call.fields, 0, instr.Name), instr.Args[0]
		case ir.Load, ir.Convert:
			picked = instr.Args[0]
		case ir.Alloc:
			picked = onlyStored(fn, picked)
		default:
			picked = ir.NoReg
		}
	}
	return StepCall{}, false
}

// onlyStored returns the one value that a variable is given, or NoReg.
func onlyStored(fn *ir.Func, variable ir.Reg) ir.Reg {
	stores := slices.DeleteFunc(slices.Clone(fn.Users(variable)), func(user ir.Reg) bool {
		return fn.Instrs[user].Op != ir.Store || fn.Instrs[user].Args[0] != variable
	})
	if len(stores) != 1 || fn.Instrs[stores[0]].Args[1] == ir.NoReg || fn.Instrs[fn.Instrs[stores[0]].Args[1]].Op != ir.Load {
		return ir.NoReg
	}
	return fn.Instrs[stores[0]].Args[1]
}

// countsUpTo reports whether a loop runs from the first index of a list to its length.
func countsUpTo(list Site, head int32) bool {
	fn := list.Frame.Func
	test := Site{list.Frame, fn.Blocks[head].End - 1}
	if test.Instr().Op != ir.If || test.Instr().Args[0] == ir.NoReg {
		return false
	}
	bound := test.Input(0)
	if instr := bound.Instr(); instr.Op != ir.Binary || instr.Name != "<" || slices.Contains(instr.Args, ir.NoReg) {
		return false
	}
	counter, length, start := bound.Input(0), bound.Input(1), "0"
	// A range adds one before its test.
	if counter.Instr().Op == ir.Binary && counter.Instr().Args[0] != ir.NoReg {
		counter, start = counter.Input(0), "-1"
	}
	return counter.Instr().Op == ir.Phi && counter.Instr().Args[0] != ir.NoReg && counter.Input(0).Instr().Name == start &&
		length.Instr().Op == ir.Len && length.Operand(0).Meets(list.Value())
}

// Sequences returns the members of each list that the loop may be given, in their order. It is empty unless all are made of literals.
func (c StepCall) Sequences() [][]*Value { return sequencesOf(c.list.Value(), maxSteps) }

func sequencesOf(lists *Value, depth int) (sequences [][]*Value) {
	if lists == nil || lists.Open || depth == 0 {
		return nil
	}
	if lists.Zero {
		sequences = append(sequences, nil)
	}
	for _, list := range lists.Refs {
		more := madeSequences(list, depth)
		if sequences = append(sequences, more...); len(more) == 0 || len(sequences) > maxSequences {
			return nil
		}
	}
	return sequences
}

func madeSequences(list *Object, depth int) (sequences [][]*Value) {
	made := list.Site
	if !made.IsValid() || list.open {
		return nil
	}
	switch instr, fn := made.Instr(), made.Frame.Func; {
	case instr.Op == ir.List && len(instr.Args) <= maxSteps:
		members := make([]*Value, len(instr.Args))
		for i := range members {
			members[i] = made.Operand(i)
		}
		return [][]*Value{members}
	case instr.Op == ir.Append && len(instr.Args) == 2 && !fn.Blocks[fn.BlockOf(made.Reg)].InLoop && instr.Args[1] != ir.NoReg && made.Input(1).Instr().Op == ir.List:
		for _, start := range sequencesOf(made.Operand(0), depth-1) {
			for _, end := range sequencesOf(made.Operand(1), depth-1) {
				sequences = append(sequences, slices.Concat(start, end))
			}
		}
	}
	return sequences
}

// CalleesFor returns the targets that the call has for one member.
func (w *World) CalleesFor(call StepCall, member *Value) []*Frame {
	for _, field := range call.fields {
		member = w.Field(member, field)
	}
	targets := Callables(member)
	if made := call.Instr().Call; made.Dispatch == ir.Dynamic {
		targets = w.Methods(member, made.Name)
	}
	return slices.DeleteFunc(slices.Clone(call.Step().Callees), func(callee *Frame) bool {
		return !slices.ContainsFunc(targets, func(target Callable) bool { return target.Func == callee.Func })
	})
}
