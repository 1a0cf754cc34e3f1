package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Cleanup is a change outside the cluster after which another deletion pass comes, and may find the finalizer still on.
type Cleanup struct {
	// At is where the pass asks, waits or writes.
	At    Position
	Call  string
	Trace []Step
	Guard Guard
	Via   Via

	// IsRepeated says whether the next pass can make the call again.
	IsRepeated Answer

	// exit is the ending of the pass that asks, and protection what stands in the way of a repeat. Only a Requeue has them.
	exit       Position
	protection *protection
}

// Via is how that next pass comes about.
type Via uint8

const (
	Requeue Via = iota
	// Waiting keeps the finalizer until another object changes, whatever then wakes the object.
	Waiting
	// OwnEvent is that of a write which the pass makes before it lets the finalizer go.
	OwnEvent
	// LateRequeue is asked for at once after the finalizer has gone, which the cache learns later.
	LateRequeue
	// Staging keeps the finalizer for the pass that sees what this one notes in the status.
	Staging
	// Lingering is the event of the release itself, while another finalizer keeps the object.
	Lingering
	// Conflict is the retry after the release has met one.
	Conflict
)

// Guard is what keeps the next pass from making a call again.
type Guard uint8

const (
	NoGuard Guard = iota
	// Marker is a field of the reconciled object that the pass sets after the call, with no delay before the next.
	Marker
	// Presence is a read of the other system that asks only whether the thing still exists.
	Presence
	// OtherGuard is fresher knowledge, a marker with time to arrive, or a look at the call's reply or error.
	OtherGuard
)

// cleaning is a deletion pass that has changed something outside the cluster and kept its finalizer.
type cleaning struct {
	mutation *paths.Event
	// requeue is the first return, or the enqueue, that asks for another pass.
	requeue *paths.Event
	// marker is an edit of the object after the mutation that a guard before it tests.
	marker *paths.Event
	// wait is the look at another object that keeps the finalizer on, after an unguarded mutation.
	wait *paths.Event
	// isRemoved says that the finalizer has gone in memory, so that the next write lets the object go.
	isRemoved bool
}

func (c cleaning) hasBegun() bool { return c.requeue != nil || c.wait != nil }

// listCleanups lists them for each way in which the pass asks.
func (r *review) listCleanups() (cleanups []*Cleanup) {
	s := r.searchCleanups()
	if s == nil {
		return nil
	}
	ends := follow(r, s.graph, search[cleaning]{hasBegun: cleaning.hasBegun, step: s.step, needsEvent: true})
	requeues := map[*paths.Event]bool{}
	for _, end := range ends {
		found, returned := end.state, end.ending.returned
		if found.requeue == nil {
			continue
		}
		at, isPlaced := r.model.PlaceFor(found.requeue.Site, found.mutation.Effect)
		isEnqueued := found.requeue.Kind == paths.Acted
		isByError := found.requeue.Error == paths.Yes && !returned.Transient && returned.Error == paths.Yes
		if !isPlaced && !r.explains || returned.Error == paths.Yes && !returned.Requeues && !isByError || !isEnqueued && end.ending.asks(Need{}).Truth == No {
			continue
		}
		isImmediate := isByError || returned.Requeues || returned.Error == paths.No && returned.Retry == paths.Immediate
		if isEnqueued {
			isImmediate = found.requeue.Retry == paths.Immediate
		}
		call, protected := model.ExternalCall(found.mutation.Effect), s.protectionOf(found.mutation.Effect)
		c := &Cleanup{At: at, Call: model.CallName(call), Guard: OtherGuard, IsRepeated: Answer{Truth: No}, exit: end.ending.exit.Position(), protection: protected}
		c.Trace = []Step{stepAt(call, "%s changes an external system", c.Call)}
		if at != found.requeue.Position() {
			c.Trace = append(c.Trace, stepAt(found.requeue, "the pass asks for another here"))
		}
		switch {
		case s.hasOnlyPresenceGuard(found.mutation.Effect):
			c.Guard, c.IsRepeated = Presence, answer(Yes, protected.looks[0], "no test of this reply tells a change that is under way")
		case protected.isCovered():
		case len(protected.markers) == 0:
			c.Guard, c.IsRepeated = NoGuard, Answer{Truth: Yes}
		case found.marker != nil && isImmediate:
			c.Guard, c.IsRepeated = Marker, r.mayBeStale(protected.markers[0])
			c.Trace = slices.Concat(c.IsRepeated.Why, c.Trace, []Step{stepAt(found.marker, "the marker is set only now, and the cache learns of it later")})
		}
		cleanups, requeues[found.wait] = append(cleanups, c), true
	}
	for _, end := range ends {
		if wait := end.state.wait; wait != nil && !requeues[wait] {
			via := Staging
			if looksAtAnother(wait) {
				via = Waiting
			}
			cleanups = append(cleanups, r.repeatedVia(via, end.state.mutation, wait.Site, Answer{Truth: Yes})...)
		}
	}
	return cleanups
}

// repeatedVia describes an unguarded mutation, if what brings the next pass can be placed.
func (r *review) repeatedVia(via Via, mutation *paths.Event, cause flow.Site, isRepeated Answer) []*Cleanup {
	at, isPlaced := r.model.PlaceFor(cause, mutation.Effect)
	if !isPlaced {
		return nil
	}
	call := model.ExternalCall(mutation.Effect)
	name := model.CallName(call)
	return []*Cleanup{{At: at, Call: name, Via: via, IsRepeated: isRepeated, Trace: []Step{stepAt(call, "%s changes an external system", name)}}}
}

// isWait reports whether an event is a look at another object, or at the pass's own stage, that keeps the pass from the release, which its opposite leads to.
func (s *cleanupSearch) isWait(event *paths.Event) bool {
	if event.Kind != paths.Branched && !event.Does(framework.Get) {
		return false
	}
	waits, known := s.waits[event]
	if !known {
		other := s.graph.Opposite(event)
		waits = other != nil && (looksAtAnother(event) || s.movesOnStage(event)) && !s.releases.CanFollow(event) && s.releases.CanFollow(other)
		s.waits[event] = waits
	}
	return waits
}

// movesOnStage reports whether the side of a test sets the field of the reconciled object's status that it tests.
func (s *cleanupSearch) movesOnStage(test *paths.Event) bool {
	return test.Kind == paths.Branched && !test.TestsError() && testsParts(test, flow.Status) && slices.ContainsFunc(s.graph.Events(), func(edit *paths.Event) bool {
		return setsOwnStatus(edit) && setsState(edit.Effect) && test.TestsOwn(edit.Effect.Path) && test.Encloses(edit.Site)
	})
}

func looksAtAnother(event *paths.Event) bool {
	if event.Kind == paths.Acted {
		return !event.Effect.Own
	}
	return !event.TestsError() && slices.ContainsFunc(event.Condition().Origins(), isStateOfAnother)
}

// mayBeStale says whether a test of the reconciled object can see it as it was before the last pass's write.
func (r *review) mayBeStale(test *paths.Event) Answer {
	isCached := slices.ContainsFunc(test.Condition().Origins(), func(origin *flow.Object) bool {
		if !isOwnField(origin) {
			return false
		}
		read := origin.Holder().API.Read
		return read == nil || read.Source != flow.APIServer
	})
	if !isCached {
		return answer(No, test, "this test reads the object from the API server")
	}
	return assuming(answer(Yes, test, "this test reads the cached object"), r.premise(digest.ReadsMayBeStale, r.model.Primary))
}

func (s *cleanupSearch) step(c cleaning, event *paths.Event, next func(cleaning)) {
	failsWith := event.Kind == paths.Returned && event.Error == paths.Yes
	switch {
	case event.Does(framework.RemoveFinalizer) && event.Effect.Own && c.mutation != nil && s.saves.CanFollow(event):
		// The pass saves the removal itself, as against a framework around it.
		c.isRemoved = true
	case c.isRemoved && (savesFinalizers(event) || findsNothingRemoved(event) || mayEditOwn(event) || event.Kind == paths.Failed):
		return
	case event.Releases(), event.IsError(), event.IsGone(), event.Kind == paths.Unfollowed,
		event.Kind == paths.Failed && event.Effect.Op == framework.External:
		return
	case event.Does(framework.AddFinalizer) && event.Effect.Own && c.mutation != nil:
		// None can be added during deletion, so a list that may have grown is one that was filtered.
		return
	case c.mutation == nil:
		if event.Did(flow.MutatesOutside) && event.Hints()&ir.Idempotent == 0 {
			next(cleaning{mutation: event})
		}
	case failsWith && liesBetween(event.Frame, model.ExternalCall(c.mutation.Effect), c.mutation.Site):
		// The client turned the reply into an error.
		return
	case !c.hasBegun() && event.Kind == paths.Returned && event.Retry != paths.NoRetry && returnsResult(event) && isForAnyError(event.Site):
		// A delay in answer to any error is the retry of that error.
		return
	case failsWith && event.Frame == s.work && event.Carries && !event.Requeues:
		// A worker's retry of a failure is no requeue.
		return
	case c.requeue == nil && (event.Did(flow.Enqueues) && s.r.isOwnQueue(event.Effect) || event.Kind == paths.Returned && asksAfter(event, c.mutation)):
		c.requeue = event
	case c.requeue == nil && c.wait == nil && failsWith && s.reportsProgress(event, c.mutation):
		c.requeue = event
	case c.wait == nil && c.requeue == nil && !c.isRemoved && s.isUnguarded(c.mutation) && s.isWait(event):
		c.wait = event
	case c.marker == nil && event.EditsOwn() && s.protectionOf(c.mutation.Effect).isMarkedBy(event):
		c.marker = event
	}
	next(c)
}

// reportsProgress recognises a new error that follows a successful mutation whatever happens, or while the other system is not done.
func (s *cleanupSearch) reportsProgress(returned, mutation *paths.Event) bool {
	_, onStack := mutation.In(returned.Frame)
	if !onStack || returned.Carries || returned.Unexplained || returned.Terminal || returned.InFailureBranch() || !makesOwnError(returned.Site) {
		return false
	}
	return !slices.ContainsFunc(returned.Frame.Func.BranchesTo(returned.Reg), func(branch ir.Branch) bool {
		call, _ := mutation.In(returned.Frame)
		if err, _ := returned.Frame.Func.ErrorTest(branch); err != ir.NoReg || branch.Condition < call.Reg {
			return false
		}
		return !slices.ContainsFunc(returned.Frame.Value(branch.Condition).Origins(), func(origin *flow.Object) bool {
			return origin.Source == flow.Reply && origin.Made.Action == flow.ReadsOutside || tellsOfAnother(origin)
		})
	})
}

// tellsOfAnother recognises whether another object is there, its status, and a list of them.
func tellsOfAnother(origin *flow.Object) bool {
	if origin.Source == flow.Failure {
		return origin.Made.Op == framework.Get && !origin.Made.Own
	}
	return isStateOfAnother(origin)
}

func isStateOfAnother(origin *flow.Object) bool {
	holder := origin.Holder()
	return holder != nil && !holder.API.Own && holder.API.Read != nil && (holder.API.List || origin.Part() == flow.Status)
}

// makesOwnError reports whether a return has a sentinel or a new error, as against the verdict of a helper on some reply.
func makesOwnError(returned flow.Site) bool {
	fn := returned.Frame.Func
	if fn.ErrorResult() < 0 {
		return true
	}
	err := flow.Site{Frame: returned.Frame, Reg: fn.Returned(returned.Reg, fn.ErrorResult())}
	if err.Reg == ir.NoReg {
		return false
	}
	switch op := err.Instr().Op; {
	case op == ir.Invoke && err.Step().Followed:
		return !slices.ContainsFunc(err.Step().Callees, func(helper *flow.Frame) bool { return len(helper.Func.Blocks) > 1 || helper.Actions&flow.Remote != 0 })
	case op == ir.Invoke, op == ir.Convert:
		return true
	}
	return isSentinel(fn, err.Reg)
}

// liesBetween reports whether frame lies between a call and the effect that it leads to.
func liesBetween(frame *flow.Frame, call, effect flow.Site) bool {
	_, onStack := effect.In(frame)
	return onStack && frame.Depth > call.Frame.Depth
}

// asksAfter reports whether a function on the way to a mutation returns a request for another pass.
func asksAfter(returned, mutation *paths.Event) bool {
	_, onStack := mutation.In(returned.Frame)
	setsDelay := returned.Retry == paths.MaybeRetry && returned.Requeue == paths.No
	// A delay beside an error is the retry of that error.
	return onStack && (returned.Error != paths.Yes && (returned.Retry > paths.MaybeRetry || setsDelay) || returned.Requeues)
}
