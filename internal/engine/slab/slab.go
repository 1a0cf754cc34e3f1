// Package slab allocates many small values of one type in a few blocks, for values that all die together.
package slab

// Of hands out zero values of T. Its own zero value is ready for use.
type Of[T any] struct {
	free []T
	size int
}

const largestBlock = 128

// New returns a pointer to a zero T.
func (s *Of[T]) New() *T { return &s.Make(1)[0] }

// Make returns n zero values, with no room to append to.
func (s *Of[T]) Make(n int) []T {
	if len(s.free) < n {
		s.size = min(2*s.size+4, largestBlock)
		s.free = make([]T, max(s.size, n))
	}
	values := s.free[:n:n]
	s.free = s.free[n:]
	return values
}

// List returns a copy of some values.
func (s *Of[T]) List(values ...T) []T { return append(s.Make(len(values))[:0], values...) }
