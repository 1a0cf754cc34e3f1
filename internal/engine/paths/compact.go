package paths

// compact numbers a body's nodes, after it has dropped those that only lead on and joined those that form a line.
func (w *walker) compact(b *body) {
	const unseen, once, often = 0, -1, -2
	b.entry = pastEmpty(b.entry)
	b.entry.index = often
	nodes := w.compacting[:0]
	nodes = append(nodes, b.entry)
	for i := 0; i < len(nodes); i++ {
		for j, next := range nodes[i].next {
			next = pastEmpty(next)
			if nodes[i].next[j] = next; next.index == unseen {
				next.index, nodes = once, append(nodes, next)
			} else {
				next.index = often
			}
		}
	}
	for _, n := range nodes {
		if n.index == unseen {
			continue
		}
		for n.call == nil && len(n.next) == 1 && n.next[0].index == once {
			only := n.next[0]
			n.events, n.call, n.next, n.exit = w.concat(n.events, only.events), only.call, only.next, only.exit
			only.index = unseen
		}
		for _, event := range n.events {
			n.kinds |= KindsOf(event.Kind)
		}
		if b.kinds |= n.kinds; n.call != nil {
			b.kinds |= n.call.kinds
		}
		n.id, n.index = w.keptNodes, b.size
		w.keptNodes++
		b.size++
	}
	w.compacting = nodes
}

func (w *walker) concat(first, second []*Event) []*Event {
	if len(first) == 0 {
		return second
	}
	if len(second) == 0 {
		return first
	}
	return append(append(w.eventLists.Make(len(first) + len(second))[:0], first...), second...)
}

// pastEmpty returns the first node from n on that does more than lead to one other.
func pastEmpty(n *node) *node {
	// The count ends an empty loop.
	for steps := 0; steps < 16 && len(n.events) == 0 && n.call == nil && len(n.next) == 1; steps++ {
		n = n.next[0]
	}
	return n
}
