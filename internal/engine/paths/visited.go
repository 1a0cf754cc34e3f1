package paths

// visited holds, for each search of a body that is under way, a bit for each node and each exit in each state that it has met.
type visited struct {
	words []uint64
	// sets has, for each state, where its bits lie in the search that met it last. shadowed has what that replaced.
	sets     []bitSet
	shadowed []shadowedSet
	searches int32
}

type bitSet struct{ search, offset int32 }

type shadowedSet struct {
	state int32
	bitSet
}

// bodySearch is one search's share of visited.
type bodySearch struct {
	*visited
	id                     int32
	width                  int
	firstWord, firstShadow int
}

func (v *visited) begin(b *body) bodySearch {
	v.searches++
	return bodySearch{v, v.searches, (len(b.nodes) + len(b.exits) + 63) / 64, len(v.words), len(v.shadowed)}
}

// end gives the callers' searches their bits back.
func (s *bodySearch) end() {
	for _, earlier := range s.shadowed[s.firstShadow:] {
		s.sets[earlier.state] = earlier.bitSet
	}
	s.words, s.shadowed = s.words[:s.firstWord], s.shadowed[:s.firstShadow]
}

// add reports whether the node or the exit with an index is new in that state.
func (s *bodySearch) add(index, state int32) bool {
	set := &s.sets[state]
	if set.search != s.id {
		s.shadowed = append(s.shadowed, shadowedSet{state, *set})
		*set = bitSet{s.id, int32(len(s.words))}
		s.words = append(s.words, make([]uint64, s.width)...)
	}
	word, mask := &s.words[set.offset+index/64], uint64(1)<<(index%64)
	isNew := *word&mask == 0
	*word |= mask
	return isNew
}
