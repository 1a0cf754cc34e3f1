package paths

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/slab"
)

// draft is a node while its body is built.
type draft struct {
	events []*Event
	call   *body
	next   []*draft
	exit   int
	// sum tells its state, and rival is the draft of an earlier one at the same point.
	sum   stateSum
	rival *draft
	// arrivals counts the ways into it, and final is what compact makes of it.
	arrivals int32
	final    *node
	// Most drafts need no more room than this for their lists.
	fewEvents [2]*Event
	fewNext   [2]*draft
}

// scratch holds what is of use only until a body is built. A callee's is given back before its caller goes on.
type scratch struct {
	drafts   slab.Of[draft]
	crowds   slab.Of[crowd]
	states   slab.Of[state]
	bindings slab.Of[binding]
	operands slab.Of[*val]
	ways     slab.Of[way]
	queues   [][]cursor
}

// lend runs work, and then takes back what it has used.
func (s *scratch) lend(work func()) {
	defer s.drafts.Release(s.drafts.Mark())
	defer s.crowds.Release(s.crowds.Mark())
	defer s.states.Release(s.states.Mark())
	defer s.bindings.Release(s.bindings.Mark())
	defer s.operands.Release(s.operands.Mark())
	defer s.ways.Release(s.ways.Mark())
	work()
}

// queue returns an empty list with the room that an earlier body has left.
func (s *scratch) queue() (queue []cursor) {
	if last := len(s.queues) - 1; last >= 0 {
		queue, s.queues = s.queues[last][:0], s.queues[:last]
	}
	return queue
}

func (w *walker) draft() *draft {
	w.nodes++
	d := w.scratch.drafts.New()
	d.events, d.next = d.fewEvents[:0], d.fewNext[:0]
	return d
}

// link lets a path go from one draft to another, through events if there are any.
func (w *walker) link(from *draft, events []*Event, to *draft) {
	if len(events) > 0 {
		between := w.draft()
		between.events, between.next, to = append(between.events, events...), append(between.next, to), between
	}
	if len(from.next) == 0 || from.next[len(from.next)-1] != to {
		from.next = append(from.next, to)
	}
}

// compact makes a body's nodes. It drops the drafts that only lead on, and joins those that form a line.
func (w *walker) compact(b *body, entry *draft) {
	const joined = -1
	entry = pastEmpty(entry)
	entry.arrivals = 2
	drafts := w.compacting[:0]
	drafts = append(drafts, entry)
	for i := 0; i < len(drafts); i++ {
		for j, next := range drafts[i].next {
			next = pastEmpty(next)
			if drafts[i].next[j] = next; next.arrivals == 0 {
				drafts = append(drafts, next)
			}
			next.arrivals++
		}
	}
	b.nodes = w.nodeLists.Room(len(drafts))
	for _, d := range drafts {
		if d.arrivals == joined {
			continue
		}
		events := w.joining[:0]
		events = append(events, d.events...)
		for d.call == nil && len(d.next) == 1 && d.next[0].arrivals == 1 {
			only := d.next[0]
			events, d.call, d.next, d.exit = append(events, only.events...), only.call, only.next, only.exit
			only.arrivals = joined
		}
		d.final, w.joining = w.addNode(b, d, events), events
	}
	for _, d := range drafts {
		for i := 0; d.final != nil && i < len(d.next); i++ {
			d.final.next[i] = d.next[i].final
		}
	}
	b.entry, w.compacting = entry.final, drafts
}

// addNode leaves the successors to be filled in.
func (w *walker) addNode(b *body, d *draft, events []*Event) *node {
	n := w.nodeSlab.New()
	*n = node{id: w.keptNodes, index: int32(len(b.nodes)), events: w.eventLists.List(events...), call: d.call, next: w.nodeLists.Make(len(d.next)), exit: d.exit}
	for _, event := range events {
		n.kinds |= KindsOf(event.Kind)
	}
	if b.kinds |= n.kinds; n.call != nil {
		b.kinds |= n.call.kinds
	}
	w.keptNodes++
	b.nodes = append(b.nodes, n)
	return n
}

// pastEmpty returns the first draft from d on that does more than lead to one other.
func pastEmpty(d *draft) *draft {
	// The count ends an empty loop.
	for steps := 0; steps < 16 && len(d.events) == 0 && d.call == nil && len(d.next) == 1; steps++ {
		d = d.next[0]
	}
	return d
}
