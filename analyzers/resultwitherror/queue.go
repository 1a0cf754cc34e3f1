package resultwitherror

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// overtaken is a delayed add, the error returned right after it, and the rate-limited add that comes first.
type overtaken struct{ timer, returned, limited *paths.Event }

func checkQueue(pass *model.Reconcile) []report.Finding {
	exits := exitsOf(pass)
	fails := func(event *paths.Event) bool { return event.Error == paths.Yes && !event.Terminal && !event.Requeues }
	step := func(s overtaken, event *paths.Event, next func(overtaken)) {
		switch {
		case event.Kind == paths.Unfollowed:
			return
		case s.returned != nil:
			if event.Does(framework.QueueAddRateLimited) && isOwnKey(pass, event.Effect) {
				s.limited = event
			}
		case event.Does(framework.QueueAddAfter) && event.Retry != paths.Immediate && isOwnKey(pass, event.Effect):
			s.timer = event
		case s.timer != nil && event.Kind == paths.Returned && leadsStraightTo(s.timer.Site, event.Site) && exits.always(event.Site, fails):
			s.returned = event
		}
		next(s)
	}
	var findings []report.Finding
	for _, graph := range pass.Graphs() {
		for _, end := range paths.Trace(graph, overtaken{}, step) {
			s := end.State
			if s.returned == nil || s.limited == nil && (pass.Framework == framework.ClientGo || !fails(end.Return)) {
				continue
			}
			at, ok := pass.Place(s.returned.Site)
			if !ok {
				continue
			}
			call, _ := s.timer.In(s.returned.Frame)
			finding := report.Finding{At: at, Message: fmt.Sprintf(
				"returns an error after %s has set a delay, so the worker retries %s with back-off and the delay is not kept; return nil, or drop the delay",
				model.CallName(call), pass.Subject())}
			finding.Add(s.timer, "the key is added with a delay")
			if s.limited != nil {
				finding.Add(s.limited, "the error adds it again, and the earlier timer wins")
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

// leadsStraightTo tells a delay meant for this very error from a periodic one that a later failure overtakes.
func leadsStraightTo(timer, returned flow.Site) bool {
	call, ok := timer.In(returned.Frame)
	fn := returned.Frame.Func
	return ok && call.Instr().Op == ir.Invoke && call.Actions()&flow.Remote == 0 && fn.BlockOf(call.Reg) == fn.BlockOf(returned.Reg)
}

// isOwnKey reports whether an add puts the pass's own key on its own queue.
func isOwnKey(pass *model.Reconcile, add *flow.Effect) bool {
	if pass.Framework == framework.ClientGo && !add.Args[0].Meets(pass.Queue) {
		return false
	}
	return slices.ContainsFunc(add.Argument(add.Key).Origins(), func(origin *flow.Object) bool {
		return origin.Source == flow.Request || origin.Holder() != nil && origin.Holder().API.Own
	})
}
