package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// repeatSearch tells the delay with which a finished pass ends from those of its waits, which stop once all is well.
type repeatSearch struct {
	r *review
	// succeeds marks the returns of a Result that can come without an error. quiet lists those that can also ask for nothing.
	succeeds map[flow.Site]bool
	quiet    map[*flow.Frame][]flow.Site
	// areFixed says that no delay which could be a period is computed at run time.
	areFixed        bool
	isWait          memos[flow.Site, bool]
	seesAllRequests memo[bool]
}

// pacing is what the Results on a path have asked for.
type pacing uint8

const (
	unpaced pacing = iota
	// paced paths carry the delay with which a function has finished.
	paced
	// halted paths carry an error, which a caller may turn into a delay.
	halted
	// waiting paths have left something for later, whatever they go on to do.
	waiting
)

// findRepeat says whether a pass that has finished may ask for another.
func (r *review) findRepeat() Answer {
	graph := r.model.NotDeleting
	if graph == nil || graph.Exhausted {
		return answer(Unknown, r.model.Work.Func.At, "its paths were not followed")
	}
	s := &repeatSearch{r: r, succeeds: map[flow.Site]bool{}, quiet: map[*flow.Frame][]flow.Site{}, areFixed: true}
	for _, event := range graph.Events() {
		if event.Kind == paths.Returned && (event.Error != paths.Yes || event.Requeues) && returnsResult(event) {
			s.succeeds[event.Site] = true
			if event.Retry == paths.NoRetry && event.Error == paths.No && !event.Frame.Func.InFailureBranch(event.Reg) {
				s.quiet[event.Frame] = append(s.quiet[event.Frame], event.Site)
			}
		}
	}
	for _, timer := range r.model.Run.Timers {
		_, isFixed := timer.Delay.Durations()
		isInResult := r.model.Framework == framework.ControllerRuntime
		switch {
		case isInResult && (isFixed || isCopied(timer) || s.stopsShort(timer.Site)):
		case !isInResult, isConfigured(timer.Delay):
			return answer(Unknown, timer, "this timer may be the controller's own period")
		default:
			s.areFixed = false
		}
	}
	for _, end := range paths.Trace(graph, unpaced, s.step) {
		if ending := (Ending{r: r, returned: end.Return, exit: end.Return}); end.State <= paced && ending.polls() {
			return ending.asks(Need{})
		}
	}
	return Answer{Truth: No}
}

func (s *repeatSearch) step(state pacing, event *paths.Event, next func(pacing)) {
	switch {
	case event.IsUnexpectedFailure():
		return
	case event.Kind != paths.Returned || !returnsResult(event):
	case event.Retry == paths.NoRetry && event.Error != paths.No:
		state = max(state, halted)
	case event.Retry == paths.NoRetry:
		if state != waiting {
			state = unpaced
		}
	case event.Retry == paths.MaybeRetry && state != paced && s.seesAllRequests.get(s.findsAllRequestsReturned):
		// Whatever this hands on, a return below has made it, and that one sets no pace.
		state = waiting
	case event.Requeue == paths.Maybe && event.Delay == paths.No:
		// A flag that is worked out says that there is more to do, and sets no pace.
		state = waiting
	case slices.Contains(s.quiet[event.Frame], event.Site) && isLastReturn(event.Site):
		// Only some paths set this delay, unless it is a helper's period that is handed on.
		if state == unpaced && s.areFixed && event.Retry != paths.MaybeRetry {
			state = waiting
		}
	case s.waitsAt(event):
		state = waiting
	case state != halted:
		state = paced
	}
	next(state)
}

// findsAllRequestsReturned reports whether each request of the pass is a constant that a return makes on the spot, and no Result comes from out of view.
func (s *repeatSearch) findsAllRequestsReturned() bool {
	for call := range s.r.model.Run.Root.Sites(ir.Invoke) {
		isResult := func(t *ir.Type) bool { return t.Is(ir.Result) }
		if callee := call.Instr().Call; !call.Step().Followed && callee.Meaning.Op != framework.MergeResults && slices.ContainsFunc(callee.Results, isResult) {
			return false
		}
	}
	isComputed := func(timer flow.Timer) bool {
		_, isFixed := timer.Delay.Const()
		return !isFixed && !isCopied(timer)
	}
	return !slices.ContainsFunc(s.r.model.Run.Timers, isComputed) && !slices.ContainsFunc(s.r.requestSites(), func(request flow.Site) bool {
		_, isReturned := returnAfter(request)
		return !isReturned
	})
}

// waitsAt reports whether a function that asks for another pass has some other return for when all is well.
func (s *repeatSearch) waitsAt(returned *paths.Event) bool {
	quiet := s.quiet[returned.Frame]
	switch {
	case returned.Frame.Func.InFailureBranch(returned.Reg):
		return true
	case returned.Retry == paths.Immediate && returned.Frame != s.r.model.Work && len(quiet) > 0:
		return true
	case !s.areFixed || returned.Retry == paths.MaybeRetry:
		return !isLastReturn(returned.Site)
	}
	return s.isWait.get(returned.Site, func() bool {
		work := s.workIn(returned.Frame, flow.Remote)
		return slices.ContainsFunc(quiet, func(other flow.Site) bool {
			skipsSome := slices.ContainsFunc(work, func(call flow.Site) bool { return canLeadTo(call, returned.Site) && !canLeadTo(call, other) })
			doesSome := slices.ContainsFunc(work, func(call flow.Site) bool { return canLeadTo(call, other) })
			return !skipsSome || doesSome && !isLastReturn(returned.Site)
		})
	})
}

// stopsShort reports whether a delay is set only after an error, beside one, or instead of a change to something else.
func (s *repeatSearch) stopsShort(timer flow.Site) bool {
	isReturned := true
	for at := range timer.Stack() {
		if at.Frame.Func.InFailureBranch(at.Reg) {
			return true
		}
		exit, returns := returnAfter(at)
		if isReturned = isReturned && returns; !isReturned {
			continue
		}
		changes := s.workIn(at.Frame, flow.Changes)
		if !s.succeeds[exit] && at.Frame.Func.ErrorResult() > 0 ||
			len(s.quiet[at.Frame]) > 0 && slices.ContainsFunc(changes, func(change flow.Site) bool { return s.isInsteadOf(exit, change) }) {
			return true
		}
	}
	return false
}

// isInsteadOf reports whether a change comes on the way to a quiet return, and never on that to exit.
func (s *repeatSearch) isInsteadOf(exit, change flow.Site) bool {
	return !canLeadTo(change, exit) && slices.ContainsFunc(s.quiet[exit.Frame], func(quiet flow.Site) bool { return canLeadTo(change, quiet) })
}

// workIn lists the calls of a frame that lead to such actions on anything but the reconciled object.
func (s *repeatSearch) workIn(frame *flow.Frame, actions flow.Action) (calls []flow.Site) {
	if frame.Actions&actions == 0 {
		return nil
	}
	for _, effect := range s.r.model.Run.Effects {
		if effect.Action&actions == 0 || effect.Own {
			continue
		}
		if call, ok := effect.In(frame); ok && !slices.Contains(calls, call) && s.r.model.NotDeleting.Acted(effect) != nil {
			calls = append(calls, call)
		}
	}
	return calls
}

// canLeadTo is for two places in one frame.
func canLeadTo(from, to flow.Site) bool {
	fn := from.Frame.Func
	return fn.Reach(fn.BlockOf(from.Reg), -1)[fn.BlockOf(to.Reg)]
}

// returnAfter finds the return of a Result that a place leads straight to.
func returnAfter(site flow.Site) (flow.Site, bool) {
	fn := site.Frame.Func
	exit := flow.Site{Frame: site.Frame, Reg: fn.Blocks[fn.BlockOf(site.Reg)].End - 1}
	return exit, exit.Instr().Op == ir.Return && len(fn.Results) > 0 && fn.Results[0].Is(ir.Result)
}

// isCopied reports whether a timer's delay is read from another Result.
func isCopied(timer flow.Timer) bool {
	field, ok := fieldOfDelay(timer)
	return ok && field.Instr().Name == framework.RequeueAfterField && field.Instr().Owner.Is(ir.Result)
}

// fieldOfDelay finds the field that a timer's delay is read from, as it is or with jitter.
func fieldOfDelay(timer flow.Timer) (flow.Site, bool) {
	if timer.IsReadyMade() {
		return flow.Site{}, false
	}
	instrs, from := timer.Frame.Func.Instrs, timer.Instr().Args[1]
	for from != ir.NoReg && (instrs[from].Op == ir.Load || instrs[from].Op == ir.Convert || isJitter(timer.Frame, from)) {
		from = instrs[from].Args[0]
	}
	return flow.Site{Frame: timer.Frame, Reg: from}, from != ir.NoReg && instrs[from].Op == ir.Field
}

func isJitter(frame *flow.Frame, reg ir.Reg) bool {
	call := frame.Step(reg).Effect
	return call != nil && call.Op == framework.Jitter
}
