package query

import (
	"cmp"
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Need is what some work that is left waits for. The zero value is any further pass.
type Need struct {
	// within, if set, is how soon the pass was asked for.
	within time.Duration
	// changes lists what is awaited of objects. Any one of them will do.
	changes []awaited
	// isOutside marks a wait for the clock or for another system.
	isOutside bool
	// isRetry marks the repeat of a failed call, which no change to any object brings about.
	isRetry bool
}

// Ending is how one path ends.
type Ending struct {
	r *review
	// returned hands the result to the framework, and exit is where a reader would say that the pass ends.
	returned, exit *paths.Event
	signal         signal
	// timer is the last return on the path that set a delay of its own, if the question tracks that.
	timer *paths.Event
	// doubt, if set, is why the path may not be one that can happen.
	doubt Step
}

// Wakes says whether anything starts the pass that the work needs. It is yes when a waker certainly
// follows, no when all are ruled out, and otherwise unknown.
func (e Ending) Wakes(need Need) Answer {
	return e.arranges(need).Or(e.r.wakesAnyway(need))
}

// arranges is Wakes for what the path itself returns or does.
func (e Ending) arranges(need Need) Answer { return e.asks(need).Or(e.signals(need)) }

// wakesAnyway is Wakes for what does not depend on the path.
func (r *review) wakesAnyway(need Need) Answer {
	wakes := r.announces(need).Or(r.periodic(need))
	if i := slices.IndexFunc(r.model.Gaps, func(gap digest.Gap) bool { return gap.LacksOnlyKind }); i >= 0 && r.mayBeMetByUnknownKind(need) {
		return wakes.Or(answer(Unknown, r.model.Gaps[i].At, "%s", r.model.Gaps[i].Reason))
	}
	return wakes
}

// mayBeMetByUnknownKind reports whether a watch whose kind is chosen at run time could bring the pass that some work needs.
// None tells of a failure, the clock or another system, and one by owner tells only of children.
func (r *review) mayBeMetByUnknownKind(need Need) bool {
	if len(need.changes) == 0 {
		return !need.isRetry && !need.isOutside
	}
	mayTellOfAny := func(watch *wiring.Watch) bool {
		return watch.Role != wiring.Owned && watch.Role != wiring.Other && !framework.IsKnown(watch.Kind)
	}
	return slices.ContainsFunc(r.model.Watches, mayTellOfAny) || slices.ContainsFunc(need.changes, func(change awaited) bool { return !change.isStranger() })
}

// asks says whether what the pass returns brings the key back in time.
func (e Ending) asks(need Need) Answer {
	returned, calls := e.returned, e.r.model.Framework
	switch {
	case calls == framework.PolicyMachinery:
	case returned.Error == paths.Maybe:
		return answer(Unknown, e.exit, "the error returned here comes from code that was not followed")
	case calls == framework.ClientGo && returned.Error == paths.Yes:
		return answer(Unknown, e.exit, "the worker returns an error, which its caller may retry")
	case calls == framework.ClientGo:
	case returned.Terminal && calls != framework.Crossplane:
		return answer(No, e.exit, "the pass ends with a terminal error, which is not retried")
	case returned.Error == paths.Yes:
		return answer(Yes, e.exit, "the pass returns an error, which %s retries", calls)
	case returned.Retry == paths.MaybeRetry && need.within == 0 && e.r.returnsSetting(returned):
		return answer(Yes, e.exit, "the pass asks for another after a delay that is a setting, which is taken to be above zero")
	case returned.Retry == paths.MaybeRetry:
		return answer(Unknown, e.exit, "the Result returned here was not followed, or its delay may be zero")
	case returned.Retry == paths.Delayed && e.timer != nil:
		return inTime(need, e.timer, e.r.delayOf(e.timer))
	case returned.Retry == paths.Delayed:
		return inTime(need, e.exit, nil)
	case returned.Retry == paths.Immediate:
		return answer(Yes, e.exit, "the pass asks for another at once")
	}
	return answer(No, e.exit, "the pass ends with no retry")
}

// inTime says whether a delayed request covers a need. A sooner request covers a later one.
func inTime(need Need, request located, delay *flow.Value) Answer {
	delays, complete := delay.Durations()
	switch {
	case need.within == 0:
	case len(delays) > 0 && slices.Max(delays) > need.within:
		return answer(No, request, "the next pass comes only after %s", slices.Max(delays))
	case !complete:
		return answer(Unknown, request, "the delay set here is computed, and may be short enough")
	}
	return answer(Yes, request, "the pass asks for another after a delay")
}

// delayOf returns the delay that a return sets itself, or nil.
func (r *review) delayOf(returned *paths.Event) (delay *flow.Value) {
	for _, timer := range r.timersOf(returned) {
		delay = flow.Join(delay, timer.Delay)
	}
	return delay
}

func (r *review) timersOf(returned *paths.Event) (timers []flow.Timer) {
	fn := returned.Frame.Func
	for _, timer := range r.model.Run.Timers {
		isInReturn := timer.Frame == returned.Frame && (fn.BlockOf(timer.Reg) == fn.BlockOf(returned.Reg) || isKeptFor(returned.Site, timer))
		if isInReturn || timer.Frame != returned.Frame && suppliesResult(timer.Site, returned.Site) && timer.Frame.Actions == 0 {
			timers = append(timers, timer)
		}
	}
	return timers
}

// suppliesResult reports whether the call that leads to inner gives a return its Result, with or without its error.
func suppliesResult(inner, returned flow.Site) bool {
	call, isWithin := inner.In(returned.Frame)
	isResultAlone := isWithin && call.Instr().Op == ir.Invoke && call.Instr().Type.Is(ir.Result) && returned.Frame.Func.Returned(returned.Reg, 0) == call.Reg
	return isResultAlone || flow.IsTailCall(inner, returned)
}

// isKeptFor reports whether a return has a Result variable that its function makes beforehand with that timer, and never changes.
func isKeptFor(returned flow.Site, timer flow.Timer) bool {
	fn, result := returned.Frame.Func, returned.Frame.Func.Returned(returned.Reg, 0)
	if timer.Instr().Op != ir.Store || result == ir.NoReg || fn.Instrs[result].Op != ir.Load || !fn.Dominates(fn.BlockOf(timer.Reg), fn.BlockOf(returned.Reg)) {
		return false
	}
	variable, field := fn.Instrs[result].Args[0], timer.Instr().Args[0]
	if variable == ir.NoReg || field == ir.NoReg || !slices.Contains(fn.Users(variable), field) {
		return false
	}
	return !slices.ContainsFunc(fn.Users(variable), func(user ir.Reg) bool {
		return fn.Instrs[user].Op != ir.Load && fn.BlockOf(user) != fn.BlockOf(timer.Reg)
	})
}

// signals says whether something that the path did brings the key back in time.
func (e Ending) signals(need Need) Answer {
	event := e.signal.event
	switch e.signal.kind {
	case enqueue:
		if event.Does(framework.QueueAddAfter) && event.Retry != paths.Immediate {
			return inTime(need, event, event.Effect.Args[len(event.Effect.Args)-1])
		}
		return answer(Yes, event, "%s adds the key again", model.CallName(event.Site))
	case selfWake:
		return answer(Yes, event, "%s changes something that a watch admits", model.Describe(event.Effect))
	case retested, crowded, doubt:
		return answer(Unknown, event, "%s", describeDoubt(event))
	}
	if e.doubt.At.IsValid() {
		return Answer{Why: []Step{e.doubt}}
	}
	if e.signal.kind == onePass && e.r.explains {
		return answer(No, event, "%s buys one more pass, but changes nothing the second time", model.Describe(event.Effect))
	}
	return Answer{Truth: No}
}

func describeDoubt(event *paths.Event) string {
	switch {
	case event.Kind == paths.Unfollowed:
		return "this test is of a value that was given up, since too many were held at once"
	case event.Kind == paths.Guessed:
		return "this test of a result that was not followed leads past a retry"
	case event.Kind == paths.Branched:
		return "this test leads past a retry, and what the pass has just set may decide it"
	case event.Did(flow.Changes):
		return model.Describe(event.Effect) + " changes something that a watch may admit"
	case event.Instr().Op == ir.Send:
		return "this may send the key to the controller's own source"
	case event.Did(flow.Enqueues):
		return "this hands work to another queue or goroutine, which may bring the key back"
	}
	return model.CallName(event.Site) + " is out of view and may bring the key back; if it does, the hint //reconcilelint:retries says so"
}

// polls reports whether the path sets a timer, or may, with no error.
func (e Ending) polls() bool {
	if e.signal.kind == enqueue || e.signal.kind == doubt && e.signal.event.Did(flow.Enqueues) {
		return e.signal.event.Retry != paths.Immediate
	}
	return (e.returned.Error == paths.No || e.returned.Requeues) && e.asks(Need{}).Truth != No
}

// WorkLeft is something that a pass leaves for a later one.
type WorkLeft struct {
	// At is where this package has to change. Cause is the place at fault, which may lie in an import.
	At, Cause Position
	// Trace leads from the cause to where the work is left.
	Trace []Step
	// Via holds the calls that hand a failure up to Cause, which the trace does not show.
	Via []Position
	// Wakes says whether the work gets its pass however this one ends. The evidence is that of the weakest ending.
	Wakes Answer

	need    Need
	endings []Ending
	// reason says what is left, for an explanation.
	reason string
}

func (w *WorkLeft) wakes() Answer {
	var weakest Answer
	for i, ending := range w.endings {
		if wakes := ending.Wakes(w.need); i == 0 || wakes.Truth < weakest.Truth {
			weakest = wakes
		}
	}
	return weakest
}

func (w *WorkLeft) add(at located, format string, args ...any) {
	w.Trace = append(w.Trace, stepAt(at, format, args...))
}

// doubtIf puts all the endings in doubt if one of them matches. Which a pass takes then depends on
// a state that the work left may itself decide, as a controller that polls until it is ready does.
func (w *WorkLeft) doubtIf(matches func(Ending) bool) {
	if i := slices.IndexFunc(w.endings, matches); i >= 0 {
		w.doubt(pollsElsewhere(w.endings[i]))
	}
}

func pollsElsewhere(other Ending) Step {
	return stepAt(other.exit, "on another path the pass may come back, and the work left may decide which path it takes")
}

func (w *WorkLeft) doubt(why Step) {
	for i := range w.endings {
		w.endings[i].doubt = cmp.Or(w.endings[i].doubt, why)
	}
}
