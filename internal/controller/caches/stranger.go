package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// stranger takes an object with none of the wanted names and labels down the branches that it can go, and notes what it lacks.
type stranger struct {
	*Reader
	reaction
	picks *digest.Picking
}

// getsNothingFrom reports whether a function returns false or nil on every way.
func (s stranger) getsNothingFrom(frame *flow.Frame) bool { return s.result(frame) == framework.No }

// edge is a way from one block to another.
type edge struct{ from, to int32 }

// walk visits the blocks that a stranger can come to, with the edges taken so far. A loop is not followed round, since a stranger stays one.
func (s stranger) walk(frame *flow.Frame, visit func(block ir.Block, taken map[edge]bool)) {
	fn, taken := frame.Func, map[edge]bool{}
	for i, block := range fn.Blocks {
		at := int32(i)
		if at > 0 && !slices.ContainsFunc(block.Preds, func(pred int32) bool { return taken[edge{pred, at}] }) {
			continue
		}
		var condition framework.Truth
		if block.End > block.Start {
			visit(block, taken)
			if last := &fn.Instrs[block.End-1]; last.Op == ir.If {
				condition = s.isSet(frame, last.Args[0], taken)
			}
		}
		for _, succ := range block.Succs {
			taken[edge{at, succ}] = condition == framework.Unknown || succ == fn.Side(block.End-1, condition == framework.Yes)
		}
	}
}

// result says whether a function's only result is set.
func (s stranger) result(frame *flow.Frame) framework.Truth {
	if len(frame.Func.Results) != 1 {
		return framework.Unknown
	}
	var results []framework.Truth
	s.walk(frame, func(block ir.Block, taken map[edge]bool) {
		if last := &frame.Func.Instrs[block.End-1]; last.Op == ir.Return {
			results = append(results, s.isSet(frame, last.Args[0], taken))
		}
	})
	return agreed(results)
}

// isLeftAloneBy reports whether a function of a pass does no more than read the stranger.
func (s stranger) isLeftAloneBy(frame *flow.Frame) bool {
	isIdle := true
	s.walk(frame, func(block ir.Block, _ map[edge]bool) {
		for reg := block.Start; reg < block.End && isIdle; reg++ {
			switch site, step := (flow.Site{Frame: frame, Reg: reg}), frame.Step(reg); {
			case site.Actions()&(flow.Remote|flow.Enqueues|flow.CallsOutOfView) == 0:
			case step.Followed && len(step.Callees) == 1:
				isIdle = s.isLeftAloneBy(step.Callees[0])
			default:
				isIdle = step.Effect != nil && step.Effect.Op == framework.Get && step.Effect.Own
			}
		}
	})
	return isIdle
}

func agreed(answers []framework.Truth) framework.Truth {
	if len(answers) == 0 || slices.Min(answers) != slices.Max(answers) {
		return framework.Unknown
	}
	return answers[0]
}

// isSet says whether a register holds anything but false or nil.
func (s stranger) isSet(frame *flow.Frame, reg ir.Reg, taken map[edge]bool) framework.Truth {
	if reg == ir.NoReg {
		return framework.Unknown
	}
	site := flow.Site{Frame: frame, Reg: reg}
	switch instr := site.Instr(); instr.Op {
	case ir.Zero, ir.Const:
		return framework.TruthOf(instr.Op == ir.Const)
	case ir.List:
		return framework.TruthOf(len(instr.Args) > 0)
	case ir.Not:
		return s.isSet(frame, instr.Args[0], taken).Not()
	case ir.Binary:
		if (instr.Name == "==" || instr.Name == "!=") && (s.differs(site, 0, 1) || s.differs(site, 1, 0)) {
			return framework.TruthOf(instr.Name == "!=")
		}
		if (instr.Name == "==" || instr.Name == "!=") && site.Operand(1).IsZero() && s.lacks(frame, instr.Args[0]) {
			return framework.TruthOf(instr.Name == "==")
		}
	case ir.Extract:
		if instr.Index == 1 && s.lacks(frame, instr.Args[0]) {
			return framework.No
		}
		if instr.Index == 1 && instr.Args[0] != ir.NoReg && site.Input(0).Instr().Op == ir.Assert {
			return s.isOfKind(site.Input(0))
		}
	case ir.Phi:
		return s.merged(site, taken)
	case ir.Invoke:
		return s.returned(site)
	}
	return framework.Unknown
}

// isOfKind decides an assertion of the event's object, by which code that serves several watches tells them apart.
func (s stranger) isOfKind(assertion flow.Site) framework.Truth {
	subject, kind := assertion.Operand(0).Only(), assertion.Instr().Type.Kind
	if subject == nil || subject.API == nil || !s.isOfEvent(subject) || !framework.IsKnown(kind) {
		return framework.Unknown
	}
	return framework.TruthOf(framework.SameKind(kind, subject.API.Kind))
}

func (s stranger) merged(phi flow.Site, taken map[edge]bool) framework.Truth {
	fn := phi.Frame.Func
	block := fn.BlockOf(phi.Reg)
	var answers []framework.Truth
	for i, pred := range fn.Blocks[block].Preds {
		switch {
		case pred >= block:
			return framework.Unknown
		case taken[edge{pred, block}]:
			answers = append(answers, s.isSet(phi.Frame, phi.Instr().Args[i], taken))
		}
	}
	return agreed(answers)
}

func (s stranger) returned(call flow.Site) framework.Truth {
	switch step, callee := call.Step(), call.Instr().Call.Func; {
	case step.Followed && len(step.Callees) == 1:
		return s.result(step.Callees[0])
	case framework.TestsMembership(callee) && s.isName(call.Operand(1)) && s.isFixedList(call.Operand(0)):
		s.noteNames(s.World.Elements(call.Operand(0)))
		return framework.No
	case framework.MatchesSelector(callee) && s.isLabels(call.Operand(1)):
		if selector, _ := s.selector(call.Operand(0).Only(), 0); require(s.picks, selector) {
			return framework.No
		}
	}
	return framework.Unknown
}

// differs reports whether one operand of a comparison is the name or a label, and the other a fixed text.
func (s stranger) differs(comparison flow.Site, own, other int) bool {
	wanted, reg := comparison.Operand(other), comparison.Instr().Args[own]
	if reg == ir.NoReg || wanted.IsZero() || !isFixed(wanted) && !isPackageVariable(comparison.Frame.Func, comparison.Instr().Args[other]) {
		return false
	}
	if _, isLabel := s.lookedUp(comparison.Frame, reg); isLabel {
		s.picks.ByValue = true
		return true
	}
	// A test of the name's length or prefix has the same origin.
	source := &comparison.Frame.Func.Instrs[reg]
	isPlain := source.Op == ir.Load || source.Op == ir.Param || source.Call != nil && source.Call.Meaning.Op == framework.GetField
	isNamed := isPlain && s.isName(comparison.Operand(own)) || isNameOfRequest(comparison.Input(own))
	if isNamed {
		s.noteNames(wanted)
	}
	return isNamed
}

func (s stranger) noteNames(wanted *flow.Value) {
	names := constants(wanted)
	if len(names) == 0 {
		names = []string{""}
	}
	s.picks.ByName, s.picks.Names = true, append(s.picks.Names, names...)
}

// lacks reports whether a register is the lookup of a label.
func (s stranger) lacks(frame *flow.Frame, reg ir.Reg) bool {
	key, isLabel := s.lookedUp(frame, reg)
	if isLabel {
		s.picks.ByLabels = append(s.picks.ByLabels, key)
	}
	return isLabel
}

func (s stranger) isName(v *flow.Value) bool {
	origins := v.Origins()
	return len(origins) == 1 && s.isOfEvent(origins[0]) && origins[0].Path() == framework.NameField
}

// isNameOfRequest recognises the key of a pass, its name or its text.
func isNameOfRequest(value flow.Site) bool {
	origins, instr := value.Value().Origins(), value.Instr()
	if len(origins) == 0 || slices.ContainsFunc(origins, func(origin *flow.Object) bool { return origin.Root().Source != flow.Request }) {
		return false
	}
	if instr.Op == ir.Load && instr.Args[0] != ir.NoReg {
		instr = value.Input(0).Instr()
	}
	return instr.Op == ir.Field && (instr.Name == framework.NameField || instr.Name == framework.RequestKeyField) || instr.Op == ir.Invoke && framework.PrintsKey(instr.Call.Func)
}

// isFixed reports whether a value is a constant, or is settled before the controller starts.
func isFixed(v *flow.Value) bool { return v != nil && len(v.Origins()) == 0 }

// isPackageVariable recognises a setting that may change as the controller runs, but names one object at a time.
func isPackageVariable(fn *ir.Func, reg ir.Reg) bool {
	if reg == ir.NoReg || fn.Instrs[reg].Op != ir.Load {
		return false
	}
	address := fn.Instrs[reg].Args[0]
	return address != ir.NoReg && fn.Instrs[address].Op == ir.Global
}

// isOfEvent takes the old object of an update too, which has the same name.
func (s stranger) isOfEvent(part *flow.Object) bool {
	holder := part.Holder()
	return holder != nil && (holder == s.object || holder == s.old)
}

// isFixedList leaves out a collection that the controller fills as it runs.
func (s stranger) isFixedList(list *flow.Value) bool {
	return len(constants(s.World.Elements(list))) > 0
}
