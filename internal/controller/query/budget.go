package query

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Budget is a worker that drops a key after some number of failed tries.
type Budget struct {
	WorkLeft
	// Queue names the worker's queue, or is empty.
	Queue string
	// Tries is zero if the limit is computed, and Lasts if the rate limiter is not known.
	Tries int
	Lasts time.Duration
	// Call names the call that keeps failing. It is empty where progress or waiting is reported as an error.
	Call string
	// IsSpentForGood says whether nothing brings the key back once the tries are used up.
	IsSpentForGood Answer
}

// attempt is a turn of the worker that may end with the key dropped.
type attempt struct {
	// cause is a transient failure, a missing object, or a return that reports progress or waiting as an error.
	cause *paths.Event
	// limit is the test of the count of tries.
	limit *paths.Event
	// isBenign says that the last thing done was a write that succeeded or a look at another's status.
	isBenign bool
}

func (b *Budget) isSpentForGood() Answer {
	r := b.endings[0].r
	mayBeOfPrimary := func(watch *wiring.Watch) bool { return watch.Role != wiring.Other && !framework.IsKnown(watch.Kind) }
	if len(r.model.WatchesOn(r.model.Primary)) == 0 && !slices.ContainsFunc(r.model.Watches, mayBeOfPrimary) {
		return answer(Unknown, r.model.Work.Func.At, "no handler of the reconciled kind is in view")
	}
	return b.wakes().Or(r.unseenResync()).Not()
}

// findBudget returns the worker's limit on tries with its most telling cause, or nil if it has none.
func (r *review) findBudget() *Budget {
	if r.model.Framework != framework.ClientGo || !slices.ContainsFunc(r.model.NotDeleting.Events(), (*paths.Event).TestsTries) {
		return nil
	}
	var worst *arrival[attempt]
	attempts := search[attempt]{hasBegun: func(a attempt) bool { return a.cause != nil }, step: r.stepAttempt, standIn: r.attemptStandIn()}
	for _, end := range follow(r, r.model.NotDeleting, attempts) {
		isDropped := end.state.limit != nil && end.ending.arranges(Need{}).Truth == No
		if isDropped && (worst == nil || r.isBetterCause(end.state.cause, worst.state.cause)) {
			worst = &end
		}
	}
	if worst == nil {
		return nil
	}
	cause, limit := worst.state.cause, worst.state.limit
	site := limit.Site
	if inSync, ok := cause.In(r.model.Work); ok && r.sharesWorker() {
		site = inSync
	}
	at, isPlaced := r.model.PlaceWired(site)
	if !isPlaced && !r.explains {
		return nil
	}
	b := &Budget{Queue: model.QueueName(r.model.Controller), Tries: triesOf(limit)}
	b.WorkLeft = WorkLeft{At: at, endings: []Ending{worst.ending}, reason: "once the key's tries are used up"}
	if queue := r.model.Queue.Only(); queue != nil && queue.Made != nil {
		b.Lasts = r.backOff(queue.Made.Argument(0).Only(), b.Tries)
	}
	switch {
	case cause.IsFault():
		b.Call, b.need.isRetry = model.Describe(cause.Effect), true
		b.add(cause, "%s can fail before any timer is set", b.Call)
	case cause.Kind == paths.Failed:
		b.add(cause, "while the %s is missing each pass counts as a try, and no watch tells of its arrival", cause.Effect.Kinds()[0].Name())
	default:
		b.add(cause, "this error reports no failure, yet it counts as a try")
	}
	b.add(limit, "past this limit the worker drops the key")
	b.IsSpentForGood = b.isSpentForGood()
	return b
}

// attemptStandIn lets one attempt stand for all with a cause like its own, in the callees that neither count tries nor do the work.
func (r *review) attemptStandIn() paths.StandIn[attempt] {
	decides := r.model.NotDeleting.FramesWith(func(event *paths.Event) bool { return event.TestsTries() || event.Frame == r.model.Work })
	var first attempt
	return func(a attempt, callee paths.Callee) attempt {
		// Whether the pass does without a missing object depends on which it is.
		if a.cause == nil || a.cause.Kind == paths.Failed && !a.cause.IsFault() || decides[callee.Frame] {
			return a
		}
		first = cmp.Or(first, a)
		return first
	}
}

func (r *review) stepAttempt(a attempt, event *paths.Event, next func(attempt)) {
	makesError := event.Kind == paths.Returned && event.Error == paths.Yes && !event.Carries
	switch {
	case event.IsGone(), event.Did(flow.CallsOutOfView) && a.cause != nil:
		return
	case makesError && a.cause == nil && event.InFailureBranch():
		// It rewords another error.
		a.isBenign = false
	case makesError && a.cause != nil && event.Frame == r.model.Work && answersLaterCall(event, a.cause):
		return
	case event.TestsTries():
		a.limit = event
	case a.cause != nil:
		// A second error, of any origin, is not the failure that keeps coming back.
		hasGoneOn := a.cause.Kind == paths.Failed && !a.cause.IsFault() && goesOnWithout(a.cause.Effect, event)
		if event.Kind == paths.Failed || hasGoneOn || makesError && a.cause.IsFault() && event.Frame == r.model.Work {
			return
		}
	case event.IsFault(), makesError && !event.Unexplained && a.isBenign:
		a = attempt{cause: event}
	case event.Kind == paths.Failed && r.awaitsUnannounced(event):
		a = attempt{cause: event}
	case event.Kind == paths.Branched && !event.TestsError():
		a.isBenign = testsOthersStatus(event) || pollsOutside(event)
	case event.Kind == paths.Acted || event.Kind == paths.Failed:
		a.isBenign = event.Did(flow.Writes)
	}
	next(a)
}

// answersLaterCall reports whether a return hands on the error of another call than the one in which the cause lies.
func answersLaterCall(returned, cause *paths.Event) bool {
	fn := returned.Frame.Func
	made := makerOfError(fn, returnedError(fn, returned.Instr()))
	call, isWithin := cause.In(returned.Frame)
	return isWithin && made > call.Reg && returned.InFailureBranch() && fn.Instrs[made].Call.Meaning.Op != framework.NewError
}

// makerOfError returns the call that an error comes from, through the helpers that are handed it alone, or NoReg.
func makerOfError(fn *ir.Func, err ir.Reg) ir.Reg {
	if err != ir.NoReg && fn.Instrs[err].Op == ir.Extract {
		err = fn.Instrs[err].Args[0]
	}
	if err == ir.NoReg || fn.Instrs[err].Op != ir.Invoke {
		return ir.NoReg
	}
	handed := errorsHandedTo(fn, err)
	switch len(handed) {
	case 0:
		return err
	case 1:
		return makerOfError(fn, handed[0])
	}
	return ir.NoReg
}

// awaitsUnannounced reports whether a failure is the absence of another object, whose arrival no watch reports.
func (r *review) awaitsUnannounced(failure *paths.Event) bool {
	w := r.waitAt(r.model.NotDeleting, failure)
	return w != nil && r.announces(w.need).Truth == No
}

// goesOnWithout reports whether an event shows that the pass does without what a read has not found.
func goesOnWithout(read *flow.Effect, event *paths.Event) bool {
	isOfRead := func(origin *flow.Object) bool {
		return origin.Made == read || origin.Holder() != nil && origin.Holder().API.Read == read
	}
	makesError := event.Kind == paths.Returned && event.Error == paths.Yes && !event.Carries && !event.InFailureBranch()
	return event.Did(flow.Remote) || event.Unexplained || makesError && !mayDecide(isOfRead, event.Site)
}

func testsOthersStatus(event *paths.Event) bool {
	return slices.ContainsFunc(event.Condition().Origins(), func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && !holder.API.Own && origin.Part() == flow.Status
	})
}

func pollsOutside(event *paths.Event) bool {
	return findsUnready(event) && slices.ContainsFunc(event.Condition().Origins(), func(origin *flow.Object) bool {
		return origin.Source == flow.Reply && pollsState(origin.Made, event)
	})
}

// isBetterCause prefers a real failure, then the first in the sync function, and within that call the best witness.
func (r *review) isBetterCause(a, b *paths.Event) bool {
	if a.IsFault() != b.IsFault() {
		return a.IsFault()
	}
	x, xInSync := a.In(r.model.Work)
	y, yInSync := b.In(r.model.Work)
	if xInSync && x == y && a.IsFault() {
		return witnessRank(a.Effect) < witnessRank(b.Effect)
	}
	return xInSync && (!yInSync || x.Position().Compare(y.Position()) < 0)
}

// sharesWorker reports whether the worker's loop serves other controllers too.
func (r *review) sharesWorker() bool {
	worker := r.model.Entry.Func
	return worker.Package != r.pkg.Path || slices.ContainsFunc(r.pkg.Reconciles, func(other *model.Reconcile) bool {
		return other.Entry.Func == worker && other.Work.Func != r.model.Work.Func
	})
}

// triesOf returns how many times the key is added again before it is dropped, or zero.
func triesOf(limit *paths.Event) int {
	comparison := limit.Comparison()
	if comparison == nil {
		return 0
	}
	text, _ := limit.Frame.Value(comparison.Args[1]).Const()
	tries, err := strconv.Atoi(text)
	if err != nil {
		return 0
	}
	if comparison.Name == "<=" || comparison.Name == ">" {
		tries++
	}
	return max(tries, 0)
}

// backOff adds up the delays that a rate limiter puts between so many tries. It is zero if they are not known.
func (r *review) backOff(limiter *flow.Object, tries int) (total time.Duration) {
	if limiter == nil || limiter.Made == nil {
		return 0
	}
	if limiter.Role() == framework.SlowestLimiter {
		for _, inner := range r.model.Run.World().Elements(limiter.Made.Argument(0)).Objects() {
			total = max(total, r.backOff(inner, tries))
		}
		return total
	}
	settings := []time.Duration{framework.DefaultBaseDelay, framework.DefaultMaxDelay, 0}
	for i, arg := range limiter.Made.Args[:min(len(settings), len(limiter.Made.Args))] {
		constants, complete := arg.Durations()
		if !complete || len(constants) != 1 {
			return 0
		}
		settings[i] = constants[0]
	}
	switch limiter.Role() {
	case framework.RateLimiter:
		for delay := settings[0]; tries > 0; tries, delay = tries-1, min(2*delay, settings[1]) {
			total += delay
		}
	case framework.FastSlowLimiter:
		fast := min(settings[2], time.Duration(tries))
		total = fast*settings[0] + (time.Duration(tries)-fast)*settings[1]
	}
	return total
}
