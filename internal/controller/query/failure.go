package query

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Failure is a transient failure of a remote call that the pass does not hand to its framework.
type Failure struct {
	WorkLeft
	// Call names the call whose error it is. DroppedIn names the function that drops it, if At is only the way there.
	Call, DroppedIn string
	Fate            Fate
	Loses           Loss
	Waiver          Waiver
	// IsFirstRead says that only a cached read which has to start an informer can fail.
	IsFirstRead bool
	// BuysOnePass says that noting the failure in the object wakes it once, and not after a second in a row.
	BuysOnePass bool
	// IsPolledElsewhere says that the pass goes on after a failed write, and that some of its other endings ask for a requeue.
	IsPolledElsewhere bool
	// OnlyReports says that the call is a write of the status which tells of another error.
	OnlyReports bool
	// IsCleanupItself tells a cleanup that failed from one that a failed read skips.
	IsCleanupItself bool
	// IsLost says whether the failure can happen with nothing to try the call again.
	IsLost Answer
	Remedy Remedy

	trail
	graph *paths.Graph
}

// Fate is what becomes of an error.
type Fate uint8

const (
	Dropped Fate = iota
	Logged
	// Worded errors are only turned into a message.
	Worded
	// Forgotten errors end in the queue's Forget, and NotRequeued ones in nothing, in the worker itself.
	Forgotten
	NotRequeued
	Terminal
	// Shadowed errors give way to an earlier nil one, and Overwritten ones to a later.
	Shadowed
	Overwritten
	// Masked errors are joined with one that the pass ignores, and JoinedToTerminal ones with one that ends the retries.
	Masked
	JoinedToTerminal
)

// Loss is the work that goes with an error.
type Loss uint8

const (
	// OneStep is lost where the pass carries on with other work.
	OneStep Loss = iota
	// NewObject is such a step that creates an object, and Lookup one that a helper answers with a fallback.
	NewObject
	Lookup
	// TheRest is lost where the pass stops, or has nothing more to do.
	TheRest
	OwnWrite
	// ExternalCleanup and ClusterCleanup are lost for good, since the finalizer goes.
	// The failure is that of the cleanup itself, or of a read on the way to it.
	ExternalCleanup
	ClusterCleanup
)

// Waiver is a sign in the code that the author has chosen to drop an error.
type Waiver uint8

const (
	NoWaiver Waiver = iota
	// Blanked errors are assigned to _.
	Blanked
	// RetriedElsewhere errors are retried on another path from the same call.
	RetriedElsewhere
	// Pruning only deletes members of a list, and the pass carries on. Tidying is the same for an object that the pass names.
	Pruning
	Tidying
)

func (f *Failure) conclude() {
	f.Wakes = f.wakes()
	if f.IsLost = f.canHappen().And(f.Wakes.Not()); f.isReleased {
		f.IsLost = f.canHappen().And(f.endings[0].leavesNoPass(f.release))
	}
	if f.IsLost.Truth == Yes {
		f.Remedy = f.remedy()
	}
}

// leavesNoPass is yes, short of doubt: no waker helps an object whose finalizer has gone.
func (e Ending) leavesNoPass(release *paths.Event) Answer {
	if e.signal.event != nil && e.signal.event.Kind == paths.Unfollowed {
		return e.signals(Need{})
	}
	return answer(Yes, release, "the finalizer is removed all the same")
}

// canHappen asks the source of a read. Any other remote call can fail.
func (f *Failure) canHappen() Answer {
	r, call, can := f.endings[0].r, f.fault.Effect, Answer{Truth: Yes}
	if call.Action != flow.Reads || !r.model.Framework.UsesManager() {
		return can
	}
	switch kinds := call.Kinds(); {
	case call.Source == flow.UnknownSource:
		return answer(Unknown, call, "%s may read only from a cache that has synced", model.CallName(call.Site))
	case call.Source == flow.UnsyncedCache:
		return assuming(can, r.premise(digest.StartsInformer, kinds[0]))
	case len(kinds) == 1 && model.IsAssumedUncached(call.Argument(0).Only()):
		premise := r.premise(digest.ReadIsUncached, kinds[0])
		premise.At = call.Position()
		return assuming(can, premise)
	}
	return can
}

// listFailures lists the failures that the pass drops, the best witness of each first.
func (r *review) listFailures() []*Failure {
	return r.failures.get(func() (failures []*Failure) {
		prunes := map[flow.Site]bool{}
		for _, f := range r.trails.get(r.track) {
			failures = slices.Concat(failures, r.overwritten(f.graph), f.failures(prunes))
		}
		for _, failure := range failures {
			failure.need.isRetry = true
		}
		// Where a read's absence is a wait, that is the cause to mend.
		failures = slices.DeleteFunc(failures, func(f *Failure) bool { return f.IsFirstRead && r.awaitsWith(f.fault.Effect) })
		slices.SortStableFunc(failures, func(a, b *Failure) int { return cmp.Compare(witnessRank(a.fault.Effect), witnessRank(b.fault.Effect)) })
		return failures
	})
}

// witnessRank puts first the calls that most plainly can fail and whose loss matters most.
func witnessRank(call *flow.Effect) int {
	switch {
	case call.Action&flow.Changes != 0:
		return 0
	case call.Action == flow.ReadsOutside || call.Source == flow.APIServer:
		return 1
	case call.Source == flow.UnsyncedCache:
		return 2
	}
	return 3
}

// failures groups the tracker's ends by trail. prunes collects the calls that every pass makes to prune.
func (f *tracker) failures(prunes map[flow.Site]bool) (failures []*Failure) {
	r := f.r
	polled, buysOnePass := map[exit]Ending{}, map[exit]bool{}
	byTrail := map[trail]*Failure{}
	for _, end := range f.ends {
		t, ending := end.state, end.ending
		if ending.signal.kind == retested && f.leavesNoTrace(t) {
			ending.signal = signal{}
		}
		if r.model.Framework.ReleasesOnSuccess() && r.model.Entry.Deleting && ending.returned.Error == paths.No {
			t.release, t.isReleased = ending.returned, true
		}
		if ending.polls() && (ending.returned.Retry != paths.Immediate || t.dropped != nil && !t.exit().isOwnReturn()) {
			polled[t.exit()] = ending
		}
		buysOnePass[t.exit()] = buysOnePass[t.exit()] || ending.signal.kind == onePass
		if !f.isOfInterest(t, ending) {
			continue
		}
		if byTrail[t] == nil {
			byTrail[t] = &Failure{trail: t, graph: f.graph}
			failures = append(failures, byTrail[t])
		}
		byTrail[t].endings = append(byTrail[t].endings, ending)
	}
	if len(failures) == 0 {
		return nil
	}

	past := pastReturn(f.graph, failures)
	return slices.DeleteFunc(failures, func(failure *Failure) bool {
		t := failure.trail
		place := r.model.PlaceUnwoken
		if t.isReleased {
			place = r.model.Place
		}
		at, isPlaced := place(t.named)
		if !isPlaced && t.named.Instr().Call.Dispatch == ir.Dynamic && !r.model.IsJudgedForAnyKind(t.named) {
			at, isPlaced = r.model.PlaceFor(t.named, t.fault.Effect)
		}
		if !isPlaced {
			at, isPlaced = r.model.PlaceAround(t.named, t.fault.Effect)
		}
		if !isPlaced && !r.explains || past[t.fault] || f.isBudgeted(t) {
			return true
		}
		if !f.settleLoss(failure) {
			if f.lineFaults != nil {
				f.excuse(t.fault, cmp.Or(t.release, t.fault), f.describeNoLoss(t))
			}
			return true
		}
		failure.At, failure.Cause, failure.BuysOnePass = at, t.named.Position(), buysOnePass[t.exit()]
		if t.unseen != nil {
			failure.doubt(stepAt(t.unseen, "%s", describeUnseen(t.unseen)))
		}
		// A timer on another path does not bring back what this one failed to save.
		other, isPolled := polled[t.exit()]
		if isPolled = isPolled && (failure.Loses != OwnWrite || f.pollsAfter(t)); isPolled && f.isNoticedLater(t.fault.Effect) && !f.restsWithoutObject(t.fault) {
			failure.doubt(pollsElsewhere(other))
		}
		if write := f.takesFallback(t); write != nil {
			failure.doubt(stepAt(write, "what the helper falls back on may go into %s, which a watch admits", model.Describe(write.Effect)))
		}
		if round := f.timedRound(t); round.IsValid() && !t.isReleased {
			failure.doubt(stepAt(round, "a loop makes this call again when its timer fires"))
		}
		if write := f.mendsChildFirst(t); write != nil && !t.isReleased {
			failure.doubt(stepAt(write, "%s comes first and is likely to change something, which a watch admits", model.Describe(write)))
		}
		if write := f.savesOtherCopy(failure); write != nil {
			failure.doubt(stepAt(write, "%s may save the same status through another copy of the object", model.Describe(write)))
		}
		// On deletion a failed delete leaves something behind, unless every pass prunes so.
		prunes[t.named] = prunes[t.named] || !f.graph.Deleting && f.isPruning(t)
		switch {
		case t.named.Instr().Call.BlanksError():
			failure.Waiver = Blanked
		case !t.isLostByAccident() && r.isRetriedSomewhere(failure):
			failure.Waiver = RetriedElsewhere
		case prunes[t.named] && (t.fault.Effect.Op != framework.Delete || r.deletesListed(t.fault.Effect)):
			failure.Waiver = Pruning
		case prunes[t.named]:
			failure.Waiver = Tidying
		}
		failure.describe(r)
		if failure.IsPolledElsewhere = isPolled; isPolled && !t.isReleased {
			failure.add(other.exit, "on another path the pass asks for a requeue")
		}
		return false
	})
}

func (e exit) isOwnReturn() bool { return e.dropped != nil }

// isOfInterest leaves out the paths on which the pass plainly answers the failure, or ends for a reason of its own.
func (f *tracker) isOfInterest(t trail, ending Ending) bool {
	returned := ending.returned
	switch asks := ending.arranges(Need{}).Truth; {
	case t.isReleased:
		return t.unseen == nil && !t.classified
	case asks == Yes:
		return f.r.explains
	case asks == Unknown:
		return true
	}
	return returned.Error == paths.No || returned.Terminal && (returned.Transient || framework.IsFinalError(returned.Sentinel)) || f.r.model.Framework == framework.ClientGo
}

// pollsAfter reports whether the function that drops an error goes on to set a timer itself.
func (f *tracker) pollsAfter(t trail) bool {
	fn := t.call.Frame.Func
	later := fn.Reach(fn.BlockOf(t.call.Reg), -1)
	return t.call.Instr().Op != ir.Defer && slices.ContainsFunc(f.r.model.Run.Timers, func(timer flow.Timer) bool {
		site, inside := timer.In(t.call.Frame)
		_, isConst := timer.Delay.Const()
		follows := inside && isConst && site.Reg > t.call.Reg && later[fn.BlockOf(site.Reg)]
		return follows && t.carriesOn() || timer.Instr().Op != ir.Store
	})
}

// isBudgeted reports whether the error is dropped by code that counts tries, which Budget describes.
func (f *tracker) isBudgeted(t trail) bool {
	run := f.r.model.Run
	return run.Root.Actions&flow.Enqueues != 0 && slices.ContainsFunc(run.Effects, func(effect *flow.Effect) bool {
		call, inside := effect.In(t.call.Frame)
		return effect.Op == framework.QueueCount && inside && call == t.call
	})
}

var singlingOut = map[paths.EventKind]string{
	paths.Masked:    "here another error that it is joined with decides for both",
	paths.Confirmed: "this test finds it to be transient",
	paths.Acted:     "the next round overwrites it unread",
}

func (f *Failure) describe(r *review) {
	isElsewhere := f.Cause != f.At
	if f.Call = model.CallName(f.named); f.named == f.fault.Site || isElsewhere {
		f.Call = model.Describe(f.fault.Effect)
	}
	if isElsewhere {
		f.DroppedIn = f.named.Frame.Func.Name
	}
	f.Fate = f.fate(r)
	f.IsFirstRead = f.fault.Effect.Source == flow.UnsyncedCache && r.model.Framework.UsesManager()
	f.reason = "if " + model.Describe(f.fault.Effect) + " fails"

	f.Trace = slices.Insert(f.Trace, 0, stepAt(f.fault, "%s", model.DescribeFault(f.fault.Effect)))
	for call := range f.fault.Stack() {
		if call.Frame.Depth > f.named.Frame.Depth {
			f.Via = append(f.Via, call.Position())
		}
	}
	f.add(f.named, "the error gets no further than this call")
	if f.singledOut != nil {
		f.add(f.singledOut, "%s", singlingOut[f.singledOut.Kind])
	}
	if f.mention != nil {
		f.add(f.mention, "it is last used here")
	}
	if f.forget != nil {
		f.add(f.forget, "Forget only resets the back-off; it adds nothing to the queue")
	}
	if f.dropped != nil && f.unseen == nil && f.dropped.Frame.Caller.IsValid() {
		f.add(f.dropped, "%s returns without it", f.dropped.Frame.Func.Name)
	}
}

func (f *Failure) fate(r *review) Fate {
	switch isTerminal := slices.ContainsFunc(f.endings, func(e Ending) bool { return e.returned.Terminal }); {
	case isTerminal && f.isMasked():
		return JoinedToTerminal
	case isTerminal:
		return Terminal
	case f.isMasked():
		return Masked
	case f.forgetsInBranch():
		return Forgotten
	case r.model.Framework == framework.ClientGo && f.call.Frame == r.model.Run.Root:
		return NotRequeued
	case f.returnsShadowed():
		return Shadowed
	case f.mention == nil:
		return Dropped
	case f.mention.Step().Effect != nil && f.mention.Step().Effect.Op == framework.Log:
		return Logged
	}
	return Worded
}

func (t trail) forgetsInBranch() bool {
	return t.forget != nil && t.forget.Frame == t.call.Frame && t.check != nil && t.check.Encloses(t.forget.Site)
}
