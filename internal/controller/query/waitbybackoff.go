package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// waitByBackOff recognises the return of a new error, or of a request with no delay, because something that no watch reports is not ready yet.
func (r *review) waitByBackOff(graph *paths.Graph, returned *paths.Event) *SpentBackOff {
	makesError := returned.Kind == paths.Returned && returned.Error == paths.Yes && !returned.Carries && !returned.Unexplained
	isBare := returned.Kind == paths.Returned && isBareRequeue(returned)
	if !makesError && !isBare || returned.InFailureBranch() || !r.backsOffForLong() {
		return nil
	}
	for _, guard := range testsBefore(graph, returned.Site) {
		// Workers return so many refusals that the state, or the error, has to be named for a wait.
		mayBeWait := r.model.Framework != framework.ClientGo || findsPending(guard)
		isUnready := returnsNotYet(guard) || mayBeWait && findsUnready(guard) && !rulesOutWaiting(graph, guard, returned.Site)
		if !aloneLeadsTo(guard, returned.Site) || !isUnready || isBare && savesProgress(graph, guard) {
			continue
		}
		wait := r.waitAt(graph, guard)
		if wait == nil || wait.On != OtherStatus && (wait.On != ExternalState || !pollsState(wait.read, guard)) {
			continue
		}
		isLate, awaited := r.wakesAnyway(wait.need).Not(), "the state that "+wait.Call+" reports"
		if wait.On == OtherStatus {
			awaited = "the " + wait.Kind.Name()
		}
		succeeds := func(end *paths.Event) bool {
			return end.Error != paths.Yes && !isBareRequeue(end) && r.model.Framework != framework.ClientGo
		}
		if isLate.Truth == Yes && !slices.ContainsFunc(graph.After(guard, nil).Ends, succeeds) {
			facts := r.pkg.Program.KindFacts(wait.Kind)
			return &SpentBackOff{
				Awaited: awaited, IsBareRequeue: isBare, IsSpent: isLate, Trace: []Step{stepAt(guard, "this test finds that it is not ready yet")},
				isOfContent: wait.On == OtherStatus && facts.HasStatusSubresource == No && facts.HasGeneration == No,
			}
		}
	}
	return nil
}

// isBareRequeue reports whether a return asks for another pass with no delay, which goes through the rate limiter as an error does.
func isBareRequeue(returned *paths.Event) bool {
	return returned.Error != paths.Yes && returned.Requeue == paths.Yes && returned.Delay == paths.No
}

// savesProgress reports whether the side of a test writes a status, so that a request after that is for the next step.
func savesProgress(graph *paths.Graph, test *paths.Event) bool {
	return slices.ContainsFunc(graph.After(test, nil).Effects(), func(write *paths.Event) bool {
		_, isBelow := write.In(test.Frame)
		return isBelow && write.Did(flow.Writes) && write.Effect.Has(framework.StatusOnly)
	})
}

// triesToLongBackOff is enough for the default rate limiter to reach its longest delay.
const triesToLongBackOff = 20

// backsOffForLong reports whether the controller is known to have a rate limiter whose delays grow to minutes.
func (r *review) backsOffForLong() bool {
	if r.model.Framework != framework.ClientGo {
		return r.model.Framework == framework.ControllerRuntime && !r.model.MaySetLimiter
	}
	queue := r.model.Queue.Only()
	if queue == nil || queue.Made == nil {
		return false
	}
	limiter := queue.Made.Argument(0).Only()
	return r.backOff(limiter, triesToLongBackOff+1)-r.backOff(limiter, triesToLongBackOff) > digest.MaxPeriod
}

// testsBefore lists the guards of a site, and the tests for a stage on the way that are joined to one of them by an or.
func testsBefore(graph *paths.Graph, site flow.Site) []*paths.Event {
	tests := slices.Clone(graph.GuardsOf(site))
	for _, test := range graph.Events() {
		if test.Kind == paths.Branched && test.Frame == site.Frame && findsPending(test) && test.LeadsStraightTo(site) && !slices.Contains(tests, test) {
			tests = append(tests, test)
		}
	}
	return tests
}

// rulesOutWaiting reports whether a site is for what is left of a state, once the stages on the way have had tests of their own.
func rulesOutWaiting(graph *paths.Graph, test *paths.Event, site flow.Site) bool {
	_, isEqual, _ := test.Equates()
	return !isEqual && slices.ContainsFunc(graph.GuardsOf(site), func(other *paths.Event) bool {
		state, isThatState, _ := other.Equates()
		return !isThatState && framework.IsInterimState(state) && slices.Equal(other.Condition().Origins(), test.Condition().Origins())
	})
}

// aloneLeadsTo reports whether nothing but tests of errors lie between the side of a branch and a site in its function.
func aloneLeadsTo(branch *paths.Event, site flow.Site) bool {
	fn := site.Frame.Func
	if branch.Frame != site.Frame {
		return false
	}
	side := fn.Side(branch.Reg, branch.Taken)
	return branch.LeadsStraightTo(site) || branch.Encloses(site) && !slices.ContainsFunc(fn.BranchesTo(site.Reg), func(later ir.Branch) bool {
		err, _ := fn.ErrorTest(later)
		return err == ir.NoReg && later.Condition != ir.NoReg && fn.Dominates(side, fn.BlockOf(later.Condition))
	})
}

// findsUnready tells the side on which a state is not the wanted one from that on which a value is missing or wrong.
func findsUnready(test *paths.Event) bool {
	if state, equal, compares := test.Equates(); compares {
		return !equal && framework.IsReadyState(state) || equal && framework.IsInterimState(state)
	}
	comparison := test.Comparison()
	if comparison == nil {
		return !test.Taken
	}
	return !slices.ContainsFunc(comparison.Args, func(arg ir.Reg) bool {
		_, isConst := test.Frame.Value(arg).Const()
		return isConst || test.Frame.Value(arg).IsZero()
	})
}

// pollsState reports whether a test is on what another system has found, or on the stage that it says a change is at, and not the client's check of the reply.
func pollsState(read *flow.Effect, test *paths.Event) bool {
	_, _, comparesWithConstant := test.Equates()
	isOfState := read.Action == flow.ReadsOutside && (comparesWithConstant || test.Comparison() == nil)
	return (isOfState || findsPending(test) || returnsNotYet(test)) && !liesBetween(test.Frame, model.ExternalCall(read), read.Site)
}
