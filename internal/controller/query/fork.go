package query

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// fork is where the way to a return parts from the rest of its function.
type fork struct {
	world    *flow.World
	returned flow.Site
	// tests holds the sides that lead there, the innermost first.
	tests []*paths.Event
	// done holds the effects between the fork and the return, and skipped those of the other way.
	done, skipped []*paths.Event
	// rest marks the blocks of the other way.
	rest []bool
}

// forkTo returns nil if no test but that of an error decides the return.
func (r *review) forkTo(returned flow.Site) *fork {
	f, fn := &fork{world: r.model.Run.World(), returned: returned}, returned.Frame.Func
	tests := decidingTests(returned)
	for i := 0; i < len(tests); i++ {
		test := tests[i]
		leadsThere := func(taken bool) bool {
			return fn.Reach(fn.Side(test.Reg, taken), fn.BlockOf(test.Reg))[fn.BlockOf(returned.Reg)]
		}
		taken := leadsThere(true)
		// A test that leads there either way only decides whether a call on the way can fail.
		decides := taken != leadsThere(false) && !fn.IsLoopTest(test.Reg) && !asksOfError(test)
		if decides && test.Instr().Args[0] == ir.NoReg {
			return nil
		}
		if side := (&paths.Event{Kind: paths.Branched, Site: test, Taken: taken}); decides && isNeverNil(side) {
			return nil
		} else if decides {
			f.tests = append(f.tests, side)
		}
		for _, outer := range decidersOf(test) {
			// The earlier operands of && leave by the same way.
			other := fn.Side(test.Reg, !taken)
			isOperand := (fn.Side(outer.Reg, true) == other || fn.Side(outer.Reg, false) == other) && !asksOfError(outer)
			if (!decides || isOperand) && !slices.Contains(tests, outer) {
				tests = append(tests, outer)
			}
		}
	}
	if len(f.tests) == 0 {
		return nil
	}
	slices.SortFunc(f.tests, func(a, b *paths.Event) int { return cmp.Compare(b.Reg, a.Reg) })
	return f
}

// isNeverNil recognises the side that finds a pointer nil, although it is always given an object.
func isNeverNil(test *paths.Event) bool {
	if !testsForNil(test) || !findsUnset(test) {
		return false
	}
	pointer := test.Frame.Value(test.Comparison().Args[0])
	isMadeInView := func(object *flow.Object) bool { return object.Site.IsValid() && object.Site.Instr().Op == ir.Alloc }
	return len(pointer.Objects()) > 0 && !pointer.Zero && !pointer.Open && !slices.ContainsFunc(pointer.Objects(), func(object *flow.Object) bool { return !isMadeInView(object) })
}

// sortEffects fills in what is done and what is skipped.
func (f *fork) sortEffects(graph *paths.Graph) {
	test, fn := f.tests[0], f.returned.Frame.Func
	here := fn.BlockOf(test.Reg)
	way := fn.Reach(fn.Side(test.Reg, test.Taken), here)
	f.rest = fn.Reach(fn.Side(test.Reg, !test.Taken), fn.BlockOf(f.returned.Reg))
	for _, event := range graph.Events() {
		if event.Kind != paths.Acted {
			continue
		}
		call, isWithin := event.In(f.returned.Frame)
		switch {
		case !isWithin || call.Instr().Op != ir.Invoke && call != event.Site:
		case call.InFailureBranch() && !fn.Dominates(fn.BlockOf(call.Reg), fn.BlockOf(f.returned.Reg)):
		case way[fn.BlockOf(call.Reg)]:
			f.done = append(f.done, event)
		case f.rest[fn.BlockOf(call.Reg)] && call.Reg > test.Reg:
			f.skipped = append(f.skipped, event)
		}
	}
}

// skippedWork returns the weightiest thing that only the other way does, among those that count, or nil.
func (f *fork) skippedWork(counts func(*paths.Event) bool) (work *paths.Event) {
	for _, event := range f.skipped {
		isDoneToo := func(done *paths.Event) bool {
			return done.Frame.Func == event.Frame.Func && done.Reg == event.Reg && event.ChangesOthers() && slices.Equal(done.Effect.Kinds(), event.Effect.Kinds())
		}
		switch {
		case !counts(event) || slices.ContainsFunc(f.done, isDoneToo):
		case event.ChangesOthers(), event.Releases():
			return event
		case work == nil && setsOwnStatus(event) && !event.RecordsFailure() && f.verdictOf(event) != No:
			work = event
		}
	}
	return work
}

// restAlwaysPolls reports whether the other way never ends well without asking for another pass.
func (f *fork) restAlwaysPolls(graph *paths.Graph) bool {
	polls := false
	for _, event := range graph.Events() {
		if event.Kind != paths.Returned || event.Frame != f.returned.Frame || event.Error == paths.Yes || !f.rest[event.Frame.Func.BlockOf(event.Reg)] || event.Site == f.returned {
			continue
		}
		if event.Retry == paths.NoRetry {
			return false
		}
		polls = true
	}
	return polls
}

// verdictOf says whether an edit of the status reports that the goal is reached, or that it is not yet.
func (f *fork) verdictOf(edit *paths.Event) Truth {
	if !setsOwnStatus(edit) {
		return Unknown
	}
	path := edit.Effect.Path
	name := strings.TrimSuffix(path[strings.LastIndexAny(path, ".[")+1:], "]")
	state, _ := edit.Effect.Stored.Const()
	if edit.Does(framework.SetCondition) {
		state = conditionState(f.world, edit.Effect)
	}
	isTrue, isFalse := strings.EqualFold(state, "true"), strings.EqualFold(state, "false") || edit.Does(framework.SetField) && edit.Instr().Type.Is(ir.Bool) && edit.Effect.Stored.IsZero()
	switch {
	case isTrue && framework.IsReadyState(name), !isTrue && framework.IsReadyState(state):
		return Yes
	case deniesCondition(edit), isFalse && framework.IsReadyState(name), isTrue && framework.IsInterimState(name), framework.IsInterimState(state):
		return No
	}
	return Unknown
}

// conditionState returns the constant status of the condition that a call sets, or "".
func conditionState(world *flow.World, set *flow.Effect) string {
	for _, arg := range set.Args {
		for _, condition := range arg.Objects() {
			if condition.Holder() != nil {
				continue
			}
			if state, isConst := world.Field(flow.Ref(condition), framework.ConditionStatusField).Const(); isConst {
				return state
			}
		}
	}
	return ""
}
