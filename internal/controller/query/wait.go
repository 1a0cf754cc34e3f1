package query

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Wait is a state of affairs at which the pass stops, with work left until it changes.
type Wait struct {
	WorkLeft
	On Subject
	// Kind and Field say what is awaited of another object. Call names the one that reports an external state.
	Kind        framework.Kind
	Field, Call string
	// IsWatched says that the controller has a watch on Kind, and IsWatchedByOwner that one would admit the change if it had the owner.
	IsWatched, IsWatchedByOwner bool
	// IsWatchedByName says that a watch admits the change, but enqueues the awaited object's own name.
	IsWatchedByName bool
	// GivesUp says that the pass calls the absence of a user's object a failure, although a later pass would get past it.
	GivesUp bool
	// OnlyMirrors says that all the work skipped is copying the awaited state to the status.
	OnlyMirrors bool
	// IsOfOneStep says that only a helper stops, and the pass goes on with other work.
	IsOfOneStep bool
	// IsForAnyMember says that the wait is for a list to have members, and IsForMore that it needs as many as the spec says.
	IsForAnyMember, IsForMore bool
	// IsJustMade says that the wait is for what the pass has made.
	IsJustMade bool
	// MayGetOnePass says that the pass sets off the change, and that another of its writes may bring one more pass.
	MayGetOnePass bool
	// IsImplied says that the missing object is one that the pass has reason to take for granted.
	IsImplied bool
	// IsOwnStatus and IsOwnMark say that the awaited field is one of the reconciled object itself: in its status, or a label or an annotation.
	IsOwnStatus, IsOwnMark bool
	// IsForLimit says that the wait is for a count of objects, which all the reconciled ones share, to fall below a limit.
	IsForLimit bool
	// IsForPeer says that the awaited status is that of another object of the reconciled kind, which a list has turned up.
	IsForPeer bool
	// IsForMode says that the pass stops at one value of a status, which is not named for being on the way.
	IsForMode bool
	// CanPoll says that At is a return that only the wait takes, and whose Result reaches the framework.
	CanPoll bool
	// Polling is the safety of that.
	Polling Safety

	read  *flow.Effect
	event *paths.Event
	// goal, if set, is a test before event that goes the other way once the wait is over.
	goal *paths.Event
	// work is something that the pass would otherwise do, as seen from the function that skips it.
	work flow.Site
	// after is the future of the waiting side, and otherwise that of the other.
	after, otherwise *paths.Future
	// isDeleting says that the reconciled object is under deletion, and hasActed that the pass sets off the change which it awaits.
	isDeleting, hasActed bool
	// isOfOneRound says that a loop goes on to its next member, so that no return is the wait's own.
	isOfOneRound bool
	// isSaidToBePending makes a state count as on its way although its own test does not name it so.
	isSaidToBePending bool
}

// Subject is what a pass may be waiting on.
type Subject uint8

const (
	// Deadline is a time that some object tells. A Throttle is one that the skipped work itself sets.
	Deadline Subject = iota
	Throttle
	ExternalState
	// The status of another object, a switch in its spec or annotations, its arrival and its removal.
	OtherStatus
	OtherSwitch
	Arrival
	Removal
	// Adoption is another controller making an object of Kind the reconciled one's owner.
	Adoption
	// OtherFinalizer is another controller taking its finalizer off the reconciled object.
	OtherFinalizer
	// Aftermath is the news of a change that the pass has just made, to an object of Kind or by Call.
	Aftermath
	// Admission is a lock, a limiter or a flag of the process, which Call asks.
	Admission
)

func (s Subject) isTime() bool { return s == Deadline || s == Throttle }

// listWaits lists the waits that may lack a waker.
func (r *review) listWaits() []*Wait {
	return r.waits.get(func() (waits []*Wait) {
		if r.model.Framework == framework.PolicyMachinery {
			return nil
		}
		for _, graph := range r.model.Graphs() {
			waits = append(waits, r.waitsIn(graph)...)
		}
		return waits
	})
}

func (r *review) waitsIn(graph *paths.Graph) (waits []*Wait) {
	byEvent := map[*paths.Event]*Wait{}
	anyWork := graph.Goal(r.worksOn)
	plainWork := graph.Goal(func(event *paths.Event) bool { return r.worksOn(event) && !maySetOff(event, graph.Deleting) })
	leavesWork := func(w *Wait) bool {
		otherWork := anyWork
		if w.On == Arrival || w.On == Removal || w.On == ExternalState && (w.isDeleting || w.isPending()) {
			otherWork = plainWork
		}
		// Most tests are followed by other work at once, which is cheaper to find than all that follows.
		stops := (w.On.isTime() || !otherWork.CanFollow(w.event)) && r.stopsPass(w, graph)
		return (stops || r.stopsStep(w, graph)) && !w.isFinal(graph) && !r.takesFailureForAbsence(w) && !w.pollsForMembers(graph)
	}
	asked := returnsAsked(graph)
	for _, event := range graph.Events() {
		if !graph.IsFaultFree(event) {
			continue
		}
		if w := r.announcedStop(graph, event, asked); w != nil {
			byEvent[event], waits = w, append(waits, w)
			continue
		}
		if w := r.stopAfterChange(graph, event, anyWork); w != nil {
			byEvent[event], waits = w, append(waits, w)
			continue
		}
		w := r.waitAt(graph, event)
		if w == nil || graph.Opposite(event) == nil || !r.isWorthJudging(w) {
			continue
		}
		w.isDeleting = graph.Deleting
		for _, reading := range w.readings(graph) {
			if leavesWork(reading) {
				byEvent[reading.event], waits = reading, append(waits, reading)
				break
			}
		}
	}
	if len(waits) == 0 {
		return nil
	}
	step := func(waiting, event *paths.Event, next func(*paths.Event)) {
		switch {
		case event.IsError(), letsGo(graph, event, waiting != nil), event.Kind == paths.Classified, waiting != nil && (!event.IsFaultFree() || deletesOwn(event)):
			return
		case waiting == nil && byEvent[event] != nil:
			next(event)
		}
		if waiting != nil || !r.deletesOnce(graph, event) {
			next(waiting)
		}
	}
	stops := search[*paths.Event]{
		hasBegun:  func(waiting *paths.Event) bool { return waiting != nil },
		step:      step,
		ignores:   func(*paths.Event) paths.Kinds { return paths.KindsOf(paths.Returned, paths.Checked) },
		origin:    func(waiting *paths.Event) *paths.Event { return waiting },
		mayMoveOn: true,
	}
	for _, end := range follow(r, graph, stops) {
		// An error that is not retried is an end that the author chose.
		if w := byEvent[end.state]; end.ending.returned.Error != paths.Yes || end.ending.asks(Need{}).Truth != No || w.endsWith(end.ending.returned) {
			w.endings = append(w.endings, end.ending)
		}
	}
	waits = slices.DeleteFunc(waits, func(w *Wait) bool {
		at, isPlaced := r.model.PlaceWired(w.place())
		if len(w.endings) == 0 || !isPlaced && !r.explains {
			return true
		}
		w.At, w.GivesUp, w.IsImplied, w.IsForMode = at, w.givesUp(), r.isImplied(w), w.isForMode()
		r.doubtByOtherPaths(w, graph)
		if w.On.isTime() {
			if round := r.timedLoopAround(w.event.Site); round.IsValid() {
				w.doubt(stepAt(round, "a loop looks at the clock again when its timer fires"))
			}
		}
		w.describe(r)
		if w.hasActed {
			r.noteOtherWrites(w, graph)
		}
		return w.On == Aftermath && w.MayGetOnePass && w.wakes().Truth != Yes
	})
	// What the pass waits for says more than that it has changed something.
	return slices.DeleteFunc(slices.Clone(waits), func(w *Wait) bool {
		return w.On == Aftermath && w.At.IsValid() && slices.ContainsFunc(waits, func(other *Wait) bool { return other.On != Aftermath && other.At == w.At })
	})
}

// letsGo reports whether the removal of a finalizer ends the pass's duty. One that comes before the work is left
// does not if the object is live, or if it only makes way for another finalizer.
func letsGo(graph *paths.Graph, event *paths.Event, hasBegun bool) bool {
	if !event.Releases() || hasBegun {
		return event.Releases()
	}
	for reg := event.Reg + 1; graph.Deleting && int(reg) < len(event.Frame.Func.Instrs); reg++ {
		if add := event.Frame.Step(reg).Effect; add != nil && add.Op == framework.AddFinalizer && canLeadTo(event.Site, add.Site) {
			return false
		}
	}
	return graph.Deleting
}

// deletesOnce recognises a delete that may bring a pass. It finds nothing to delete the next time, so the path on which it does not says what lasts.
func (r *review) deletesOnce(graph *paths.Graph, event *paths.Event) bool {
	return event.Does(framework.Delete) && !event.Effect.Own && !graph.Deleting && r.announcesChild(event.Effect) == Unknown
}

// isWorthJudging spares the search of the paths where the wiring alone settles the answer. Tests of
// other objects' fields are so many that an unknown answer is not worth it either.
func (r *review) isWorthJudging(w *Wait) bool {
	wakes := r.wakesAnyway(w.need).Truth
	return r.explains || wakes == No || wakes == Unknown && !w.event.IsBranch()
}

// stopsPass reports whether the pass does no more work after the wait, and skips some.
func (r *review) stopsPass(w *Wait, graph *paths.Graph) bool {
	after := graph.AfterAlone(w.event)
	isOtherWork := func(event *paths.Event) bool { return r.worksOn(event) && !w.setsOff(event) }
	if !w.On.isTime() && slices.ContainsFunc(after.Effects(), isOtherWork) {
		return false
	}
	if w.after = after; r.isSettledLater(w, graph) {
		return false
	}
	w.otherwise = graph.After(w.wayOn(graph), nil)
	if !r.readActions(w, graph) {
		w.after, w.hasActed, w.IsJustMade = nil, false, false
		return false
	}
	return r.findSkippedWork(w, graph)
}

// wayOn returns the event that a pass meets in place of the wait once that is over. After a Delete, the read of that object misses it.
func (w *Wait) wayOn(graph *paths.Graph) *paths.Event {
	if w.event.Does(framework.Delete) && len(w.read.Objects) == 1 {
		if read := w.read.Objects[0].API.Read; read != nil && read.Op == framework.Get {
			if found := graph.Acted(read); found != nil && graph.Opposite(found) != nil {
				return graph.Opposite(found)
			}
		}
	}
	return graph.Opposite(w.hinge())
}

// hinge returns the event that goes the other way once the wait is over.
func (w *Wait) hinge() *paths.Event { return cmp.Or(w.goal, w.event) }

// isSettledLater reports whether a path after the wait lets the object go, or has a function ask for a requeue, which a caller may lose.
func (r *review) isSettledLater(w *Wait, graph *paths.Graph) bool {
	asks := func(returned *paths.Event) bool {
		return returned.Retry > paths.MaybeRetry && returned.Error == paths.No
	}
	// What the pass itself asks for beside a deadline, or only for some specs, is judged with its endings.
	isJudgedLater := slices.ContainsFunc(w.after.Ends, asks) && (w.On.isTime() || r.pollsOnlyBySpec(w, graph))
	return !isJudgedLater && slices.ContainsFunc(w.after.Returns, asks) || slices.ContainsFunc(w.after.Effects(), func(event *paths.Event) bool {
		return event.Releases() || deletesOwn(event) && !w.On.isTime()
	})
}

func deletesOwn(event *paths.Event) bool { return event.Did(flow.Deletes) && event.Effect.Own }

// worksOn reports whether an event may change something else. What the loop around the pass calls out of view, such as a hook for metrics, does not.
func (r *review) worksOn(event *paths.Event) bool {
	if !event.Did(flow.CallsOutOfView) {
		return event.ChangesOthers() && !r.reportsElsewhere(event)
	}
	_, isInPass := event.In(r.model.Work)
	return isInPass || r.model.Queue == nil
}

// takesFailureForAbsence reports whether the pass stops for any error of an uncached read, which is the cause to mend.
func (r *review) takesFailureForAbsence(w *Wait) bool {
	isUncached := w.read != nil && (w.read.Source == flow.APIServer || r.model.Framework != framework.ControllerRuntime)
	return w.On == Arrival && isUncached && slices.ContainsFunc(r.trails.get(r.track), func(f *tracker) bool {
		return slices.ContainsFunc(f.ends, func(end arrival[trail]) bool {
			return end.state.fault.Effect == w.read && end.ending.Wakes(Need{}).Truth == No
		})
	})
}

// awaitsWith reports whether the absence of what a read names is a wait with no waker.
func (r *review) awaitsWith(read *flow.Effect) bool {
	return slices.ContainsFunc(r.listWaits(), func(w *Wait) bool { return w.On == Arrival && w.read == read && w.wakes().Truth == No })
}

// isInCaller reports whether an event lies outside the function that finds the pass to be waiting.
func (w *Wait) isInCaller(event *paths.Event) bool {
	_, isWithin := event.In(w.event.Frame)
	return !isWithin
}

// exit returns the first successful return, after the wait, of the function that skips the work.
// Where that function reports the wait as an error, it is that of the caller which takes the error for none.
func (w *Wait) exit() *paths.Event {
	mayFail := func(returned *paths.Event) bool { return returned.Error != paths.No }
	for call := range w.work.Stack() {
		returns := slices.DeleteFunc(slices.Clone(w.after.Returns), func(returned *paths.Event) bool { return returned.Frame != call.Frame })
		i := slices.IndexFunc(returns, w.endsWith)
		if i < 0 {
			continue
		}
		// An error that only a further caller adds, as a deferred save does, is not the wait's.
		if call.Frame != w.work.Frame && slices.ContainsFunc(returns, mayFail) && slices.ContainsFunc(w.after.Ends, mayFail) {
			return nil
		}
		return returns[i]
	}
	return nil
}

// endsWith reports whether a return leaves the wait to an event: it has no error, or a terminal one for a user's missing object.
func (w *Wait) endsWith(returned *paths.Event) bool {
	return returned.Error == paths.No || returned.Terminal && w.isForUsersObject()
}

func (w *Wait) place() flow.Site {
	if returned := w.exit(); returned != nil && !w.isOfOneRound && (!w.On.isTime() || w.event.Encloses(returned.Site)) {
		return returned.Site
	}
	return w.event.Site
}

func (w *Wait) conclude() {
	exit := w.place()
	fn := exit.Frame.Func
	isShared := w.work.Frame != exit.Frame || fn.Reach(fn.BlockOf(w.work.Reg), -1)[fn.BlockOf(exit.Reg)]
	w.Wakes, w.CanPoll = w.wakes(), exit.Position() == w.At && !isShared && !w.GivesUp && !w.isOfOneRound && w.endings[0].r.forwardsResult(exit.Frame)
	if w.CanPoll && w.Wakes.Truth == No {
		w.Polling = w.endings[0].r.pollingSafety(exit)
	}
}
