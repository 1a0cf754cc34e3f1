// Package slab allocates many small values of one type in a few blocks, for values that all die together.
package slab

// Of hands out zero values of T. Its own zero value is ready for use.
type Of[T any] struct {
	free []T
	size int
}

const largestBlock = 128

// New returns a pointer to a zero T.
func (s *Of[T]) New() *T {
	if len(s.free) == 0 {
		s.size = min(2*s.size+4, largestBlock)
		s.free = make([]T, s.size)
	}
	value := &s.free[0]
	s.free = s.free[1:]
	return value
}
