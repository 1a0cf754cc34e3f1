package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// SpentBackOff is an error that reports no failure, and so lengthens the key's back-off while all is well.
type SpentBackOff struct {
	At, Cause Position
	// Awaited names what the pass waits for. It is empty where the error wraps a nil one.
	Awaited string
	// IsBareRequeue says that it waits by a Result with Requeue and no delay, in place of an error.
	IsBareRequeue bool
	Trace         []Step
	// IsSpent says whether the error is retried with back-off, and for a wait that nothing else brings the pass sooner.
	IsSpent Answer

	// isOfContent says that an object with no status lacks something. That is a mistake, unless the pass sets a delay to wait it out.
	isOfContent bool
}

// listSpentBackOffs makes one search for all the errors that it suspects, and none if it suspects none.
func (r *review) listSpentBackOffs() (spent []*SpentBackOff) {
	graph := r.model.NotDeleting
	if r.model.Framework != framework.ClientGo && !r.model.Framework.RetriesErrors() {
		return nil
	}
	suspects := map[*paths.Event]*SpentBackOff{}
	for _, event := range graph.Events() {
		if event.Kind == paths.WrappedNil && wrapsUntested(event.Site) && !bailsOut(graph, event.Site) {
			suspects[event] = &SpentBackOff{IsSpent: answer(Yes, event, "this makes an error although the one that it wraps is nil")}
		} else if wait := r.waitByBackOff(graph, event); wait != nil {
			suspects[event] = wait
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	step := func(made, event *paths.Event, next func(*paths.Event)) {
		if made == nil && suspects[event] != nil {
			made = event
		}
		isFinal := made != nil && suspects[made].Awaited != "" && endsTries(graph, event, made.Site)
		if !event.IsUnexpectedFailure() && event.Kind != paths.Unfollowed && event.Kind != paths.Classified && !isFinal {
			next(made)
		}
	}
	for _, end := range follow(r, graph, search[*paths.Event]{hasBegun: func(made *paths.Event) bool { return made != nil }, step: step, needsEvent: true}) {
		suspect := suspects[end.state]
		at, isPlaced := r.model.Place(end.state.Site)
		isSooner := suspect.Awaited != "" && end.ending.signals(Need{}).Truth != No && end.ending.signal.kind != enqueue
		isMistake := suspect.isOfContent && end.ending.returned.Delay != paths.Yes
		backsOff := end.ending.backsOff() && suspect.IsBareRequeue == isBareRequeue(end.ending.returned)
		if isPlaced && backsOff && !isSooner && !isMistake && !slices.Contains(spent, suspect) {
			suspect.At, suspect.Cause = at, end.state.Position()
			spent = append(spent, suspect)
		}
	}
	return spent
}

// endsTries reports whether an event answers an error with a state in which the next pass stops short of site.
func endsTries(graph *paths.Graph, event *paths.Event, site flow.Site) bool {
	if !event.SetsOwn() || event.Effect.Op != framework.SetField || flow.PartOf(event.Effect.Path) != flow.Status {
		return false
	}
	state, isConst := event.Effect.Stored.Const()
	return isConst && slices.ContainsFunc(graph.GuardsOf(site), func(guard *paths.Event) bool {
		excluded, equal, compares := guard.Equates()
		return compares && equal != (excluded == state) && guard.TestsOwn(event.Effect.Path)
	})
}

// backsOff reports whether the key comes back through the rate limiter, as it does after a failure.
func (e Ending) backsOff() bool {
	if e.r.model.Framework == framework.ClientGo {
		return e.signal.kind == enqueue && e.signal.event.Does(framework.QueueAddRateLimited)
	}
	return e.returned.Error == paths.Yes && !e.returned.Terminal && !e.returned.Requeues || isBareRequeue(e.returned)
}

// wrapsUntested reports whether an error is made around another with no look at whether that is nil, and for no other reason.
func wrapsUntested(wrap flow.Site) bool {
	fn := wrap.Frame.Func
	wrapped := fn.WrappedBy(wrap.Reg)[0]
	call := flow.Site{Frame: wrap.Frame, Reg: callOf(fn, storedIn(fn, wrapped))}
	if call.Reg == ir.NoReg {
		isDeferred := wrap.Frame.Caller.IsValid() && wrap.Frame.Caller.Instr().Op == ir.Defer
		return isDeferred && len(fn.Control().Deciders[fn.BlockOf(wrap.Reg)]) == 0
	}
	if call.Actions()&flow.Remote == 0 || wrap.InFailureBranch() {
		return false
	}
	// A read that succeeds can be what the error is about, as when something should be gone.
	mayTestReason := call.Actions()&(flow.Writes|flow.MutatesOutside) != 0 && call.Actions()&flow.Deletes == 0
	for block := fn.BlockOf(wrap.Reg); block != fn.BlockOf(call.Reg); {
		deciders := fn.Control().Deciders[block]
		if !mayTestReason || len(deciders) != 1 || deciders[0] >= block || !testsReasonOf(fn, fn.Blocks[deciders[0]].End-1, wrapped) {
			return false
		}
		block = deciders[0]
	}
	return true
}

// bailsOut reports whether the nearest test before a site chooses between that and the rest of the work.
// Such an exit is meant to fail, whatever becomes of its last call.
func bailsOut(graph *paths.Graph, site flow.Site) bool {
	var nearest *paths.Event
	for _, guard := range graph.GuardsOf(site) {
		isNearer := nearest == nil || guard.Frame != nearest.Frame || guard.Reg > nearest.Reg
		if isNearer && graph.Opposite(guard) != nil && !guard.TestsOwn(framework.FinalizersField) {
			nearest = guard
		}
	}
	return nearest != nil && slices.ContainsFunc(graph.After(graph.Opposite(nearest), nil).Effects(), func(work *paths.Event) bool {
		return work.Did(flow.Changes|flow.Edits) && !graph.After(nearest, nil).Has(work)
	})
}

// storedIn sees through a variable that was set earlier in the same block.
func storedIn(fn *ir.Func, value ir.Reg) ir.Reg {
	for at := value - 1; fn.Instrs[value].Op == ir.Load && at >= fn.Blocks[fn.BlockOf(value)].Start; at-- {
		if store := &fn.Instrs[at]; store.Op == ir.Store && store.Args[0] == fn.Instrs[value].Args[0] {
			return store.Args[1]
		}
	}
	return value
}

func testsReasonOf(fn *ir.Func, branch, err ir.Reg) bool {
	condition := fn.Instrs[branch].Args[0]
	return condition != ir.NoReg && fn.Instrs[condition].Op == ir.Invoke &&
		fn.Instrs[condition].Call.Meaning.Op == framework.HasReason && slices.Contains(fn.Instrs[condition].Args, err)
}
