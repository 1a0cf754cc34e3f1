package paths

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/slab"
)

// Future is what can happen after an event on the fault-free paths: those on which the reconciled
// object exists and no call fails, other than by not finding something.
type Future struct {
	// Returns holds the returns of the frames that were running at the event, innermost first
	// on each path. Ends holds those among them that finish the pass.
	Returns, Ends []*Event

	graph *Graph
	// later holds the ranks of the Acted and Unfollowed events.
	later big.Int
}

// faultFreePaths indexes the part of a graph that fault-free paths cover.
type faultFreePaths struct {
	// places is indexed by the ID of an event.
	places [][]place
	// firstPlaces gives each event room for one, which is all that most need.
	firstPlaces slab.Of[[1]place]
	summaries   map[*body]*faultFreeSummary
	futures     map[*Event]*Future
	marks       []int32
	searches    int32
	queue       []place
}

// place is a point just after an event, or with index 0 the start of a node.
type place struct {
	node  *node
	body  *body
	index int
}

type faultFreeSummary struct {
	events  big.Int
	exits   []int
	callers []place
}

func (g *Graph) faultFreePaths() *faultFreePaths {
	if g.faultFree == nil {
		g.faultFree = &faultFreePaths{
			places: make([][]place, g.eventCount), summaries: map[*body]*faultFreeSummary{},
			futures: map[*Event]*Future{}, marks: make([]int32, g.nodes+1), searches: 1,
		}
		if !g.Exhausted {
			g.faultFree.summarize(g.root)
		}
	}
	return g.faultFree
}

func (c *faultFreePaths) summarize(b *body) *faultFreeSummary {
	if c.summaries[b] != nil {
		return c.summaries[b]
	}
	summary := new(faultFreeSummary)
	c.summaries[b] = summary
	for queue := []*node{b.entry}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if c.marks[n.id] == 1 || !c.index(n, b, summary) {
			continue
		}
		switch {
		case n.exit > 0 && !slices.Contains(summary.exits, n.exit-1):
			summary.exits = append(summary.exits, n.exit-1)
		case n.call != nil:
			callee := c.summarize(n.call)
			callee.callers = append(callee.callers, place{node: n, body: b})
			summary.events.Or(&summary.events, &callee.events)
			for _, exit := range callee.exits {
				queue = append(queue, n.next[exit])
			}
		default:
			queue = append(queue, n.next...)
		}
	}
	return summary
}

// index records a node's events, and reports whether a fault-free path gets past them.
func (c *faultFreePaths) index(n *node, b *body, summary *faultFreeSummary) bool {
	c.marks[n.id] = 1
	for i, event := range n.events {
		if !event.IsFaultFree() {
			return false
		}
		if event.Kind == Acted || event.Kind == Unfollowed {
			summary.events.SetBit(&summary.events, int(event.rank), 1)
		}
		if event.Kind == Acted || event.Kind == Failed || event.IsBranch() {
			if c.places[event.id] == nil {
				c.places[event.id] = c.firstPlaces.New()[:0]
			}
			c.places[event.id] = append(c.places[event.id], place{n, b, i + 1})
		}
	}
	return true
}

// placesOf takes nil too.
func (c *faultFreePaths) placesOf(event *Event) []place {
	if event == nil {
		return nil
	}
	return c.places[event.id]
}

// IsFaultFree reports whether an effect or a branch lies on a fault-free path.
func (g *Graph) IsFaultFree(event *Event) bool { return g.faultFreePaths().places[event.id] != nil }

// faultFreeAt returns the earliest effect or branch at a site that matches and lies on a fault-free path, or nil.
func (g *Graph) faultFreeAt(site flow.Site, matches func(*Event) bool) (earliest *Event) {
	if frame := g.frames[site.Frame]; frame != nil && frame.events != nil {
		for event := frame.events[site.Reg]; event != nil; event = event.sibling {
			if event.id < g.eventCount && matches(event) && g.IsFaultFree(event) {
				earliest = event
			}
		}
	}
	return earliest
}

// Acted returns the success of an effect, if a fault-free path has it.
func (g *Graph) Acted(effect *flow.Effect) *Event {
	return g.faultFreeAt(effect.Site, func(event *Event) bool { return event.Kind == Acted && event.Effect == effect })
}

// Opposite returns the other way in which a branch or a read can go on a fault-free path, or nil.
func (g *Graph) Opposite(event *Event) *Event {
	return g.faultFreeAt(event.Site, func(other *Event) bool {
		return other.IsBranch() && other.Taken != event.Taken || !other.IsBranch() && other.Kind != event.Kind
	})
}

// After returns the future of an effect or a branch. keep, if not nil, abandons a path at an
// event for which it is false; it sees only the frames that were running at the start.
func (g *Graph) After(start *Event, keep func(*Event) bool) *Future {
	c := g.faultFreePaths()
	if known := c.futures[start]; known != nil && keep == nil {
		return known
	}
	future := g.explore(start, keep, nil)
	future.Returns = distinct(future.Returns)
	for _, returned := range future.Returns {
		if !returned.Frame.Caller.IsValid() {
			future.Ends = append(future.Ends, returned)
		}
	}
	if keep == nil {
		c.futures[start] = future
	}
	return future
}

// explore gathers the future of an event. With a goal it stops once that is met, and passes over what cannot lead there.
func (g *Graph) explore(start *Event, keep func(*Event) bool, goal *Goal) *Future {
	c, future := g.faultFreePaths(), &Future{graph: g}
	c.searches++
	c.queue = append(c.queue[:0], c.placesOf(start)...)
	for i := 0; i < len(c.queue); i++ {
		at := c.queue[i]
		if goal != nil && at.index == 0 && goal.isDead[at.node.id] {
			continue
		}
		if future.passes(at.node.events[at.index:], keep) {
			c.goOn(at, future)
		}
		if goal != nil && goal.isMetIn(future) {
			break
		}
	}
	return future
}

// AfterAlone is the future of an event on the paths where no crowd of other values hides its own, if there are any.
func (g *Graph) AfterAlone(start *Event) *Future {
	future := g.After(start, nil)
	if slices.ContainsFunc(future.list(Unfollowed), func(event *Event) bool { return event.Crowded }) {
		if alone := g.After(start, func(event *Event) bool { return !event.Crowded }); len(alone.Ends) > 0 {
			return alone
		}
	}
	return future
}

func (f *Future) passes(events []*Event, keep func(*Event) bool) bool {
	for _, event := range events {
		switch {
		case !event.IsFaultFree() || keep != nil && !keep(event):
			return false
		case event.Kind == Acted || event.Kind == Unfollowed:
			f.later.SetBit(&f.later, int(event.rank), 1)
		case event.Kind == Returned:
			f.Returns = append(f.Returns, event)
		}
	}
	return true
}

func (c *faultFreePaths) goOn(at place, future *Future) {
	visit := func(n *node, in *body) {
		if c.marks[n.id] != c.searches {
			c.marks[n.id], c.queue = c.searches, append(c.queue, place{node: n, body: in})
		}
	}
	switch n := at.node; {
	case n.exit > 0:
		for _, caller := range c.summaries[at.body].callers {
			visit(caller.node.next[n.exit-1], caller.body)
		}
	case n.call != nil:
		if callee := c.summaries[n.call]; callee != nil {
			future.later.Or(&future.later, &callee.events)
			for _, exit := range callee.exits {
				visit(n.next[exit], at.body)
			}
		}
	default:
		for _, next := range n.next {
			visit(next, at.body)
		}
	}
}

// Has reports whether an Acted event can follow.
func (f *Future) Has(event *Event) bool {
	return event.Kind == Acted && f.later.Bit(int(event.rank)) == 1
}

// Effects lists the Acted events that can follow, in the order in which the walk met them.
func (f *Future) Effects() []*Event {
	return f.list(Acted)
}

// IsDoubtful reports whether a path may branch on a value that the walk gave up.
func (f *Future) IsDoubtful() bool { return len(f.list(Unfollowed)) > 0 }

func (f *Future) list(kind EventKind) []*Event {
	var events []*Event
	for word, set := range f.later.Bits() {
		for ; set != 0; set &= set - 1 {
			if event := f.graph.notable[word*bits.UintSize+bits.TrailingZeros(uint(set))]; event.Kind == kind {
				events = append(events, event)
			}
		}
	}
	return events
}
