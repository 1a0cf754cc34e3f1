package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// overwritten finds failure branches that end by returning a later call's error, which they
// have just found to be nil. The author meant to return the first, whatever its source.
func (r *review) overwritten(graph *paths.Graph) (failures []*Failure) {
	for _, returned := range graph.Events() {
		fn, second := returned.Frame.Func, returnedVariable(returned)
		if second == ir.NoReg || fn.TestOf(second, false, returned.Reg) == ir.NoReg {
			continue
		}
		for first := range second {
			call := flow.Site{Frame: returned.Frame, Reg: callOf(fn, first)}
			if !fn.Instrs[first].Type.Is(ir.Error) || call.Reg == ir.NoReg || call.Actions()&flow.Remote == 0 {
				continue
			}
			test := fn.TestOf(first, true, returned.Reg)
			if test == ir.NoReg || !slices.Contains(fn.Blocks[fn.BlockOf(test)].Succs, fn.BlockOf(second)) {
				continue
			}
			if recordsFinalState(graph, call, test) {
				continue
			}
			at, isPlaced := r.model.PlaceUnwoken(call)
			failure := &Failure{Call: model.CallName(call), Fate: Overwritten, Loses: TheRest, graph: graph}
			failure.trail = trail{fault: bestFaultIn(graph, call), call: call, named: call}
			if failure.endings = r.endingsAfter(graph, returned); isPlaced && failure.fault != nil && len(failure.endings) > 0 {
				failure.At, failure.reason = at, "if "+failure.Call+" fails"
				failure.add(failure.fault, "%s", model.DescribeFault(failure.fault.Effect))
				failure.add(flow.Site{Frame: returned.Frame, Reg: callOf(fn, second)}, "this call replaces it")
				failure.add(returned, "the error returned here is nil")
				failures = append(failures, failure)
			}
		}
	}
	return failures
}

// recordsFinalState reports whether the branch of a call's failure puts the object in a state that keeps later passes away from that call.
func recordsFinalState(graph *paths.Graph, call flow.Site, test ir.Reg) bool {
	return slices.ContainsFunc(graph.Events(), func(check *paths.Event) bool {
		return check.Kind == paths.Checked && check.Site == flow.Site{Frame: call.Frame, Reg: test} &&
			slices.ContainsFunc(graph.Events(), func(edit *paths.Event) bool {
				return edit.SetsOwn() && check.Encloses(edit.Site) && graph.BarsLaterPasses(edit, call)
			})
	})
}

// bestFaultIn returns the best witness among the transient failures within a call, or nil.
func bestFaultIn(graph *paths.Graph, call flow.Site) (best *paths.Event) {
	for _, event := range graph.Events() {
		if outer, within := event.In(call.Frame); event.IsFault() && within && outer == call {
			if best == nil || witnessRank(event.Effect) < witnessRank(best.Effect) {
				best = event
			}
		}
	}
	return best
}

// endingsAfter lists the endings of the paths that have an event.
func (r *review) endingsAfter(graph *paths.Graph, origin *paths.Event) (endings []Ending) {
	step := func(passed bool, event *paths.Event, next func(bool)) { next(passed || event == origin) }
	for _, end := range follow(r, graph, search[bool]{hasBegun: func(passed bool) bool { return passed }, step: step}) {
		endings = append(endings, end.ending)
	}
	return endings
}

// returnsShadowed reports whether an earlier error is returned in place of the failure: by its own branch, or where it can only be nil.
// One that may be set is the outcome of the main work, which the author has chosen to report.
func (t trail) returnsShadowed() bool {
	if t.dropped == nil || t.unseen != nil {
		return false
	}
	value := returnedVariable(t.dropped)
	if value == ir.NoReg || value >= t.call.Reg {
		return false
	}
	return !t.carriesOn() || t.dropped.Frame.Func.TestOf(value, false, t.dropped.Reg) != ir.NoReg
}

// returnedVariable returns the call's error that a successful return passes on in place of nil.
func returnedVariable(event *paths.Event) ir.Reg {
	fn := event.Frame.Func
	if event.Kind != paths.Returned || event.Error != paths.No || event.Instr().Op != ir.Return || fn.ErrorResult() < 0 {
		return ir.NoReg
	}
	if value := fn.Returned(event.Reg, fn.ErrorResult()); callOf(fn, value) != ir.NoReg {
		return value
	}
	return ir.NoReg
}

func callOf(fn *ir.Func, value ir.Reg) ir.Reg {
	if value != ir.NoReg && fn.Instrs[value].Op == ir.Extract {
		value = fn.Instrs[value].Args[0]
	}
	if value == ir.NoReg || fn.Instrs[value].Op != ir.Invoke {
		return ir.NoReg
	}
	return value
}

// isLostByAccident reports whether the code shows no choice between the path that drops a failure and those that hand it on.
func (t trail) isLostByAccident() bool {
	return t.singledOut != nil || keepsOnlyLast(t.named) || isUsedOnlyBesideAnother(t.named)
}

// keepsOnlyLast reports whether a loop puts a call's error in a variable that is returned after it, so that only the last round's counts.
func keepsOnlyLast(call flow.Site) bool {
	fn, made := call.Frame.Func, call.Frame.Func.BlockOf(call.Reg)
	err := fn.ErrorOf(call.Reg)
	if err == ir.NoReg || !fn.Blocks[made].InLoop || fn.ErrorResult() < 0 {
		return false
	}
	keeps := holders(fn, err)
	for _, phi := range fn.WithOp(ir.Phi) {
		keeps[phi] = fn.BlockOf(phi) == fn.LoopOf(made).Head && slices.Contains(fn.Instrs[phi].Args, err)
	}
	return slices.ContainsFunc(fn.WithOp(ir.Return), func(returned ir.Reg) bool {
		value := fn.Instrs[returned].Args[fn.ErrorResult()]
		return !fn.Dominates(made, fn.BlockOf(returned)) && keeps[value]
	})
}

// isUsedOnlyBesideAnother reports whether a call's error is never tested, and is used only where some other error has been found.
func isUsedOnlyBesideAnother(call flow.Site) bool {
	fn := call.Frame.Func
	err := fn.ErrorOf(call.Reg)
	return err != ir.NoReg && !call.InFailureBranch() && len(fn.Users(err)) > 0 && !slices.ContainsFunc(fn.Users(err), func(user ir.Reg) bool { return !fn.InFailureBranch(user) })
}
