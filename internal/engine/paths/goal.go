package paths

import "math/big"

// Goal is some of a graph's effects, with what is known so far of the ways to them. Questions about
// many events therefore cost about as much as one, if the later events are asked about first.
type Goal struct {
	graph *Graph
	// ranks holds the effects, and those that are known to lead to one.
	ranks big.Int
	// isDead marks the nodes that are known not to.
	isDead []bool
}

// Goal picks the Acted events that match.
func (g *Graph) Goal(match func(*Event) bool) *Goal {
	goal := &Goal{graph: g, isDead: make([]bool, g.nodes)}
	for rank, event := range g.notable {
		if event.Kind == Acted && match(event) {
			goal.ranks.SetBit(&goal.ranks, rank, 1)
		}
	}
	return goal
}

// CanFollow reports whether one of the effects can follow an event, on a fault-free path that no crowd blurs.
func (goal *Goal) CanFollow(start *Event) bool {
	if goal.ranks.Sign() == 0 {
		return false
	}
	if goal.isMetIn(goal.graph.explore(start, func(event *Event) bool { return !event.Crowded }, goal)) {
		if start.Kind == Acted {
			goal.ranks.SetBit(&goal.ranks, int(start.rank), 1)
		}
		return true
	}
	for _, at := range goal.graph.faultFree.queue {
		goal.isDead[at.node.id] = goal.isDead[at.node.id] || at.index == 0
	}
	return false
}

func (goal *Goal) isMetIn(future *Future) bool {
	later, wanted := future.later.Bits(), goal.ranks.Bits()
	for i := range min(len(later), len(wanted)) {
		if later[i]&wanted[i] != 0 {
			return true
		}
	}
	return false
}
