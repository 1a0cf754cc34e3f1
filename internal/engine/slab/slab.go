// Package slab allocates many small values of one type in a few blocks, for values that all die together.
package slab

// Of hands out zero values of T. Its own zero value is ready for use.
type Of[T any] struct {
	// blocks up to the current one are as long as what has been handed out of them.
	blocks  [][]T
	current int
}

// Mark is how far a slab has been used.
type Mark struct{ block, used int }

const (
	smallestBlock = 4
	doublings     = 7
	// longestList keeps a long one from leaving most of a block unused.
	longestList = smallestBlock << doublings / 2
)

// New returns a pointer to a zero T.
func (s *Of[T]) New() *T { return &s.Make(1)[0] }

// Make returns n zero values, with no room to append to.
func (s *Of[T]) Make(n int) []T {
	if n > longestList {
		return make([]T, n)
	}
	for ; ; s.current++ {
		if s.current == len(s.blocks) {
			s.blocks = append(s.blocks, make([]T, 0, max(smallestBlock<<min(s.current, doublings), n)))
		}
		if block := &s.blocks[s.current]; cap(*block)-len(*block) >= n {
			start := len(*block)
			*block = (*block)[:start+n]
			// Cleared now, and not on release, they are in the processor's cache when they are used.
			clear((*block)[start:])
			return (*block)[start : start+n : start+n]
		}
	}
}

// Room returns an empty list that can take n values.
func (s *Of[T]) Room(n int) []T { return s.Make(n)[:0] }

// List returns a copy of some values.
func (s *Of[T]) List(values ...T) []T { return append(s.Room(len(values)), values...) }

// Mark returns the point to which Release can go back.
func (s *Of[T]) Mark() Mark {
	if len(s.blocks) == 0 {
		return Mark{}
	}
	return Mark{s.current, len(s.blocks[s.current])}
}

// Release takes back all that was handed out since a mark. Nothing may use those values afterwards.
func (s *Of[T]) Release(mark Mark) {
	if len(s.blocks) == 0 {
		return
	}
	for i, kept := mark.block, mark.used; i <= s.current; i, kept = i+1, 0 {
		s.blocks[i] = s.blocks[i][:kept]
	}
	s.current = mark.block
}
