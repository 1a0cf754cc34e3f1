package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// QuietEnding is a successful end of a pass that sets no timer, for an object that is still there.
type QuietEnding struct {
	WorkLeft
	// IsSpent says that the return does set a delay, which is zero or negative on this path.
	IsSpent bool
	// HasNoTimer says whether only an event can start the next pass.
	HasNoTimer Answer
}

func (q *QuietEnding) conclude() {
	q.Wakes, q.HasNoTimer = q.wakes(), Answer{Truth: Yes}
	if r := q.endings[0].r; r.model.IsPeriodic() {
		q.HasNoTimer = r.periodic(Need{}).Not()
	}
}

// listQuietEndings lists them by the return that the pass's result comes from.
func (r *review) listQuietEndings() (quiet []*QuietEnding) {
	for _, graph := range r.model.Graphs() {
		isWanted := r.isStrict || slices.ContainsFunc(graph.Events(), func(event *paths.Event) bool { return event.Spent })
		if !isWanted || r.model.Framework == framework.PolicyMachinery || graph.Deleting && !r.model.HasFinalizer() {
			continue
		}
		step := func(decided, event *paths.Event, next func(*paths.Event)) {
			switch {
			case event.MayRetry(), event.IsError(), event.IsGone(), event.Releases(), graph.Deleting && lacksFinalizer(event):
				return
			case event.Kind == paths.Returned && (decided == nil || !forwards(event, decided)) && r.decides(event):
				decided = event
			}
			next(decided)
		}
		for _, end := range follow(r, graph, search[*paths.Event]{hasBegun: func(decided *paths.Event) bool { return decided != nil }, step: step, needsEvent: true}) {
			at, isPlaced := r.model.Place(end.state.Site)
			if returned := end.ending.returned; isPlaced && returned.Error == paths.No && end.ending.asks(Need{}).Truth == No {
				left := WorkLeft{At: at, endings: []Ending{end.ending}, reason: "when the delay has run out"}
				quiet = append(quiet, &QuietEnding{WorkLeft: left, IsSpent: returned.Spent && r.delayOf(end.state) != nil})
			}
		}
	}
	return quiet
}

// decides reports whether a return makes a result that can become the pass's own.
func (r *review) decides(returned *paths.Event) bool {
	if r.model.Framework != framework.ControllerRuntime {
		return returned.Frame == r.model.Work
	}
	results := returned.Frame.Func.Results
	return len(results) > 0 && results[0].Is(ir.Result) && returned.Frame.Depth >= r.model.Work.Depth
}

// forwards reports whether a return passes on the result of the callee that made an earlier one.
func forwards(outer, inner *paths.Event) bool {
	call, ok := inner.In(outer.Frame)
	if !ok || call == inner.Site || len(outer.Instr().Args) == 0 {
		return false
	}
	returned := outer.Instr().Args[0]
	return returned == outer.Frame.Func.ResultOf(call.Reg, 0) || returned != ir.NoReg && outer.Frame.Func.Instrs[returned].Op != ir.Zero
}

// lacksFinalizer reports whether a branch found the finalizer absent, which skips its removal.
func lacksFinalizer(event *paths.Event) bool {
	if !event.TestsOwn(framework.FinalizersField) {
		return false
	}
	other, fn := event.OtherSide(), event.Frame.Func
	for reg := range fn.Instrs {
		site := flow.Site{Frame: event.Frame, Reg: ir.Reg(reg)}
		if site.Actions() != 0 && other.Guards(site) {
			return true
		}
	}
	return false
}
