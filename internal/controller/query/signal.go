package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// signalKind is how much a path has done towards another pass. A later kind outweighs an earlier one.
type signalKind uint8

const (
	nothing signalKind = iota
	// onePass is an admitted write that changes something the first time only.
	onePass
	// retested is a test that leads past a retry, of what the pass has set in its object outside the branch of any failure.
	retested
	// crowded is the use of a value that was given up since several were off at once.
	crowded
	// doubt is something that was not followed, and that may bring the key back.
	doubt
	// selfWake is an admitted write that certainly changes something.
	selfWake
	enqueue
)

// signal is the strongest thing that a path has met which bears on the next pass.
type signal struct {
	event *paths.Event
	kind  signalKind
	// changed holds the parts of the object that certainly differ from the stored ones.
	// edited holds those set since the work was left, in a field that a retry may depend on, and blamed those among them that record a failure.
	// noted holds any that records a failure, if a watch admits the change.
	changed, edited, noted, blamed flow.Part
}

// observe adds one event to what a path has met.
func (r *review) observe(s signal, graph *paths.Graph, event *paths.Event, hasBegun bool) signal {
	kind := nothing
	switch event.Kind {
	case paths.Acted:
		if event.EditsOwn() {
			return r.withEdit(s, graph, event, hasBegun)
		}
		kind = r.signalOf(event, s, graph, hasBegun)
	case paths.Unfollowed:
		if hasBegun && event.Crowded {
			kind = crowded
		} else if hasBegun {
			kind = doubt
		}
	case paths.Guessed:
		// An enqueue that was skipped earlier would have counted too; a return with a delay would have left.
		if hasBegun || event.Frame.Actions&flow.Enqueues != 0 {
			kind = doubt
		}
	case paths.Branched:
		if upsert, isAnnounced := r.upsertBehind(graph, event); upsert != nil && isAnnounced == Yes {
			kind, event = selfWake, upsert
			break
		}
		if s.edited == 0 || s.kind >= doubt {
			break
		}
		if deciding := r.retestsIn(graph).tests[event]; deciding&s.edited != 0 {
			if kind = retested; deciding&s.blamed != 0 {
				kind = doubt
			}
		}
	}
	isSooner := kind == enqueue && s.kind == enqueue && event.Retry > s.event.Retry
	if kind > s.kind || isSooner {
		s.kind, s.event = kind, event
	}
	return s
}

// joined adds what a callee has met.
func (s signal) joined(inner signal) signal {
	if inner.kind > s.kind {
		s.kind, s.event = inner.kind, inner.event
	}
	s.changed, s.edited, s.noted = s.changed|inner.changed, s.edited|inner.edited, s.noted|inner.noted
	s.blamed |= inner.blamed
	return s
}

// heedsEdits reports whether what an event signals depends on the edits before it.
func (r *review) heedsEdits(graph *paths.Graph, event *paths.Event) bool {
	if event.Kind == paths.Branched {
		return r.retestsIn(graph).tests[event] != 0
	}
	return event.Did(flow.Writes|flow.Deletes) && event.Effect.Own
}

// observes returns the kinds of event that can change the signal.
func (s signal) observes() paths.Kinds {
	kinds := paths.KindsOf(paths.Acted, paths.Unfollowed, paths.Guessed)
	if s.edited != 0 {
		kinds |= paths.KindsOf(paths.Branched)
	}
	return kinds
}

func testsParts(branch *paths.Event, parts flow.Part) bool {
	return ownParts(branch)&parts != 0
}

// ownParts returns the parts of the reconciled object whose fields a branch depends on.
func ownParts(branch *paths.Event) (parts flow.Part) {
	for _, origin := range branch.Condition().Origins() {
		if origin.API == nil && isOwnField(origin) {
			parts |= origin.Part()
		}
	}
	return parts
}

// signalOf says what a call that took place does towards another pass.
func (r *review) signalOf(call *paths.Event, s signal, graph *paths.Graph, hasBegun bool) signalKind {
	switch effect := call.Effect; {
	case call.Did(flow.Enqueues) && call.Instr().Op == ir.Send && !r.hasSourceOfNoKind():
		// The event is for another controller.
	case call.Did(flow.Enqueues) && r.isOwnQueue(effect):
		return enqueue
	case call.Did(flow.Enqueues) && (hasBegun || !r.isUnrelatedAdd(effect)):
		return doubt
	case call.Did(flow.CallsOutOfView) && r.mayEnqueue(effect, hasBegun):
		return doubt
	case call.Did(flow.Writes | flow.Deletes):
		return r.signalOfWrite(effect, s, graph)
	}
	return nothing
}

// isOwnQueue reports whether an enqueue is on the controller's queue, or the user has said that it retries.
func (r *review) isOwnQueue(add *flow.Effect) bool {
	switch {
	case add.Op == framework.Spawn:
		return false
	case add.Key == framework.None:
		return true
	case r.model.Queue == nil:
		return r.model.Framework != framework.ControllerRuntime
	}
	return add.Argument(0).Meets(r.model.Queue)
}

// isUnrelatedAdd reports whether an enqueue adds what cannot be the controller's key, to a queue that does not feed it.
func (r *review) isUnrelatedAdd(add *flow.Effect) bool {
	if add.Op == framework.Spawn || len(add.Args) < 2 || r.hasSourceOfNoKind() {
		return false
	}
	if _, isConst := add.Args[1].Const(); isConst {
		return true
	}
	return r.model.Framework == framework.ControllerRuntime && len(add.Args[1].Objects()) == 0 && len(add.Args[1].Origins()) > 0
}

func (r *review) hasSourceOfNoKind() bool {
	return slices.ContainsFunc(r.model.Watches, func(watch *wiring.Watch) bool { return watch.Role == wiring.Other })
}

// mayEnqueue reports whether a call out of view has the queue, or has the key once work is left.
func (r *review) mayEnqueue(call *flow.Effect, hasBegun bool) bool {
	return r.enqueuers.get(unseenCall{call, hasBegun}, func() bool { return r.isGivenQueueOrKey(call, hasBegun) })
}

// unseenCall is the arguments of mayEnqueue.
type unseenCall struct {
	call     *flow.Effect
	hasBegun bool
}

func (r *review) isGivenQueueOrKey(call *flow.Effect, hasBegun bool) bool {
	world, queue := r.model.Run.World(), r.model.Queue
	return slices.ContainsFunc(call.Args, func(arg *flow.Value) bool {
		return slices.ContainsFunc(arg.Objects(), func(object *flow.Object) bool {
			// Only where there is a queue can the object stand for its key.
			isKey := world.IsKey(object) || queue != nil && object.API != nil && object.API.Own
			return queue.MayBe(object) || hasBegun && (isKey || queue != nil && queue.MayBe(world.Contents(object)...))
		})
	})
}

// reduced forgets what can no longer change the signal, which keeps a search's states few.
func (s signal) reduced(settlesDoubt bool) signal {
	if s.kind >= onePass {
		s.noted = 0
	}
	if s.kind >= doubt {
		s.edited, s.blamed = 0, 0
	}
	// No rule tells a doubt from a wake-up.
	if s.kind == doubt && !settlesDoubt {
		s.changed = 0
	}
	return s
}
