package query

import (
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// Lapse is an early return with no timer, in a controller whose every finished pass asks for the next.
type Lapse struct {
	WorkLeft
	// Every is the period that ends there.
	Every time.Duration

	returned *paths.Event
}

func (l *Lapse) conclude() { l.Wakes = l.wakes() }

// listLapses lists those that no failure leads to, and whose reason no watch reports.
func (r *review) listLapses() []*Lapse { return r.lapses.get(r.findLapses) }

func (r *review) findLapses() (lapses []*Lapse) {
	periods := r.standingRequeues()
	if len(periods) == 0 || periods[0].Basis == digest.RunTime {
		return nil
	}
	graph, candidates := r.model.NotDeleting, map[*paths.Event]bool{}
	for _, event := range graph.Events() {
		if event.Kind == paths.Returned && event.Retry == paths.NoRetry && event.Error == paths.No && r.decides(event) && makesResult(event.Site) && r.mayStopUnheard(event.Site) &&
			!mayFinish(event.Site) && !r.followsWatchedWrite(event.Site) {
			candidates[event] = true
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	step := func(stopped, event *paths.Event, next func(*paths.Event)) {
		isSuperseded := func() bool {
			return event.Kind == paths.Returned && r.decides(event) && (makesResult(event.Site) || !forwards(event, stopped))
		}
		switch {
		case event.IsUnexpectedFailure(), event.Releases(), stopped != nil && (event.ChangesOthers() || isSuperseded()):
			return
		case stopped == nil && candidates[event]:
			next(event)
		}
		next(stopped)
	}
	byReturn := map[*paths.Event]*Lapse{}
	stops := search[*paths.Event]{hasBegun: func(stopped *paths.Event) bool { return stopped != nil }, step: step, mayMoveOn: true}
	for _, end := range follow(r, graph, stops) {
		if byReturn[end.state] == nil {
			byReturn[end.state] = &Lapse{Every: periods[0].Every, returned: end.state}
			lapses = append(lapses, byReturn[end.state])
		}
		lapse := byReturn[end.state]
		if lapse.At, _ = r.model.Place(end.state.Site); end.ending.returned.Error == paths.No {
			lapse.endings = append(lapse.endings, end.ending)
		}
	}
	return slices.DeleteFunc(lapses, func(l *Lapse) bool {
		l.reason = "when the pass stops early"
		l.add(periods[0].At, "a finished pass asks for the next here")
		l.doubtIf(func(e Ending) bool { return e.polls() || e.signal.kind == crowded })
		return len(l.endings) == 0 || !l.At.IsValid()
	})
}

// makesResult reports whether a return has a Result of its own, or that of a helper which has only one to give.
func makesResult(returned flow.Site) bool {
	fn := returned.Frame.Func
	result := fn.Returned(returned.Reg, 0)
	if result != ir.NoReg && fn.Instrs[result].Op == ir.Extract {
		result = fn.Instrs[result].Args[0]
	}
	if result == ir.NoReg || fn.Instrs[result].Op != ir.Invoke {
		return true
	}
	step := returned.Frame.Step(result)
	if !step.Followed || len(step.Callees) != 1 {
		return false
	}
	successes := successesOf(step.Callees[0])
	return len(successes) == 1 && makesResult(successes[0])
}

// successesOf lists the returns of a frame that no failure leads to.
func successesOf(frame *flow.Frame) (returns []flow.Site) {
	for reg := range ir.Reg(len(frame.Func.Instrs)) {
		if frame.Func.Instrs[reg].Op == ir.Return && !frame.Func.InFailureBranch(reg) {
			returns = append(returns, flow.Site{Frame: frame, Reg: reg})
		}
	}
	return returns
}

// mayFinish reports whether more changes lead to a return than to the last of its function.
// It is then the end of the work, and the timer at the last one is a wait.
func mayFinish(returned flow.Site) bool {
	return slices.ContainsFunc(successesOf(returned.Frame), func(other flow.Site) bool {
		return isLastReturn(other) && changesBefore(other) < changesBefore(returned)
	})
}

// changesBefore counts the calls that change something, or may, on every way to a site within its function.
func changesBefore(site flow.Site) (count int) {
	fn := site.Frame.Func
	for reg := range ir.Reg(len(fn.Instrs)) {
		call := flow.Site{Frame: site.Frame, Reg: reg}
		if fn.Instrs[reg].Op == ir.Invoke && call.Actions()&flow.Changes != 0 && fn.Dominates(fn.BlockOf(reg), fn.BlockOf(site.Reg)) {
			count++
		}
	}
	return count
}

// mayStopUnheard reports whether an early return is taken for something that no watch is known to report.
func (r *review) mayStopUnheard(returned flow.Site) bool {
	return slices.ContainsFunc(reasonsToStop(returned), func(test flow.Site) bool {
		changes, isPlain := r.testedState(test)
		return !isPlain || r.announcesAll(changes).Truth == No || r.testsFreshStatus(test)
	})
}

// testsFreshStatus reports whether a test looks at a field of the object's status that the pass has just worked out.
// Only another pass will change that.
func (r *review) testsFreshStatus(test flow.Site) bool {
	fn := test.Frame.Func
	return slices.ContainsFunc(test.Operand(0).Origins(), func(origin *flow.Object) bool {
		return isOwnField(origin) && origin.Part() == flow.Status && slices.ContainsFunc(r.model.Run.Effects, func(edit *flow.Effect) bool {
			if edit.Action != flow.Edits || !edit.Own || !flow.Overlap(edit.Path, origin.Path()) {
				return false
			}
			call, isWithin := edit.In(test.Frame)
			return isWithin && fn.Dominates(fn.BlockOf(call.Reg), fn.BlockOf(test.Reg))
		})
	})
}

// followsWatchedWrite reports whether an early return comes after a change to a watched child, made in the same branch.
func (r *review) followsWatchedWrite(returned flow.Site) bool {
	fn, reasons := returned.Frame.Func, reasonsToStop(returned)
	return slices.ContainsFunc(r.model.Run.Effects, func(write *flow.Effect) bool {
		if write.Action&flow.Writes == 0 || !r.isWatchedChild(write) {
			return false
		}
		call, isWithin := write.In(returned.Frame)
		return isWithin && fn.Dominates(fn.BlockOf(call.Reg), fn.BlockOf(returned.Reg)) &&
			slices.ContainsFunc(reasons, func(test flow.Site) bool {
				return fn.BlockOf(test.Reg) != fn.BlockOf(call.Reg) && fn.Dominates(fn.BlockOf(test.Reg), fn.BlockOf(call.Reg))
			})
	})
}
