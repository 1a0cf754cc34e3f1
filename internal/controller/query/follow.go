package query

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// search is a question about paths. Its states follow one piece of work from where it is left; the runner
// adds what wakes the object and what is in doubt, so that no question has to.
type search[S comparable] struct {
	// hasBegun tells a state in which work is left from one that is still looking for some.
	hasBegun func(S) bool
	step     paths.Step[S]
	// standIn, if set, lets states share the search of a callee.
	standIn paths.StandIn[S]
	// ignores, if set, returns the kinds of event that step does nothing with in a state.
	ignores func(S) paths.Kinds
	// origin, if set, names the event that left the work. A path that has it alone then stands for those that lose it in a crowd.
	origin func(S) *paths.Event
	// needsEvent keeps the very enqueue that wakes the object, and the paths on which a wake-up comes before the work.
	needsEvent bool
	// mayMoveOn says that the next pass need not take the same way, so that one which an edit sends the other way will do.
	mayMoveOn bool
}

// arrival is how one path with work left ends.
type arrival[S comparable] struct {
	state  S
	ending Ending
}

// course is the runner's state.
type course[S comparable] struct {
	state  S
	signal signal
	// These are kept only for an explanation.
	reached bool
	exit    *paths.Event
}

type signalClass struct {
	kind signalKind
	at   Position
}

// maxEventsToPlace is the size of pass up to which an explanation names the very event that wakes it.
const maxEventsToPlace = 500

func (r *review) explainsInFull(graph *paths.Graph) bool {
	return r.explains && len(graph.Events()) <= maxEventsToPlace
}

type runner[S comparable] struct {
	search[S]
	r           *review
	graph       *paths.Graph
	first       map[signalClass]*paths.Event
	firstOfKind [enqueue + 1]*paths.Event
	firstDoubt  [paths.Returned + 1]*paths.Event
	firstTimer  *paths.Event
	tellsPlaces bool
	// settlesDoubt says that a later write may still show a wake-up on a path that is in doubt.
	settlesDoubt bool
	// heedingEdits holds the frames in which it matters what the pass has changed in its object.
	heedingEdits map[*flow.Frame]bool

	// These serve one call of advance.
	from    course[S]
	next    func(course[S])
	forward func(S)
}

// follow runs a search over every path of a graph, and returns the endings of those on which it has begun.
func follow[S comparable](r *review, graph *paths.Graph, s search[S]) []arrival[S] {
	if graph == nil {
		return nil
	}
	run := &runner[S]{search: s, r: r, graph: graph, first: map[signalClass]*paths.Event{}}
	run.tellsPlaces = r.explainsInFull(graph)
	run.settlesDoubt = run.tellsPlaces || graph.Line.IsValid()
	run.forward = run.goOn
	var sharing paths.Sharing[course[S]]
	if s.standIn != nil {
		sharing.Enter, sharing.Leave = run.enter, run.leave
		run.heedingEdits = graph.FramesWith(func(event *paths.Event) bool { return r.heedsEdits(graph, event) })
	}
	if s.ignores != nil && !r.explains {
		sharing.Ignores = func(c course[S]) paths.Kinds { return s.ignores(c.state) &^ c.signal.observes() }
	}
	var ends []arrival[S]
	for _, end := range paths.TraceSharing(graph, course[S]{reached: !graph.Line.IsValid()}, run.advance, sharing) {
		if c := end.State; c.reached && s.hasBegun(c.state) {
			ends = append(ends, arrival[S]{c.state, Ending{r: r, returned: end.Return, exit: cmp.Or(c.exit, end.Return), signal: c.signal}})
		}
	}
	if s.origin == nil {
		return ends
	}
	isAlone := map[*paths.Event]bool{}
	for _, end := range ends {
		isAlone[s.origin(end.state)] = isAlone[s.origin(end.state)] || end.ending.signal.kind != crowded
	}
	return slices.DeleteFunc(ends, func(end arrival[S]) bool { return end.ending.signal.kind == crowded && isAlone[s.origin(end.state)] })
}

// enter also leaves behind the part of a signal that a callee can only add to.
func (run *runner[S]) enter(c course[S], callee paths.Callee) course[S] {
	inner := c
	if inner.state = run.standIn(c.state, callee); run.r.explains {
		return inner
	}
	if !run.heedingEdits[callee.Frame] {
		inner.signal.changed, inner.signal.edited, inner.signal.noted, inner.signal.blamed = 0, 0, 0, 0
	}
	if c.signal.kind < selfWake {
		inner.signal.kind, inner.signal.event = nothing, nil
	}
	return inner
}

func (run *runner[S]) leave(outer, inner, left course[S]) course[S] {
	if left.state == inner.state {
		left.state = outer.state
	}
	if left.signal.kind < selfWake && inner.signal != outer.signal {
		left.signal = outer.signal.joined(left.signal).reduced(run.settlesDoubt)
	}
	return left
}

func (run *runner[S]) advance(c course[S], event *paths.Event, next func(course[S])) {
	hasBegun := run.hasBegun(c.state)
	c.signal = run.r.observe(c.signal, run.graph, event, hasBegun)
	if run.mayMoveOn && run.r.movesOn(run.graph, event) {
		if part := flow.PartOf(event.Effect.Path); run.r.mayAdmit(run.graph, part) {
			c.signal.changed |= part
		}
	}
	c.signal = c.signal.reduced(run.settlesDoubt)
	isWoken := c.signal.kind >= selfWake && !run.needsEvent
	switch {
	case isWoken && !hasBegun:
		return
	case isWoken:
		c.signal = signal{kind: c.signal.kind, event: run.firstLike(c.signal)}
	case c.signal.event != nil && c.signal.kind != enqueue:
		c.signal.event = run.firstLike(c.signal)
	}
	if run.r.explains {
		c.reached = c.reached || event.Kind == paths.Reached
		c.exit = run.r.exitAfter(c.exit, event)
	}
	run.from, run.next = c, next
	run.step(c.state, event, run.forward)
}

// firstLike lets one event stand for all of its kind of signal, which keeps the states few.
// An explanation names the event, so it tells places apart for as long as that is affordable, and then only the sorts of doubt.
func (run *runner[S]) firstLike(s signal) *paths.Event {
	if !run.tellsPlaces {
		first := &run.firstOfKind[s.kind]
		if run.r.explains && s.kind == doubt {
			first = &run.firstDoubt[s.event.Kind]
		}
		// A path that polls says something about the others, and one that comes back at once does not.
		if s.kind == enqueue && s.event.Retry != paths.Immediate {
			first = &run.firstTimer
		}
		*first = cmp.Or(*first, s.event)
		return *first
	}
	class := signalClass{s.kind, s.event.Position()}
	if run.first[class] == nil {
		run.first[class] = s.event
	}
	return run.first[class]
}

func (run *runner[S]) goOn(state S) {
	c := run.from
	c.state = state
	run.next(c)
}

// exitAfter tracks the return that a reader would call the end of the pass: that of the function which
// does the work, or of the callee whose results it passes straight on.
func (r *review) exitAfter(exit, event *paths.Event) *paths.Event {
	hasMovedOn := exit != nil && exit.Frame != r.model.Work && event.Frame != exit.Frame && event.Frame.Depth <= exit.Frame.Depth
	if hasMovedOn && event.Kind != paths.Returned {
		return nil
	}
	if event.Kind != paths.Returned || event.Instr().Op != ir.Return || event.Frame.Depth < r.model.Work.Depth {
		return exit
	}
	if exit != nil && exit.Frame.Depth > event.Frame.Depth && flow.IsTailCall(exit.Frame.Caller, event.Site) {
		return exit
	}
	if !r.endsPass(event.Frame) {
		return exit
	}
	return event
}

// endsPass reports whether a frame does the work, or each caller up to that one returns its results as they are.
func (r *review) endsPass(frame *flow.Frame) bool {
	if frame == r.model.Work {
		return true
	}
	if !frame.Caller.IsValid() || len(frame.Func.Results) == 0 || !slices.EqualFunc(frame.Func.Results, r.model.Work.Func.Results, sameClass) {
		return false
	}
	caller := frame.Caller.Frame
	last := flow.Site{Frame: caller, Reg: caller.Func.Blocks[caller.Func.BlockOf(frame.Caller.Reg)].End - 1}
	return last.Instr().Op == ir.Return && flow.IsTailCall(frame.Caller, last) && r.endsPass(caller)
}

func sameClass(a, b *ir.Type) bool { return a.Class == b.Class }
