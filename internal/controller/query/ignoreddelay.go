package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// IgnoredDelay is a delay that the error returned beside it defeats.
type IgnoredDelay struct {
	At    Position
	Trace []Step
	// Adder names the call that put the key on a queue with the delay. It is empty for a Result.
	Adder string
	// IsTerminal says that the error is not retried either.
	IsTerminal bool
	// IsSpelledOut says that the return at At makes the pair itself.
	IsSpelledOut bool
	// IsShared says that the Result was made ahead of the failure, for other returns too.
	IsShared bool
	// Dropping is the verdict on taking the delay out there.
	Dropping Verdict
}

// listIgnoredDelays lists those that no path honours.
func (r *review) listIgnoredDelays() []IgnoredDelay {
	switch calls := r.model.Framework; {
	case len(r.model.Run.Timers) == 0:
	case calls == framework.ControllerRuntime:
		return r.ignoredResults()
	case calls == framework.ClientGo || calls.RetriesErrors():
		return r.overtakenDelays()
	}
	return nil
}

// returnWays groups the ways in which each return of a pass is taken.
type returnWays map[flow.Site][]*paths.Event

func (r *review) returnsOf() returnWays {
	all := returnWays{}
	for _, graph := range r.model.Graphs() {
		for _, event := range graph.Events() {
			if event.Kind == paths.Returned {
				all[event.Site] = append(all[event.Site], event)
			}
		}
	}
	return all
}

// always reports whether a return meets a test however it is reached.
func (e returnWays) always(site flow.Site, test func(*paths.Event) bool) bool {
	return !slices.ContainsFunc(e[site], func(event *paths.Event) bool { return !test(event) })
}

// everywhere is always, for every call of the function that holds the return.
func (e returnWays) everywhere(site flow.Site, test func(*paths.Event) bool) bool {
	for other := range e {
		if other.IsSameInstr(site) && !e.always(other, test) {
			return false
		}
	}
	return true
}

func (r *review) ignoredResults() (found []IgnoredDelay) {
	pairs := func(event *paths.Event) bool {
		return event.Error == paths.Yes && (event.Delay == paths.Yes || event.Delay == paths.Maybe && r.spellsDelay(event))
	}
	isPair := func(event *paths.Event) bool { return event.Kind == paths.Returned && pairs(event) }
	// The state is the innermost return of a delay with an error; its callers only forward the pair.
	step := func(pair, event *paths.Event, next func(*paths.Event)) {
		switch {
		case event.Kind == paths.Unfollowed:
			return
		case pair == nil && isPair(event):
			pair = event
		}
		next(pair)
	}
	var ignored []paths.End[*paths.Event]
	honoured := map[flow.Site]bool{}
	for _, graph := range r.model.Graphs() {
		if !slices.ContainsFunc(graph.Events(), isPair) {
			continue
		}
		cares := func(event *paths.Event) bool { return event.Kind == paths.Unfollowed || isPair(event) }
		for _, end := range paths.TraceAmong(graph, cares, nil, step) {
			switch {
			case end.State == nil || end.Return.Delay == paths.No:
			case end.Return.Error == paths.Yes:
				ignored = append(ignored, end)
			default:
				honoured[end.State.Site] = true
			}
		}
	}
	if len(ignored) == 0 {
		return nil
	}
	returns := r.returnsOf()
	var judged memos[Position, Verdict]
	for _, end := range ignored {
		site := end.State.Site
		if honoured[site] || !returns.always(site, pairs) {
			continue
		}
		if !returns.everywhere(site, pairs) && site.Frame.Caller.IsValid() {
			// A helper that builds results is right for its other callers.
			site = site.Frame.Caller
		}
		if home := r.model.Work.Func.Package; home != r.pkg.Path && site.Frame.Func.Package == home {
			// The reconciler's own package shows this without the wiring.
			continue
		}
		if at, ok := r.model.Place(site); ok {
			delay := IgnoredDelay{At: at, IsTerminal: end.Return.Terminal, IsSpelledOut: end.State.Position() == at}
			delay.IsShared = !r.setsDelayFor(end.State.Site) && !r.setsDelayFor(site)
			if delay.IsSpelledOut {
				delay.Dropping = judged.get(at, func() Verdict { return r.judgeDropping(end.State.Site) })
			} else {
				delay.Trace = append(delay.Trace, stepAt(end.State, "%s returns both", end.State.Frame.Func.Name))
			}
			if end.Return.Position() != at {
				delay.Trace = append(delay.Trace, stepAt(end.Return, "both reach controller-runtime, which looks only at the error"))
			}
			found = append(found, delay)
		}
	}
	return found
}

// judgeDropping judges emptying the Result of a return, which changes nothing if every caller returns its error too.
func (r *review) judgeDropping(exit flow.Site) Verdict {
	type passage struct{ isPast, isInDoubt bool }
	change := &ripple{Verdict: Verdict{Safety: Safe}, top: r.model.Work, staysFailure: true}
	cares := func(event *paths.Event) bool { return event.Kind == paths.Unfollowed || isSameCode(event.Site, exit) }
	// Beside an error that only says "not yet", it is the error that should go.
	isBesideFault := r.mayHoldAt(exit, precedent{begins: (*paths.Event).IsError, ends: func(event *paths.Event) bool { return event.Did(flow.Reads) }})
	for _, graph := range r.model.Graphs() {
		isBesideFault = isBesideFault || slices.ContainsFunc(graph.Events(), func(event *paths.Event) bool {
			return isSameCode(event.Site, exit) && event.Unexplained
		})
		for _, end := range paths.TraceAmong(graph, cares, passage{}, func(p passage, event *paths.Event, next func(passage)) {
			next(passage{p.isPast || isSameCode(event.Site, exit), p.isInDoubt || p.isPast && event.Kind == paths.Unfollowed})
		}) {
			switch isFailure := end.Return.Error == paths.Yes; {
			case !end.State.isPast:
			case !isFailure && end.Return.Retry != paths.NoRetry:
				change.limit(Harmful)
			case !isFailure || end.State.isInDoubt:
				change.limit(Unsafe)
			}
		}
	}
	change.limit(SafeIf(isBesideFault))
	change.fromReturn(exit, 0)
	return change.Verdict
}

// setsDelayFor reports whether a delay is set, directly or in a callee, in the block of a site or in a failure's branch that leads to it.
func (r *review) setsDelayFor(exit flow.Site) bool {
	fn := exit.Frame.Func
	return slices.ContainsFunc(r.model.Run.Timers, func(timer flow.Timer) bool {
		set, isInside := timer.In(exit.Frame)
		if !isInside || timer.IsReadyMade() {
			return false
		}
		from, to := fn.BlockOf(set.Reg), fn.BlockOf(exit.Reg)
		return from == to || fn.InFailureBranch(set.Reg) && fn.Reach(from, -1)[to]
	})
}

// spellsDelay reports whether a return fills in its own Result with a setting or a computed delay,
// as against one that it was handed, which may well be zero beside an error.
func (r *review) spellsDelay(returned *paths.Event) bool {
	fn := returned.Frame.Func
	return slices.ContainsFunc(r.model.Run.Timers, func(timer flow.Timer) bool {
		if timer.Frame != returned.Frame || timer.Instr().Op != ir.Store || fn.BlockOf(timer.Reg) != fn.BlockOf(returned.Reg) {
			return false
		}
		delay := timer.Instr().Args[1]
		if delay == ir.NoReg {
			return false
		}
		if instr := &fn.Instrs[delay]; instr.Op == ir.Load && instr.Args[0] != ir.NoReg {
			address := &fn.Instrs[instr.Args[0]]
			return address.Op == ir.Global || address.Op == ir.Field && address.Name != framework.RequeueAfterField
		}
		return fn.Instrs[delay].Op == ir.Binary || fn.Instrs[delay].Op == ir.Invoke
	})
}
