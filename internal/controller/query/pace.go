package query

import (
	"cmp"
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// TinyDelay is a timer of less than a millisecond that is no way of saying "at once".
type TinyDelay struct {
	At    Position
	Delay time.Duration
}

// listTinyDelays lists those that lack a unit, and those with which every finished pass ends.
func (r *review) listTinyDelays() (tiny []TinyDelay) {
	for _, timer := range r.model.Run.Timers {
		delays, complete := timer.Delay.Durations()
		if !complete || len(delays) == 0 || slices.Max(delays) <= 0 || slices.Max(delays) >= time.Millisecond {
			continue
		}
		delay := slices.Max(delays)
		lacksUnit := delay != time.Nanosecond && delay%time.Microsecond != 0
		// A controller of no kind is a loop, which blocks by itself.
		isStanding := framework.IsKnown(r.model.Primary) && slices.ContainsFunc(r.standingRequeues(), func(period digest.Period) bool { return period.Every == delay })
		if at, isPlaced := r.model.Place(timer.Site); isPlaced && (lacksUnit || isStanding) && r.isSet(timer) {
			tiny = append(tiny, TinyDelay{at, delay})
		}
	}
	return tiny
}

// isSet reports whether a path hands a timer's delay, as it is, to the queue or to the framework.
func (r *review) isSet(timer flow.Timer) bool {
	fn := timer.Frame.Func
	asksAtOnce := func(event *paths.Event) bool {
		return event.Kind == paths.Returned && !event.Frame.Caller.IsValid() && event.Retry == paths.Immediate && event.Error != paths.Yes
	}
	return slices.ContainsFunc(r.model.Graphs(), func(graph *paths.Graph) bool {
		return slices.ContainsFunc(graph.Events(), func(event *paths.Event) bool {
			if event.Frame != timer.Frame {
				return false
			}
			isReturned := event.Kind == paths.Returned && event.Retry == paths.Immediate && fn.Dominates(fn.BlockOf(timer.Reg), fn.BlockOf(event.Reg))
			return event.Site == timer.Site && event.Did(flow.Enqueues) || isReturned && slices.ContainsFunc(graph.Events(), asksAtOnce)
		})
	})
}

// standingRequeues returns the delay with which every pass ends that runs to its last return, if there is one.
func (r *review) standingRequeues() []digest.Period { return r.requeues.get(r.findStandingRequeues) }

func (r *review) findStandingRequeues() []digest.Period {
	if r.model.Framework != framework.ControllerRuntime || len(r.model.Run.Timers) == 0 {
		return nil
	}
	if periods := r.requeueOfLastReturn(); periods != nil {
		return periods
	}
	return r.requeueOfEveryPass()
}

// requeueOfEveryPass is for a pass with no one last return. It finds a period if no pass of a live object that meets no error comes to rest.
func (r *review) requeueOfEveryPass() []digest.Period {
	graph := r.model.NotDeleting
	if graph == nil || graph.Exhausted {
		return nil
	}
	step := func(state struct{}, event *paths.Event, next func(struct{})) {
		if !event.IsUnexpectedFailure() && !event.IsGone() {
			next(state)
		}
	}
	var timed *paths.Event
	for _, end := range follow(r, graph, search[struct{}]{hasBegun: func(struct{}) bool { return true }, step: step}) {
		if end.ending.arranges(Need{}).Truth != Yes {
			return nil
		}
		if returned := end.ending.returned; returned.Retry == paths.Delayed && returned.Error == paths.No {
			timed = returned
		}
	}
	if timed == nil {
		return nil
	}
	delays, _ := r.shortDelayOfAny(timed).Durations()
	if len(delays) == 0 {
		return nil
	}
	return []digest.Period{{Source: digest.Requeue, Interval: digest.Interval{Every: slices.Max(delays), Basis: digest.Constant, At: timed.Position()}, Reaches: Yes}}
}

func (r *review) requeueOfLastReturn() []digest.Period {
	last := r.lastReturns(r.model.Work)
	if len(last) == 0 || !r.forwardsResult(r.model.Work) {
		return nil
	}
	var delay *flow.Value
	for _, returned := range last {
		own := r.delayOf(returned)
		if own == nil {
			own = cmp.Or(r.deferredDelay(returned), r.shortDelayOfAny(returned))
		}
		if returned.Retry == paths.NoRetry || own == nil {
			return nil
		}
		delay = flow.Join(delay, own)
	}
	for _, returned := range r.returnsBeside(last[0]) {
		delay = flow.Join(delay, r.delayOf(returned))
	}
	interval, isEstimate := digest.Interval{Basis: digest.RunTime, At: last[0].Position()}, false
	if delays, complete := delay.Durations(); len(delays) > 0 && slices.Max(delays) > 0 {
		interval.Every, interval.Basis = slices.Max(delays), digest.Default
		if complete {
			interval.Basis = digest.Constant
		}
	} else if usual := r.usualDelayOf(last[0]); usual > 0 {
		interval.Every, interval.Basis, isEstimate = usual, digest.Default, true
	}
	period := digest.Period{Source: digest.Requeue, Interval: interval, Reaches: Yes, IsEstimate: isEstimate}
	if interval.Basis == digest.RunTime {
		period.Field = r.settingOf(last[0])
	}
	if r.restsWhenNothingDiffers() {
		period.Reaches = Unknown
	}
	return []digest.Period{period}
}

// deferredDelay returns the delay that a deferred function gives to a return which asks for nothing itself, or nil.
func (r *review) deferredDelay(returned *paths.Event) (delay *flow.Value) {
	if returned.Retry != paths.Delayed {
		return nil
	}
	for _, timer := range r.model.Run.Timers {
		if call, isBelow := timer.In(returned.Frame); isBelow && call.Instr().Op == ir.Defer {
			delay = flow.Join(delay, timer.Delay)
		}
	}
	return delay
}

// shortDelayOfAny is for a return that certainly has some timer of the pass. It returns their delays if each is short enough for a period, or else nil.
func (r *review) shortDelayOfAny(returned *paths.Event) (delay *flow.Value) {
	for _, timer := range r.model.Run.Timers {
		delay = flow.Join(delay, timer.Delay)
	}
	if delays, complete := delay.Durations(); returned.Retry < paths.Delayed || !complete || len(delays) == 0 || slices.Max(delays) > digest.MaxPeriod {
		return nil
	}
	return delay
}

// returnsBeside lists the other successes that come after all the work, as the last does, and set a timer. One may be for an object that is ready.
func (r *review) returnsBeside(last *paths.Event) (beside []*paths.Event) {
	fn := last.Frame.Func
	for _, event := range r.model.NotDeleting.Events() {
		isOtherSuccess := event.Kind == paths.Returned && event.Frame == last.Frame && event.Site != last.Site && event.Error == paths.No && !event.InFailureBranch()
		if !isOtherSuccess || event.Retry != paths.Delayed {
			continue
		}
		isLastTest := func(test flow.Site) bool {
			return fn.Side(test.Reg, true) == fn.BlockOf(last.Reg) || fn.Side(test.Reg, false) == fn.BlockOf(last.Reg)
		}
		if slices.ContainsFunc(decidersOf(event.Site), isLastTest) && !actsBefore(last.Site) {
			beside = append(beside, event)
		}
	}
	return beside
}

// actsBefore reports whether the block of a site makes a remote call.
func actsBefore(site flow.Site) bool {
	fn := site.Frame.Func
	for reg := fn.Blocks[fn.BlockOf(site.Reg)].Start; reg < site.Reg; reg++ {
		if (flow.Site{Frame: site.Frame, Reg: reg}).Actions()&flow.Remote != 0 {
			return true
		}
	}
	return false
}

// restsWhenNothingDiffers reports whether some deep comparison, by finding no difference, ends the pass with no timer.
func (r *review) restsWhenNothingDiffers() bool {
	graph := r.model.NotDeleting
	return slices.ContainsFunc(graph.Events(), func(test *paths.Event) bool {
		if test.Kind != paths.Branched || !test.OtherSide().FindsDifference() {
			return false
		}
		setsTimer := func(end *paths.Event) bool { return end.Error != paths.Yes && end.Retry != paths.NoRetry }
		ends := graph.After(test, nil).Ends
		rests := slices.ContainsFunc(ends, func(end *paths.Event) bool { return end.Error != paths.Yes }) && !slices.ContainsFunc(ends, setsTimer)
		return rests && slices.ContainsFunc(graph.After(graph.Opposite(test), nil).Ends, setsTimer)
	})
}

// settingOf names the field of the reconciler, or of its options, that a return takes its delay from. It is empty for any other delay.
func (r *review) settingOf(returned *paths.Event) string {
	for _, timer := range r.model.Run.Timers {
		if exit, _ := returnAfter(timer.Site); exit != returned.Site {
			continue
		}
		field, ok := fieldOfDelay(timer)
		if ok && len(timer.Delay.Origins()) == 0 && field.Operand(0).Only() != nil && field.Operand(0).Only().Holder() == nil {
			return field.Instr().Name
		}
	}
	return ""
}

// lastReturns lists the successes of a frame's last return, or of the helper whose results that passes on.
func (r *review) lastReturns(frame *flow.Frame) (last []*paths.Event) {
	for _, event := range r.model.NotDeleting.Events() {
		if event.Kind == paths.Returned && event.Frame == frame && event.Error != paths.Yes && isLastReturn(event.Site) && !frame.Func.InFailureBranch(event.Reg) {
			last = append(last, event)
		}
	}
	if len(last) == 0 || r.delayOf(last[0]) != nil {
		return last
	}
	for reg := range ir.Reg(len(frame.Func.Instrs)) {
		if step := frame.Step(reg); step.Followed && len(step.Callees) == 1 && flow.IsTailCall(flow.Site{Frame: frame, Reg: reg}, last[0].Site) {
			return r.lastReturns(step.Callees[0])
		}
	}
	return last
}
