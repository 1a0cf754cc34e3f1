package query

import (
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// stretch is some instructions of one frame, which an edit may skip or newly run. It is read from the
// code and not from the paths, since those leave out locks and all else that does not decide the ending.
type stretch struct {
	frame *flow.Frame
	has   func(ir.Reg) bool
}

func wholeOf(frame *flow.Frame) stretch { return stretch{frame, func(ir.Reg) bool { return true }} }

func blocksOf(frame *flow.Frame, has func(block int32) bool) stretch {
	return stretch{frame, func(reg ir.Reg) bool { return has(frame.Func.BlockOf(reg)) }}
}

// restAfter is what can run in a site's frame after it.
func restAfter(site flow.Site) stretch {
	fn := site.Frame.Func
	here := fn.BlockOf(site.Reg)
	later := fn.Reach(here, -1)
	return stretch{site.Frame, func(reg ir.Reg) bool {
		block := fn.BlockOf(reg)
		return later[block] && (block != here || reg > site.Reg || fn.Blocks[here].InLoop)
	}}
}

// sites yields the instructions in their order, each call followed by those of its callees.
func (s stretch) sites() iter.Seq[flow.Site] {
	return func(yield func(flow.Site) bool) { s.visit(map[*flow.Frame]bool{}, yield) }
}

func (s stretch) visit(seen map[*flow.Frame]bool, yield func(flow.Site) bool) bool {
	for reg := range ir.Reg(len(s.frame.Func.Instrs)) {
		site := flow.Site{Frame: s.frame, Reg: reg}
		if !s.has(reg) {
			continue
		}
		if !yield(site) {
			return false
		}
		for _, callee := range site.Step().Callees {
			isNew := !seen[callee]
			if seen[callee] = true; isNew && !wholeOf(callee).visit(seen, yield) {
				return false
			}
		}
	}
	return true
}

func (s stretch) contains(match func(flow.Site) bool) bool {
	for site := range s.sites() {
		if match(site) {
			return true
		}
	}
	return false
}

// isInert reports whether the stretch only computes and logs.
func (s stretch) isInert() bool { return !s.contains(leavesTrace) }

// leavesTrace reports whether an instruction may by itself change more than its function's variables and the log.
func leavesTrace(site flow.Site) bool {
	switch instr, step := site.Instr(), site.Step(); instr.Op {
	case ir.Store:
		return step.Effect != nil || variableAt(site.Frame.Func, instr.Args[0]) == ir.NoReg
	case ir.Invoke:
		return !step.Followed && (step.Effect == nil || !onlyComputes(step.Effect))
	case ir.Derive:
		return instr.IsAside()
	case ir.MapStore, ir.MapDelete, ir.Send, ir.Go, ir.Defer, ir.Panic:
		return true
	}
	return false
}

// variableAt returns the function's own variable that an address lies in, or NoReg. A captured error or Result counts as one.
func variableAt(fn *ir.Func, address ir.Reg) ir.Reg {
	for address != ir.NoReg {
		switch instr := &fn.Instrs[address]; {
		case instr.Op == ir.Alloc && instr.Index == 0, instr.Op == ir.Free && (instr.Type.Is(ir.Error) || instr.Type.Is(ir.Result)):
			return address
		case instr.Op == ir.Field || instr.Op == ir.Element:
			address = instr.Args[0]
		default:
			return ir.NoReg
		}
	}
	return ir.NoReg
}

var computingOps = []framework.Op{
	framework.Log, framework.Identity, framework.PointerTo, framework.Format, framework.Equal, framework.IsZero, framework.Now, framework.Jitter,
	framework.MergeMaps, framework.MergeResults, framework.DeepCopy, framework.GetField, framework.GetCondition, framework.Term,
}

func onlyComputes(effect *flow.Effect) bool {
	call := effect.Instr().Call
	// Pure is a guess, and a call that gives nothing, or can fail, is made for what it does.
	isComputation := effect.Op == framework.Pure && len(call.Results) > 0 && call.ErrorResult() < 0 && framework.LockingOf(call.Func) == framework.NoLocking
	return effect.Action == 0 && (isComputation || effect.Op.IsAboutErrors() || slices.Contains(computingOps, effect.Op))
}

// unlocks reports whether the stretch gives up a lock that was taken before it.
func (s stretch) unlocks() bool {
	for site := range s.sites() {
		callee := site.Instr().Name
		if call := site.Instr().Call; call != nil {
			callee = call.Func
		}
		if locking := framework.LockingOf(callee); locking != framework.NoLocking {
			return locking == framework.Unlocks
		}
	}
	return false
}

func (s stretch) does(match func(*paths.Event) bool) bool {
	return s.contains(func(site flow.Site) bool {
		effect := site.Step().Effect
		return effect != nil && match(&paths.Event{Kind: paths.Acted, Site: site, Effect: effect})
	})
}

// sendsStatus reports whether an event is an attempt to save the status of the reconciled object.
func sendsStatus(event *paths.Event) bool {
	isCall := event.Kind == paths.Acted || event.Kind == paths.Failed
	return isCall && event.Effect.Own && event.Effect.Op.IsWrite() && event.Effect.Has(framework.StatusOnly|framework.WithStatus)
}
