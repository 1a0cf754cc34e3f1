package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Refusal is a reply or an error that says "try again later", at which the pass stops and reports success.
type Refusal struct {
	WorkLeft
	// Sign is what the pass has found, as in "the status 429".
	Sign string
	// IsOwnDelay says that the sign is no reply, but a delay which the pass has worked out.
	IsOwnDelay bool

	test *paths.Event
}

func (q *Refusal) conclude() { q.Wakes = q.wakes() }

// listRefusals leaves out those that a dropped failure or a wait stands for.
func (r *review) listRefusals() []*Refusal {
	return r.refusals.get(func() (refusals []*Refusal) {
		if r.model.Framework == framework.PolicyMachinery {
			return nil
		}
		for _, graph := range r.model.Graphs() {
			refusals = append(refusals, r.refusalsIn(graph)...)
		}
		return refusals
	})
}

const ownDelay = "a delay above zero"

// refused is a path past a refusal, and the return that it leads to.
type refused struct{ test, exit *paths.Event }

func (r *review) refusalsIn(graph *paths.Graph) (refusals []*Refusal) {
	signs := map[*paths.Event]string{}
	for _, test := range graph.Events() {
		if test.Kind != paths.Branched {
			continue
		}
		sign := r.signToTryLater(graph, test)
		if sign == "" && returnsResult(test) && findsDelayDue(test) {
			sign = ownDelay
		}
		if sign != "" && !isUnderLibrary(test.Site) {
			signs[test] = sign
		}
	}
	if len(signs) == 0 {
		return nil
	}
	step := func(p refused, event *paths.Event, next func(refused)) {
		switch {
		case event.Releases(), event.IsGone():
			return
		case p.test == nil:
			if signs[event] != "" {
				next(refused{test: event})
			}
		case event.Kind == paths.Failed, event.Did(flow.Remote|flow.CallsOutOfView) && !event.Effect.Own, event.RecordsFailure():
			// The pass tries again, goes on with other work, or gives up by choice.
			return
		case event.Kind == paths.Branched && p.exit == nil && narrows(event, p.test):
			return
		case event.Kind == paths.Returned && p.exit == nil && event.Frame == p.test.Frame:
			if !r.stopsFor(p.test, event) {
				return
			}
			p.exit = event
		}
		next(p)
	}
	byPath := map[refused]*Refusal{}
	for _, end := range follow(r, graph, search[refused]{hasBegun: func(p refused) bool { return p.test != nil }, step: step}) {
		p := end.state
		if p.exit == nil || end.ending.returned.Error == paths.Yes {
			continue
		}
		if byPath[p] == nil {
			byPath[p] = &Refusal{Sign: signs[p.test], IsOwnDelay: signs[p.test] == ownDelay, test: p.test}
			refusal := byPath[p]
			refusal.need.isRetry, refusal.reason = true, "when the pass stops at "+refusal.Sign
			refusal.add(p.test, "this test finds %s", refusal.Sign)
			if at, isPlaced := r.model.PlaceUnwoken(p.exit.Site); (isPlaced || r.explains) && !r.isToldOtherwise(p.test, at) {
				refusal.At, refusals = at, append(refusals, refusal)
			}
		}
		byPath[p].endings = append(byPath[p].endings, end.ending)
	}
	for _, refusal := range refusals {
		refusal.doubtIf(Ending.polls)
	}
	return refusals
}

// stopsFor reports whether a return is taken for what a test has found, and passes on neither an error nor a delay, although it could.
func (r *review) stopsFor(test, returned *paths.Event) bool {
	fn := returned.Frame.Func
	index := slices.IndexFunc(fn.Results, func(t *ir.Type) bool { return t.Is(ir.Result) })
	if returned.Error != paths.No || fn.ErrorResult() < 0 && index < 0 || !slices.Contains(append(decidersOf(returned.Site), reasonsFor(returned.Site)...), test.Site) {
		return false
	}
	if index < 0 || returned.Retry != paths.NoRetry {
		return returned.Retry == paths.NoRetry
	}
	// A Result that is worked out from the error is empty on some path, as far as the walk can tell.
	result := fn.Returned(returned.Reg, index)
	if result == ir.NoReg || isVariable(fn, result) || index == 0 && !makesResult(returned.Site) {
		return false
	}
	delay := r.model.Run.World().Field(returned.Frame.Value(result), framework.RequeueAfterField)
	return delay == nil || delay.IsZero()
}

// isVariable tells a value that was chosen earlier from a literal or a call.
func isVariable(fn *ir.Func, value ir.Reg) bool {
	place := &fn.Instrs[unloaded(fn, value)]
	return place.Op == ir.Phi || fn.Instrs[value].Op == ir.Load && (place.Op != ir.Alloc || place.Name != "complit")
}

// isToldOtherwise reports whether the pass drops any failure of the call that a test is about, or waits at that place.
func (r *review) isToldOtherwise(test *paths.Event, at Position) bool {
	isOfTest := func(f *Failure) bool {
		return f.wakes().Truth == No && slices.ContainsFunc(test.Condition().Origins(), func(origin *flow.Object) bool {
			return origin.Made == f.fault.Effect || origin.IsOverflow()
		})
	}
	return slices.ContainsFunc(r.listFailures(), isOfTest) || slices.ContainsFunc(r.listWaits(), func(w *Wait) bool {
		return (w.At == at || w.event == test) && w.wakes().Truth == No
	})
}

// isUnderLibrary reports whether a library calls the code at a site, as one that retries does.
func isUnderLibrary(site flow.Site) bool {
	for call := range site.Frame.Caller.Stack() {
		if !call.Step().Followed {
			return true
		}
	}
	return false
}
