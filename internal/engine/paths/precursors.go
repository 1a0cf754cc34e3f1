package paths

import (
	"cmp"
	"slices"
)

// FaultsBefore returns the transient failures after which some path meets a wanted event with no unexpected
// failure in between. It costs about as much as a search with one state.
func (g *Graph) FaultsBefore(wanted func(*Event) bool) map[*Event]bool {
	p := &precursors{wanted: wanted, faults: map[*Event]bool{}, nodes: make([]nodeLead, g.nodes), bodies: map[*body]*bodyLead{}}
	if g.Exhausted {
		return p.faults
	}
	p.summarize(g.root)
	// A body is finished after its callees, so its nodes have the higher IDs.
	slices.SortFunc(p.order, func(a, b *body) int { return cmp.Compare(b.entry.id, a.entry.id) })
	for _, b := range p.order {
		p.spread(b)
	}
	return p.faults
}

type precursors struct {
	wanted func(*Event) bool
	faults map[*Event]bool
	nodes  []nodeLead
	bodies map[*body]*bodyLead
	order  []*body
}

// nodeLead says what a path meets from the start of a node.
type nodeLead struct {
	// isBarred says that an unexpected failure comes first among its events, and leads that a wanted event is met.
	isBarred, leads bool
	isEntered       bool
	callee          *bodyLead
}

// bodyLead says what a path meets from the entry of a body.
type bodyLead struct {
	hasWanted bool
	// For each exit, isOpen says that the path comes to it, and leads that some caller goes on from it to a wanted event.
	isOpen, leads []bool
}

func (p *precursors) summarize(b *body) *bodyLead {
	if p.bodies[b] != nil {
		return p.bodies[b]
	}
	summary := &bodyLead{isOpen: make([]bool, len(b.exits)), leads: make([]bool, len(b.exits))}
	p.bodies[b], p.order = summary, append(p.order, b)
	for _, n := range b.nodes {
		lead := &p.nodes[n.id]
		if first := slices.IndexFunc(n.events, func(event *Event) bool { return event.IsUnexpectedFailure() || p.wanted(event) }); first >= 0 {
			lead.isBarred = n.events[first].IsUnexpectedFailure()
			lead.leads = !lead.isBarred
		}
		if n.call != nil {
			lead.callee = p.summarize(n.call)
			lead.leads = lead.leads || !lead.isBarred && lead.callee.hasWanted
		}
	}
	p.enter(b.entry, summary)
	return summary
}

func (p *precursors) enter(n *node, summary *bodyLead) {
	lead := &p.nodes[n.id]
	if lead.isEntered || lead.isBarred {
		return
	}
	lead.isEntered, summary.hasWanted = true, summary.hasWanted || lead.leads
	if n.exit > 0 {
		summary.isOpen[n.exit-1] = true
	}
	for i, next := range n.next {
		if lead.callee == nil || lead.callee.isOpen[i] {
			p.enter(next, summary)
		}
	}
}

// spread carries what the callers go on to back through a body, and into its callees.
func (p *precursors) spread(b *body) {
	exits := p.bodies[b].leads
	for hasChanged := true; hasChanged; {
		hasChanged = false
		for _, n := range slices.Backward(b.nodes) {
			if lead := &p.nodes[n.id]; !lead.leads && !lead.isBarred && p.leadsOn(n, exits) {
				lead.leads, hasChanged = true, true
			}
		}
	}
	for _, n := range b.nodes {
		if callee := p.nodes[n.id].callee; callee != nil {
			for exit, next := range n.next {
				callee.leads[exit] = callee.leads[exit] || p.nodes[next.id].leads
			}
		}
		if n.kinds&KindsOf(Failed) != 0 {
			p.noteFaults(n.events, p.leadsOn(n, exits))
		}
	}
}

// leadsOn reports whether a wanted event follows those of a node.
func (p *precursors) leadsOn(n *node, exits []bool) bool {
	callee := p.nodes[n.id].callee
	for i, next := range n.next {
		if p.nodes[next.id].leads && (callee == nil || callee.isOpen[i]) {
			return true
		}
	}
	return n.exit > 0 && exits[n.exit-1] || callee != nil && callee.hasWanted
}

func (p *precursors) noteFaults(events []*Event, leads bool) {
	for _, event := range slices.Backward(events) {
		if leads && event.IsFault() {
			p.faults[event] = true
		}
		leads = !event.IsUnexpectedFailure() && (leads || p.wanted(event))
	}
}
