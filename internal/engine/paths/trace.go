package paths

import (
	"errors"
	"hash/maphash"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
)

// ErrOverBudget is what Trace panics with past flow.MemoryBudget, so that no question can take
// half a search for a whole one.
var ErrOverBudget = errors.New("a search of its paths is over the memory budget")

// What a visit to a node, a call in one state, and a state of the automaton take of that budget.
const (
	bytesPerVisit = 32
	bytesPerCall  = 100
	bytesPerState = 400
)

// End is one way in which the pass can finish.
type End[S comparable] struct {
	State S
	// Return is the root's Returned event.
	Return *Event
}

// Step is an automaton. Given its state and an event, it calls next with each state that the
// path may go on in: with none to abandon the path, with two to follow two suspicions at once.
// It may not be asked again about a state and an event.
type Step[S comparable] func(state S, event *Event, next func(S))

// StandIn returns a state that the automaton treats, throughout a callee, as it would the given one:
// it stays as it is or ends, on the same paths. The callee is then searched once for all such states.
type StandIn[S comparable] func(state S, callee Callee) S

// Sharing lets states that a callee cannot tell apart share its search. Enter returns the one that
// stands in for a state. Where that differs, Leave gives the state in which the caller goes on.
type Sharing[S comparable] struct {
	Enter StandIn[S]
	Leave func(outer, inner, left S) S
	// Ignores, if set, returns the kinds of event past which a state goes on as it is, with nothing noted.
	Ignores func(S) Kinds
	// only, if set, holds the frames outside which the automaton stays as it is on every path.
	only map[*flow.Frame]bool
}

// Trace runs an automaton over every path, and returns the distinct ends in a fixed order.
// States should be few: hold in them only what the rule's verdict and its trace need.
func Trace[S comparable](graph *Graph, start S, step Step[S]) []End[S] {
	return TraceSharing(graph, start, step, Sharing[S]{})
}

// TraceAmong is Trace for an automaton that goes on as it is past every event that cares does not accept.
// It is spared the callees that have no others.
func TraceAmong[S comparable](graph *Graph, cares func(*Event) bool, start S, step Step[S]) []End[S] {
	return TraceSharing(graph, start, step, Sharing[S]{only: graph.FramesWith(cares)})
}

// FramesWith returns the frames in which, or below which, an event matches.
func (g *Graph) FramesWith(matches func(*Event) bool) map[*flow.Frame]bool {
	frames := map[*flow.Frame]bool{}
	for _, event := range g.Events() {
		if frames[event.Frame] || !matches(event) {
			continue
		}
		for frame := event.Frame; frame != nil && !frames[frame]; frame = frame.Caller.Frame {
			frames[frame] = true
		}
	}
	return frames
}

// TraceSharing is Trace for an automaton with many states, few of which most callees tell apart.
func TraceSharing[S comparable](graph *Graph, start S, step Step[S], sharing Sharing[S]) []End[S] {
	if graph == nil || graph.Exhausted {
		return nil
	}
	t := &tracer[S]{step: step, sharing: sharing, seed: maphash.MakeSeed(), index: map[uint64]int32{}, summaries: map[entry][]arrival{}, calls: map[entry][]arrival{}, departures: map[departure]int32{}}
	t.next, t.queues, graph.store.queues = t.follow, graph.store.queues, nil
	defer func() { graph.store.queues = t.queues }()
	var ends []End[S]
	for _, arrived := range distinct(t.run(graph.root, t.intern(start), true)) {
		ends = append(ends, End[S]{t.states[arrived.state], arrived.last})
	}
	if t.isOverBudget() {
		panic(ErrOverBudget)
	}
	return ends
}

type tracer[S comparable] struct {
	step    Step[S]
	sharing Sharing[S]
	states  []S
	ignored []Kinds
	// index finds a state by its hash, since a map would keep a second copy of each.
	index map[uint64]int32
	seed  maphash.Seed
	// summaries holds the searches of bodies, and calls what a caller's state makes of them.
	summaries, calls map[entry][]arrival
	departures       map[departure]int32
	visits           int
	visited
	// queues holds those that finished searches have left.
	queues [][]visit
	// moves holds recent steps that led to one state, since the bodies of a frame share their events.
	moves []move

	// These serve one call of through.
	current, following []int32
	from, to           int32
	successors         int
	next               func(S)
}

// entry is a body and a state in one word, which is the cheapest of keys.
type entry uint64

func entryOf(b *body, state int32) entry { return entry(b.entry.id)<<32 | entry(state) }

type arrival struct {
	exit  int
	state int32
	last  *Event
}

type visit struct {
	node  *node
	state int32
}

func (t *tracer[S]) isOverBudget() bool {
	return t.visits*bytesPerVisit+len(t.states)*bytesPerState+len(t.calls)*bytesPerCall+len(t.words)*8 > flow.MemoryBudget
}

func (t *tracer[S]) intern(state S) int32 {
	hash := maphash.Comparable(t.seed, state)
	id, ok := t.index[hash]
	for ok && t.states[id] != state {
		hash++
		id, ok = t.index[hash]
	}
	if !ok {
		id = int32(len(t.states))
		if len(t.states) == cap(t.states) {
			// Doubling copies far less than append does.
			t.states = slices.Grow(t.states, len(t.states))
		}
		t.states, t.sets, t.index[hash] = append(t.states, state), append(t.sets, bitSet{}), id
		if t.ignored = append(t.ignored, 0); t.sharing.Ignores != nil {
			t.ignored[id] = t.sharing.Ignores(state)
		}
	}
	return id
}

// run returns the states in which a body can be left by each exit.
func (t *tracer[S]) run(b *body, state int32, isRoot bool) []arrival {
	if arrivals, ok := t.summaries[entryOf(b, state)]; ok {
		return arrivals
	}
	var arrivals []arrival
	var queue []visit
	if last := len(t.queues) - 1; last >= 0 {
		queue, t.queues = t.queues[last][:0], t.queues[:last]
	}
	seen := t.begin(b)
	push := func(n *node, state int32) {
		if seen.add(n.index, state) {
			queue = append(queue, visit{n, state})
		}
	}
	push(b.entry, state)
	var buffer [4]int32
	for i := 0; i < len(queue) && !t.isOverBudget(); i++ {
		t.visits++
		n := queue[i].node
		states := append(buffer[:0], queue[i].state)
		if n.kinds&^t.ignored[states[0]] != 0 {
			states = append(buffer[:0], t.through(n.events, states[0])...)
		}
		for _, state := range states {
			switch {
			case n.exit > 0 && isRoot:
				arrivals = append(arrivals, arrival{n.exit - 1, state, n.events[len(n.events)-1]})
			case n.exit > 0:
				if seen.add(int32(len(b.nodes)+n.exit-1), state) {
					arrivals = append(arrivals, arrival{exit: n.exit - 1, state: state})
				}
			case n.call != nil && t.heeds(n.call, state):
				for _, a := range t.call(n.call, state) {
					push(n.next[a.exit], a.state)
				}
			default:
				for _, next := range n.next {
					push(next, state)
				}
			}
		}
	}
	seen.end()
	t.queues = append(t.queues, queue)
	t.summaries[entryOf(b, state)] = arrivals
	return arrivals
}

// heeds reports whether anything in a callee can bear on a state.
func (t *tracer[S]) heeds(callee *body, state int32) bool {
	return callee.kinds&^t.ignored[state] != 0 && (t.sharing.only == nil || t.sharing.only[callee.Frame])
}

// call is run for a callee, which is searched in the state that stands in for the caller's.
func (t *tracer[S]) call(callee *body, state int32) []arrival {
	if t.sharing.Enter == nil {
		return t.run(callee, state, false)
	}
	arrivals, ok := t.calls[entryOf(callee, state)]
	if ok {
		return arrivals
	}
	switch inner := t.replaced(state, t.sharing.Enter(t.states[state], callee.Callee)); {
	case inner == state:
		arrivals = t.run(callee, state, false)
	case !t.heeds(callee, inner):
		for exit := range callee.exits {
			arrivals = append(arrivals, arrival{exit: exit, state: state})
		}
	default:
		arrivals = slices.Clone(t.run(callee, inner, false))
		for i, a := range arrivals {
			if arrivals[i].state = state; a.state != inner {
				arrivals[i].state = t.leave(departure{state, inner, a.state})
			}
		}
	}
	t.calls[entryOf(callee, state)] = arrivals
	return arrivals
}

// departure is the arguments of Sharing.Leave.
type departure struct{ outer, inner, left int32 }

func (t *tracer[S]) leave(d departure) int32 {
	state, ok := t.departures[d]
	if !ok {
		state = t.intern(t.sharing.Leave(t.states[d.outer], t.states[d.inner], t.states[d.left]))
		t.departures[d] = state
	}
	return state
}

// replaced spares a lookup where a state has stayed as it was.
func (t *tracer[S]) replaced(id int32, state S) int32 {
	if state == t.states[id] {
		return id
	}
	return t.intern(state)
}

func distinct[T comparable](items []T) []T {
	if len(items) < 2 {
		return items
	}
	if len(items) <= 16 {
		kept := items[:1]
		for _, item := range items[1:] {
			if !slices.Contains(kept, item) {
				kept = append(kept, item)
			}
		}
		return kept
	}
	seen := make(map[T]bool, len(items))
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

// through feeds a node's events to the automaton. The result is valid until the next call.
func (t *tracer[S]) through(events []*Event, state int32) []int32 {
	t.following = append(t.following[:0], state)
	for _, event := range events {
		if len(t.following) == 1 && t.ignored[t.following[0]]&(1<<event.Kind) != 0 {
			continue
		}
		t.current, t.following = t.following, t.current[:0]
		for _, t.from = range t.current {
			t.move(event)
		}
	}
	return t.following
}

type move struct {
	event    *Event
	from, to int32
}

const (
	keptMoves = 1 << 13
	// shortSearch is the number of visits that does not repay keeping them.
	shortSearch = 4000
)

func (t *tracer[S]) move(event *Event) {
	if t.visits < shortSearch {
		t.step(t.states[t.from], event, t.next)
		return
	}
	if t.moves == nil {
		t.moves = make([]move, keptMoves)
	}
	kept := &t.moves[(uint32(event.id)+uint32(t.from)*1543)%keptMoves]
	if kept.event == event && kept.from == t.from {
		t.goOnIn(kept.to)
		return
	}
	t.successors = 0
	if t.step(t.states[t.from], event, t.next); t.successors == 1 {
		*kept = move{event, t.from, t.to}
	}
}

func (t *tracer[S]) follow(state S) {
	t.to, t.successors = t.replaced(t.from, state), t.successors+1
	t.goOnIn(t.to)
}

func (t *tracer[S]) goOnIn(state int32) {
	if !slices.Contains(t.following, state) {
		t.following = append(t.following, state)
	}
}

// Events lists, once each and in a fixed order, the events on any path from the start.
func (g *Graph) Events() []*Event {
	if g == nil || g.Exhausted {
		return nil
	}
	if g.events == nil {
		g.events = make([]*Event, 0, g.eventCount)
		listed, seen := make([]bool, g.eventCount), make([]bool, g.nodes+1)
		for stack := []*node{g.root.entry}; len(stack) > 0; {
			n := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; seen[n.id] {
				continue
			}
			seen[n.id] = true
			for _, event := range n.events {
				if !listed[event.id] {
					listed[event.id], g.events = true, append(g.events, event)
				}
			}
			if stack = append(stack, n.next...); n.call != nil {
				stack = append(stack, n.call.entry)
			}
		}
	}
	return g.events
}
