package query

import (
	"go/token"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isNotYet reports whether the waiting side is the one on which something is not the case.
// Equality with one state is as likely to be the goal.
func (w *Wait) isNotYet() bool {
	if w.countsUnfinished() {
		return findsZero(w.event.OtherSide())
	}
	if w.isSaidToBePending || fallsShort(w.event) || findsNoMember(w.event) {
		return true
	}
	if lagsBehindSpec(w.event.OtherSide()) {
		return false
	}
	if constant, equal, ok := stateTested(w.event); ok {
		return equal == (constant == "" || constant == "0" || framework.IsInterimState(constant)) || w.isPending()
	}
	if findsEmpty(w.event) {
		return true
	}
	comparison := w.event.Comparison()
	if comparison == nil {
		return !w.event.Taken
	}
	if slices.ContainsFunc(comparison.Args, func(arg ir.Reg) bool { return w.event.Frame.Value(arg).IsZero() }) &&
		(comparison.Name == "==" || comparison.Name == "!=") {
		return w.event.Taken == (comparison.Name == "==")
	}
	return w.event.Taken == (comparison.Name == "!=" || comparison.Name[0] == '<')
}

func (w *Wait) isPending() bool {
	// The value of a label names no state.
	return w.event.IsBranch() && (findsPending(w.event) && w.On != OtherSwitch || w.isSaidToBePending || w.countsUnfinished() && w.isNotYet())
}

// saysPending reports whether more than the name of a state shows the side of a test to be the one that waits.
func (r *review) saysPending(graph *paths.Graph, w *Wait) bool {
	isOfProgress := w.On == OtherStatus || w.On == ExternalState
	return w.On == ExternalState && lacksWhilePending(graph, w.event) || r.recordsInterimState(graph, w.event) || returnsNotYet(w.event) ||
		isOfProgress && (deniesReadiness(w.event) || lagsBehindSpec(w.event))
}

// hasCaughtUp recognises the side on which another object's status is as the rest of it asks, which is the goal.
func (w *Wait) hasCaughtUp() bool {
	isYardstick := func(origin *flow.Object) bool {
		return !isOwnField(origin) && origin.Part()&^(flow.Identity|flow.Generation) != 0 && qualifiesStatus(w.event, origin) && !picksAmongListed(w.event, origin)
	}
	return w.On == OtherStatus && slices.ContainsFunc(w.event.Condition().Origins(), isYardstick) && !w.isNotYet()
}

func (w *Wait) countsUnfinished() bool {
	return w.On == OtherStatus && framework.CountsUnfinished(w.Kind, w.Field) && w.event.Comparison() != nil
}

// findsPending recognises the side that has found a state which is named for being on the way, or has missed one that is named for the goal.
func findsPending(branch *paths.Event) bool {
	state, equal, compares := stateTested(branch)
	return compares && (equal && framework.IsInterimState(state) || !equal && framework.IsReadyState(state))
}

// deniesReadiness recognises the side on which a helper or a flag says that something is not ready.
func deniesReadiness(branch *paths.Event) bool {
	verdict := branch.Input(0)
	if verdict.Reg != ir.NoReg && verdict.Instr().Op == ir.Extract {
		verdict = verdict.Input(0)
	}
	return !branch.Taken && verdict.Reg != ir.NoReg && (isNamedForReadiness(verdict) || handsOnReadyCount(branch.Input(0), maxVerdictDepth))
}

// isNamedForReadiness trusts only exported fields and methods, whose names are a contract: a rename elsewhere changes no finding.
func isNamedForReadiness(verdict flow.Site) bool {
	name := nameOfValue(verdict)
	isPlainFunc := slices.ContainsFunc(verdict.Step().Callees, func(callee *flow.Frame) bool { return callee.Func.Receiver == "" })
	return token.IsExported(name) && !isPlainFunc && framework.AsksReadiness(name)
}

const maxVerdictDepth = 4

// handsOnReadyCount reports whether a verdict may be that a count of what is ready has reached a mark.
func handsOnReadyCount(verdict flow.Site, depth int) bool {
	return depth > 0 && slices.ContainsFunc(verdict.Alternatives(), func(value flow.Site) bool {
		return value.Reg != ir.NoReg && (reachesReadyCount(value) || handsOnReadyCount(value, depth-1))
	})
}

func reachesReadyCount(test flow.Site) bool {
	instr := test.Instr()
	if instr.Op != ir.Binary || !slices.Contains([]string{"==", ">", ">="}, instr.Name) || instr.Args[0] == ir.NoReg {
		return false
	}
	mark, _ := test.Operand(1).Const()
	isNone := instr.Name == "==" && mark == "0"
	return !isNone && framework.CountsReady(nameOfValue(test.Input(0)))
}

// stateTested is Equates for a test that may also ignore case, or look at a part of the text.
func stateTested(branch *paths.Event) (state string, matches, ok bool) {
	test, holds := branch.TestBehind()
	if !test.IsValid() || test.Step().Effect == nil || !framework.MatchesText(test.Instr().Call.Func) {
		return branch.Equates()
	}
	state, ok = test.Step().Effect.Argument(1).Const()
	return state, holds, ok
}

// asLaterArm returns the wait as an arm of a switch, or of a chain like one, whose earlier test has not found the state worth waiting for.
// It is nil if there is no such test.
func (w *Wait) asLaterArm(graph *paths.Graph) *Wait {
	arm := w.event
	if !arm.IsBranch() || w.On != ExternalState && w.On != OtherStatus {
		return nil
	}
	state, isEqual, compares := arm.Equates()
	if !compares || isEqual && !framework.IsInterimState(state) || arm.Comparison() == nil {
		return nil
	}
	for _, guard := range graph.GuardsOf(arm.Site) {
		goal, isReached, _ := guard.Equates()
		isOfSameValue := guard.Frame == arm.Frame && slices.Equal(guard.Condition().Origins(), arm.Condition().Origins())
		if isOfSameValue && !isReached && framework.IsReadyState(goal) && guard.Encloses(arm.Site) && graph.Opposite(guard) != nil {
			later := *w
			later.goal, later.isSaidToBePending = guard, true
			return &later
		}
	}
	return nil
}

// lacksWhilePending recognises the side that finds a value empty, inside a test that has found a state to be on its way.
func lacksWhilePending(graph *paths.Graph, branch *paths.Event) bool {
	return branch.Comparison() != nil && findsUnset(branch) && slices.ContainsFunc(graph.GuardsOf(branch.Site), func(guard *paths.Event) bool {
		return guard.Frame == branch.Frame && guard.Encloses(branch.Site) && findsPending(guard)
	})
}

// recordsInterimState reports whether the side of a test gives the reconciled object a state that is named for being on the way.
func (r *review) recordsInterimState(graph *paths.Graph, branch *paths.Event) bool {
	edits := r.interimEdits.get(graph, func() []*paths.Event {
		return slices.DeleteFunc(slices.Clone(graph.Events()), func(edit *paths.Event) bool { return !setsInterimState(edit) })
	})
	return slices.ContainsFunc(edits, func(edit *paths.Event) bool {
		return branch.Encloses(edit.Site) && branch.LeadsStraightTo(edit.Site)
	}) && !branch.Rejoins()
}

func setsInterimState(edit *paths.Event) bool {
	if !setsOwnStatus(edit) || !edit.Does(framework.SetField) {
		return false
	}
	state, _ := edit.Effect.Stored.Const()
	return framework.IsInterimState(state)
}
