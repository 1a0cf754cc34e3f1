package paths

import (
	"errors"
	"slices"
)

// MaxVisits bounds one Trace.
const MaxVisits = 4_000_000

// ErrTooManyVisits is what Trace panics with past MaxVisits, so that no rule can take
// half a search for a whole one.
var ErrTooManyVisits = errors.New("its paths are too many to search")

// End is one way in which the pass can finish.
type End[S comparable] struct {
	State S
	// Return is the root's Returned event.
	Return *Event
}

// Step is an automaton. Given its state and an event, it calls next with each state that the
// path may go on in: with none to abandon the path, with two to follow two suspicions at once.
type Step[S comparable] func(state S, event *Event, next func(S))

// Trace runs an automaton over every path, and returns the distinct ends in a fixed order.
// States should be few: hold in them only what the rule's verdict and its trace need.
func Trace[S comparable](graph *Graph, start S, step Step[S]) []End[S] {
	if graph == nil || graph.Exhausted {
		return nil
	}
	t := &tracer[S]{step: step, index: map[S]int32{}, summaries: map[entry][]arrival{}}
	var ends []End[S]
	for _, arrived := range t.run(graph.root, t.intern(start), true) {
		ends = append(ends, End[S]{t.states[arrived.state], arrived.last})
	}
	if t.visits > MaxVisits {
		panic(ErrTooManyVisits)
	}
	return ends
}

type tracer[S comparable] struct {
	step      Step[S]
	states    []S
	index     map[S]int32
	summaries map[entry][]arrival
	visits    int
}

type entry struct {
	body  *body
	state int32
}

type arrival struct {
	exit  int
	state int32
	last  *Event
}

type visit struct {
	node  *node
	state int32
}

func (t *tracer[S]) intern(state S) int32 {
	id, ok := t.index[state]
	if !ok {
		id = int32(len(t.states))
		t.states, t.index[state] = append(t.states, state), id
	}
	return id
}

// run returns the states in which a body can be left by each exit.
func (t *tracer[S]) run(b *body, state int32, isRoot bool) []arrival {
	if arrivals, ok := t.summaries[entry{b, state}]; ok {
		return arrivals
	}
	var arrivals []arrival
	arrived, seen := map[arrival]bool{}, map[uint64]struct{}{}
	queue := []visit{{b.entry, state}}
	push := func(n *node, state int32) {
		key := uint64(n.id)<<32 | uint64(state)
		if _, ok := seen[key]; !ok {
			seen[key] = struct{}{}
			queue = append(queue, visit{n, state})
		}
	}
	for i := 0; i < len(queue) && t.visits <= MaxVisits; i++ {
		t.visits++
		n := queue[i].node
		for _, state := range t.through(n.events, queue[i].state) {
			switch {
			case n.exit > 0:
				a := arrival{exit: n.exit - 1, state: state}
				if isRoot {
					a.last = n.events[len(n.events)-1]
				}
				if !arrived[a] {
					arrived[a], arrivals = true, append(arrivals, a)
				}
			case n.call != nil:
				for _, a := range t.run(n.call, state, false) {
					push(n.next[a.exit], a.state)
				}
			default:
				for _, next := range n.next {
					push(next, state)
				}
			}
		}
	}
	t.summaries[entry{b, state}] = arrivals
	return arrivals
}

// through feeds a node's events to the automaton.
func (t *tracer[S]) through(events []*Event, state int32) []int32 {
	current := []int32{state}
	for _, event := range events {
		var following []int32
		for _, id := range current {
			before := t.states[id]
			t.step(before, event, func(after S) {
				next := id
				if after != before {
					next = t.intern(after)
				}
				if !slices.Contains(following, next) {
					following = append(following, next)
				}
			})
		}
		current = following
	}
	return current
}

// Events lists, once each and in a fixed order, the events on any path from the start.
func (g *Graph) Events() []*Event {
	if g == nil || g.Exhausted {
		return nil
	}
	if g.events == nil {
		listed, seen := map[*Event]bool{}, map[*node]bool{}
		for stack := []*node{g.root.entry}; len(stack) > 0; {
			n := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; seen[n] {
				continue
			}
			seen[n] = true
			for _, event := range n.events {
				if !listed[event] {
					listed[event], g.events = true, append(g.events, event)
				}
			}
			if stack = append(stack, n.next...); n.call != nil {
				stack = append(stack, n.call.entry)
			}
		}
	}
	return g.events
}
