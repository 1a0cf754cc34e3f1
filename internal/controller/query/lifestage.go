package query

import (
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// stageSearch finds the calls that belong to a passing stage of the object's life, as its status records it.
// No event would bring such a call back.
type stageSearch struct {
	r      *review
	passes memos[stagedCall, bool]
}

// stagedCall stands for all the calls of one sort behind a test of the status.
type stagedCall struct {
	guard *paths.Event
	op    framework.Op
	kind  framework.Kind
	// isEntered says that the test picks a stage. Any other only skips the work in some.
	isEntered bool
}

func (s *stageSearch) isForOne(call *flow.Effect, kind framework.Kind) bool {
	graph := s.r.model.NotDeleting
	return slices.ContainsFunc(graph.GuardsOf(call.Site), func(guard *paths.Event) bool {
		if guard.Frame.Func.IsLoopTest(guard.Reg) || !slices.ContainsFunc(guard.OwnFields(), isInStatus) {
			return false
		}
		staged := stagedCall{guard, call.Op, kind, isStage(guard, call)}
		return s.passes.get(staged, func() bool {
			if !slices.ContainsFunc(graph.Events(), staged.isEndedBy) {
				// Others may move the object on, at any time.
				return staged.isEntered
			}
			return !s.mayRest(staged)
		})
	})
}

// isEndedBy reports whether an event may make the test go the other way.
func (c stagedCall) isEndedBy(event *paths.Event) bool {
	fields := c.guard.OwnFields()
	switch {
	case !event.EditsOwn():
		return c.isEntered && mayEditOwn(event)
	case c.isEntered:
		return slices.ContainsFunc(fields, func(field string) bool { return isInStatus(field) && flow.Overlap(field, event.Effect.Path) })
	case len(fields) != 1 || fields[0] != event.Effect.Path:
		return false
	}
	// The test skips the work once it is done, and this says that it is.
	done, _, compares := c.guard.Equates()
	if !compares {
		done = strconv.FormatBool(!c.guard.Taken)
	}
	stored, _ := event.Effect.Stored.Const()
	return stored == done || event.Does(framework.SetCondition)
}

// isStage reports whether a test of the status makes a call only while that has some value.
func isStage(guard *paths.Event, call *flow.Effect) bool {
	if _, equal, compares := guard.Equates(); compares {
		return equal
	}
	// A test in a loop picks among the children, at any stage.
	fn := guard.Frame.Func
	if fn.Blocks[fn.BlockOf(guard.Reg)].InLoop {
		return false
	}
	inner, _ := call.In(guard.Frame)
	afterCall := fn.Reach(fn.BlockOf(inner.Reg), -1)
	for block, isSkippedTo := range fn.Reach(fn.Side(guard.Reg, !guard.Taken), -1) {
		if isSkippedTo && afterCall[block] {
			return true
		}
	}
	return false
}

func isInStatus(field string) bool { return flow.PartOf(field) == flow.Status }

// stageProgress is how far a path has come through a stage.
type stageProgress uint8

const (
	beforeStage stageProgress = iota
	inStage
	calledInStage
	finishedInStage
)

// mayRest reports whether a pass can make such a call, leave the tested status as it is, and end without asking
// for another, or only as any finished pass does. The next pass then makes the call again.
func (s *stageSearch) mayRest(staged stagedCall) bool {
	isCall := func(event *paths.Event) bool {
		return event.Does(staged.op) && mayActOn(event.Effect, staged.kind) && staged.guard.Guards(event.Site)
	}
	finishes := s.r.finishes()
	step := func(progress stageProgress, event *paths.Event, next func(stageProgress)) {
		switch {
		case event.IsUnexpectedFailure(), progress != beforeStage && staged.isEndedBy(event):
		case progress == beforeStage && event == staged.guard:
			next(inStage)
		case progress == inStage && isCall(event):
			next(calledInStage)
		case progress == calledInStage && event.Kind == paths.Returned && slices.Contains(finishes, event):
			next(finishedInStage)
		default:
			next(progress)
		}
	}
	return slices.ContainsFunc(paths.Trace(s.r.model.NotDeleting, beforeStage, step), func(end paths.End[stageProgress]) bool {
		rests := end.Return.Retry == paths.NoRetry || end.State == finishedInStage && len(s.r.standingRequeues()) > 0
		return end.State >= calledInStage && end.Return.Error == paths.No && rests
	})
}
