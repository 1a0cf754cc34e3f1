package query

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// endingsWhileRunning returns how the passes end that look at the status of a Job or a Pod, and find no sign that it is over.
func (r *review) endingsWhileRunning(kind framework.Kind) (endings []Ending) {
	step := func(hasLooked bool, event *paths.Event, next func(bool)) {
		field := statusUsed(event, kind)
		if !event.IsUnexpectedFailure() && (field == "" || !findsRunOver(event, kind, field)) {
			next(hasLooked || field != "")
		}
	}
	for _, end := range follow(r, r.model.NotDeleting, search[bool]{hasBegun: func(hasLooked bool) bool { return hasLooked }, step: step, needsEvent: true}) {
		endings = append(endings, end.ending)
	}
	return endings
}

// statusUsed names the field in the status of a kind that an event tests or copies, or is empty.
func statusUsed(event *paths.Event, kind framework.Kind) string {
	for _, origin := range usedBy(event).Origins() {
		if isOthersStatus(origin) && framework.SameKind(origin.Holder().API.Kind, kind) {
			return origin.Path()
		}
	}
	return ""
}

func findsRunOver(test *paths.Event, kind framework.Kind, field string) bool {
	switch {
	case !test.IsBranch():
		return false
	case findsEnded(test):
		return true
	case !framework.IsSetWhenOver(kind, field):
		return false
	case test.Frame.Func.IsLoopTest(test.Reg):
		return test.Taken
	}
	if test.Comparison() == nil {
		answer, isKnown := answerWithoutMembers(test.Input(0))
		return isKnown && test.Taken != answer
	}
	other := test.OtherSide()
	return len(test.Condition().Origins()) == 1 && (findsUnset(other) || findsZero(other))
}

// answerWithoutMembers returns what a helper that searches a list says when its loop does not run.
func answerWithoutMembers(call flow.Site) (answer, isKnown bool) {
	if call.Reg == ir.NoReg || !call.Step().Followed || len(call.Step().Callees) != 1 {
		return false, false
	}
	helper := call.Step().Callees[0]
	for _, returned := range successesOf(helper) {
		if tests := decidersOf(returned); len(tests) > 0 && helper.Func.IsLoopTest(tests[0].Reg) && len(returned.Instr().Args) == 1 {
			text, isConst := returned.Operand(0).Const()
			return text == "true", isConst
		}
	}
	return false, false
}

// addPolls says of each watched kind that runs once whether the pass comes back by itself until the run is over.
func (x *explanation) addPolls() {
	var kinds []framework.Kind
	for _, watch := range x.r.model.Watches {
		if watch.Kind.Facts().Has(framework.RunsOnce) && !slices.Contains(kinds, watch.Kind) {
			kinds = append(kinds, watch.Kind)
		}
	}
	for _, kind := range kinds {
		use, _ := x.r.firstUse(kind, flow.Status)
		if use == nil {
			continue
		}
		endings := x.r.endingsWhileRunning(kind)
		poll := slices.IndexFunc(endings, Ending.polls)
		if poll < 0 || slices.ContainsFunc(endings, func(e Ending) bool { return e.arranges(Need{}).Truth != Yes }) {
			continue
		}
		x.endings = append(x.endings, digest.Ending{
			Controller: x.r.model.Digest.ID, At: endings[poll].exit.Position(), Wakes: Yes, Polls: kind,
			Reason:  fmt.Sprintf("every pass that finds the %s still running brings another", kind.Name()),
			Related: []Step{stepAt(use, "its status is read here")},
		})
	}
}
