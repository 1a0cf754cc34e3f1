package paths

// marks records, for each node, the first state in which the current search of its body met it.
type marks struct {
	searches int32
	firsts   []firstVisit
}

type firstVisit struct {
	search, state int32
	// others is one more than the index of the node's further states in visited.others, if it has any.
	others int32
}

// visited is the nodes and states that one search of one body has met.
type visited struct {
	*marks
	search int32
	// Most nodes are met in one state only. The others have a bit for each state, numbered as they were met.
	others [][]uint64
	bits   map[int32]int
}

func (m *marks) newVisited() visited {
	m.searches++
	return visited{marks: m, search: m.searches}
}

// add reports whether the node is new in that state.
func (v *visited) add(n *node, state int32) bool {
	first := &v.firsts[n.id]
	if first.search != v.search {
		*first = firstVisit{search: v.search, state: state}
		return true
	}
	if first.state == state {
		return false
	}
	if first.others == 0 {
		v.others = append(v.others, nil)
		first.others = int32(len(v.others))
	}
	bit, set := v.bitOf(state), &v.others[first.others-1]
	for bit/64 >= len(*set) {
		*set = append(*set, 0)
	}
	word, mask := &(*set)[bit/64], uint64(1)<<(bit%64)
	isNew := *word&mask == 0
	*word |= mask
	return isNew
}

func (v *visited) bitOf(state int32) int {
	bit, ok := v.bits[state]
	if !ok {
		if v.bits == nil {
			v.bits = map[int32]int{}
		}
		bit = len(v.bits)
		v.bits[state] = bit
	}
	return bit
}
