package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// overtaken is a delayed add, the error returned right after it, and the rate-limited add that comes first.
type overtaken struct{ timer, returned, limited *paths.Event }

func (r *review) overtakenDelays() (found []IgnoredDelay) {
	returns := r.returnsOf()
	fails := func(event *paths.Event) bool { return event.Error == paths.Yes && !event.Terminal && !event.Requeues }
	step := func(s overtaken, event *paths.Event, next func(overtaken)) {
		switch {
		case event.Kind == paths.Unfollowed:
			return
		case s.returned != nil:
			if event.Does(framework.QueueAddRateLimited) && r.addsOwnKey(event.Effect) {
				s.limited = event
			}
		case event.Does(framework.QueueAddAfter) && event.Retry != paths.Immediate && r.addsOwnKey(event.Effect):
			s.timer = event
		case s.timer != nil && event.Kind == paths.Returned && leadsStraightTo(s.timer.Site, event.Site) && returns.always(event.Site, fails):
			s.returned = event
		}
		next(s)
	}
	for _, graph := range r.model.Graphs() {
		for _, end := range paths.Trace(graph, overtaken{}, step) {
			s := end.State
			if s.returned == nil || s.limited == nil && (r.model.Framework == framework.ClientGo || !fails(end.Return)) {
				continue
			}
			at, ok := r.model.Place(s.returned.Site)
			if !ok {
				continue
			}
			call, _ := s.timer.In(s.returned.Frame)
			delay := IgnoredDelay{At: at, Adder: model.CallName(call), Trace: []Step{stepAt(s.timer, "the key is added with a delay")}}
			if s.limited != nil {
				delay.Trace = append(delay.Trace, stepAt(s.limited, "the error adds it again, and the earlier timer wins"))
			}
			found = append(found, delay)
		}
	}
	return found
}

// leadsStraightTo tells a delay meant for this very error from a periodic one that a later failure overtakes.
func leadsStraightTo(timer, returned flow.Site) bool {
	call, ok := timer.In(returned.Frame)
	fn := returned.Frame.Func
	return ok && call.Instr().Op == ir.Invoke && call.Actions()&flow.Remote == 0 && fn.BlockOf(call.Reg) == fn.BlockOf(returned.Reg)
}

// addsOwnKey reports whether an add puts the pass's own key on its own queue.
func (r *review) addsOwnKey(add *flow.Effect) bool {
	if r.model.Framework == framework.ClientGo && !add.Args[0].Meets(r.model.Queue) {
		return false
	}
	return slices.ContainsFunc(add.Argument(add.Key).Origins(), func(origin *flow.Object) bool {
		return origin.Source == flow.Request || isOwnField(origin)
	})
}
