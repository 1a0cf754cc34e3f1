package query

import (
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Request is a function's call for another pass that its caller does not pass on.
type Request struct {
	WorkLeft
	// Callee names the function that asks. DroppedIn names its caller, if At is only the way there.
	Callee, DroppedIn string
	Use               ResultUse
	// TestedField is the field that the caller looks at, for a result that is TestedInPart.
	TestedField string
	// IsPeriod says that the request is a duration, which elsewhere feeds a timer, and not a Result.
	IsPeriod bool
	// IsOnlyLate says that the pass always comes back, but later than it was asked to.
	IsOnlyLate bool
	// FollowsOwnWrite says that the callee asks for a pass at once after a write of the object, which may well bring one anyway.
	FollowsOwnWrite bool
	// CanBePassedOn says that returning the Result from the caller would reach the framework and skip nothing for good.
	CanBePassedOn bool
	// PassingOn is the safety of that.
	PassingOn Safety

	asks  *paths.Event
	graph *paths.Graph
}

// listRequests lists the requests that are lost on the way to the framework.
func (r *review) listRequests() (requests []*Request) {
	feeds := timerFeeds(r.model.Run)
	for _, graph := range r.model.Graphs() {
		lost := map[*paths.Event]*Request{}
		fates := r.fatesOfRequests(graph, feeds)
		for _, event := range graph.Events() {
			if request := r.lostRequest(graph, event, feeds, fates[event]); request != nil {
				lost[event], requests = request, append(requests, request)
			}
		}
		if len(lost) > 0 {
			r.followRequests(graph, lost)
		}
	}
	return slices.DeleteFunc(requests, func(request *Request) bool { return len(request.endings) == 0 })
}

func (q *Request) conclude() {
	if paths.PicksResult(q.asks.Frame) {
		q.doubt(stepAt(q.asks, "whether %s asks for this depends on the options that it is given", q.Callee))
	}
	q.Wakes = q.wakes()
	q.IsOnlyLate = !slices.ContainsFunc(q.endings, func(e Ending) bool { return e.Wakes(Need{}).Truth == No })
	q.FollowsOwnWrite = q.Wakes.Truth == No && q.followsOwnWrite()
	call := q.asks.Frame.Caller
	fn := call.Frame.Func
	// A callee that asks on every success, or one in a loop, would keep the rest from running.
	q.CanBePassedOn = q.Cause == q.At && canFinish(q.graph, q.asks.Frame) && !fn.Blocks[fn.BlockOf(call.Reg)].InLoop && q.endings[0].r.forwardsResult(call.Frame)
	if q.CanBePassedOn && q.Wakes.Truth != Unknown {
		q.PassingOn = q.passingOnSafety()
	}
}

// followsOwnWrite reports whether every way to a bare Requeue writes the reconciled object, and a watch admits such a change.
func (q *Request) followsOwnWrite() bool {
	r, fn := q.endings[0].r, q.asks.Frame.Func
	return q.asks.Requeue == paths.Yes && q.asks.Delay == paths.No && slices.ContainsFunc(r.model.Run.Effects, func(write *flow.Effect) bool {
		call, within := write.In(q.asks.Frame)
		if !within || !write.Own || !write.Op.IsWrite() || !fn.Dominates(fn.BlockOf(call.Reg), fn.BlockOf(q.asks.Reg)) {
			return false
		}
		saved := r.saved(write, flow.Status|flow.Metadata)
		return saved != 0 && r.admitsOwn(updateIn(q.graph, saved)) == Yes
	})
}

// passingOnSafety judges a return straight after the call. It starts polling, so it is never safe.
func (q *Request) passingOnSafety() Safety {
	r, call := q.endings[0].r, q.asks.Frame.Caller
	skipped := restAfter(call)
	if test, failed, ok := errorTestAfter(call); ok {
		later := call.Frame.Func.Reach(call.Frame.Func.Side(test, !failed), -1)
		skipped = blocksOf(call.Frame, func(block int32) bool { return later[block] })
	}
	if skipped.unlocks() || skipped.does(sendsStatus) && r.mayHoldAt(q.asks.Site, unsavedStatus) {
		return Harmful
	}
	return r.pollingSafety(q.asks.Site)
}

// canFinish reports whether a frame can succeed without asking for another pass.
func canFinish(graph *paths.Graph, frame *flow.Frame) bool {
	return slices.ContainsFunc(graph.Events(), func(event *paths.Event) bool {
		return event.Kind == paths.Returned && event.Frame == frame && event.Error != paths.Yes && event.Retry == paths.NoRetry
	})
}

func (r *review) lostRequest(graph *paths.Graph, event *paths.Event, feeds map[string]bool, fate requestFate) *Request {
	index := r.requestIn(event, feeds)
	if index < 0 {
		return nil
	}
	call := event.Frame.Caller
	at, isPlaced := r.model.PlaceUnwoken(call)
	if call.Instr().Call.Hints&ir.BestEffort != 0 || !isPlaced && !r.explains {
		return nil
	}
	q := &Request{Callee: model.CallName(call), IsPeriod: event.Frame.Func.Results[index].Is(ir.Duration), asks: event, graph: graph}
	if q.Use, q.TestedField = useOf(call, index, event.Outcome); q.Use == Used && !q.IsPeriod {
		q.Use = fate.use(call, index)
	}
	if q.Use == Used || q.isStandingPeriod() || isWorkedOutAgain(event, index) {
		return nil
	}
	if q.At, q.Cause = at, call.Position(); at != q.Cause {
		q.DroppedIn = call.Frame.Func.Name
	}
	delay := r.delayOf(event)
	if q.IsPeriod {
		delay = event.Operand(index)
	}
	if delays, complete := delay.Durations(); complete && len(delays) > 0 {
		q.need.within = slices.Max(delays)
	} else if event.Retry == paths.Immediate {
		q.need.within = time.Second
	}
	q.reason = "when " + q.Callee + " asks for a requeue that is not passed on"
	q.add(event, "it asks for a requeue here")
	q.add(call, "the request is lost here")
	return q
}

// isWorkedOutAgain reports whether a function that only computes its request is called once more, and that result is used.
func isWorkedOutAgain(asks *paths.Event, index int) bool {
	first := asks.Frame.Caller
	return asks.Frame.Actions == 0 && slices.ContainsFunc(first.Frame.Func.WithOp(ir.Invoke), func(reg ir.Reg) bool {
		again := flow.Site{Frame: first.Frame, Reg: reg}
		if reg == first.Reg || !slices.ContainsFunc(again.Step().Callees, func(callee *flow.Frame) bool { return callee.Func == asks.Frame.Func }) {
			return false
		}
		use, _ := useOf(again, index, asks.Outcome)
		return use == Used && canLeadTo(first, again)
	})
}

// asking is a path with a request that was lost, and the last return since that set a delay.
type asking struct{ request, timer *paths.Event }

func (r *review) followRequests(graph *paths.Graph, lost map[*paths.Event]*Request) {
	step := func(s asking, event *paths.Event, next func(asking)) {
		switch {
		case s.request == nil && lost[event] != nil:
			next(asking{request: event})
		case s.request == nil:
		case event.IsUnexpectedFailure(), event.Releases():
			return
		case event.Frame == s.request.Frame.Caller.Frame && handsBackError(event):
			// That error is the caller's own request, and what becomes of it is another question.
			return
		case event.Kind == paths.Returned && event.Retry != paths.NoRetry && r.delayOf(event) != nil && lost[event] == nil:
			s.timer = event
		}
		next(s)
	}
	for _, end := range follow(r, graph, search[asking]{hasBegun: func(s asking) bool { return s.request != nil }, step: step, needsEvent: true}) {
		end.ending.timer = end.state.timer
		request := lost[end.state.request]
		request.endings = append(request.endings, end.ending)
	}
}

// timerFeeds collects the functions whose duration ends up in a timer, and the project's own
// types for such durations.
func timerFeeds(run *flow.Run) map[string]bool {
	feeds := map[string]bool{}
	for _, timer := range run.Timers {
		for _, origin := range timer.Delay.Origins() {
			if origin.Source != flow.Delay {
				continue
			}
			feeds[origin.Site.Frame.Func.ID] = true
			if origin.Type.Name != framework.DurationType {
				feeds[origin.Type.Name] = true
			}
		}
	}
	return feeds
}

// requestIn returns the index of the result by which a return asks for a requeue, or -1.
func (r *review) requestIn(event *paths.Event, feeds map[string]bool) int {
	call := event.Frame.Caller
	if event.Kind != paths.Returned || event.Error == paths.Yes || event.Retry == paths.NoRetry || !call.IsValid() ||
		call.Instr().Op != ir.Invoke || !call.Step().Followed {
		return -1
	}
	fn := event.Frame.Func
	return slices.IndexFunc(fn.Results, func(t *ir.Type) bool {
		if t.Is(ir.Duration) {
			// A function that only computes a duration asks for nothing.
			return (feeds[fn.ID] || feeds[t.Name]) && fn.ErrorResult() >= 0 && event.Frame.Actions&flow.Remote != 0
		}
		return t.Is(ir.Result) && (event.Retry != paths.MaybeRetry || r.delayOf(event) != nil)
	})
}

// isStandingPeriod recognises code in which every step returns a period, success too. There only
// the last step's counts, unless a caller has no period of its own and throws one away unseen.
func (q *Request) isStandingPeriod() bool {
	if !q.IsPeriod || canFinish(q.graph, q.asks.Frame) {
		return false
	}
	return q.Use != Discarded || slices.ContainsFunc(q.asks.Frame.Caller.Frame.Func.Results, func(t *ir.Type) bool { return t.Is(ir.Duration) })
}
