package slab

import (
	"slices"
	"testing"
)

func TestReleaseKeepsWhatCameBeforeTheMark(t *testing.T) {
	var s Of[int]
	before := s.List(1, 2, 3)
	mark := s.Mark()
	first := s.New()
	for size := range 200 {
		s.List(slices.Repeat([]int{9}, size)...)
	}
	*first = 9
	s.Release(mark)
	if again := s.New(); again != first || *again != 0 {
		t.Errorf("after a release got %p with %d, want %p with 0", again, *again, first)
	}
	for size := range 300 {
		if made := s.Make(size); len(made) != size || cap(made) != size || slices.Contains(made, 9) {
			t.Fatalf("Make(%d) = %v with room for %d", size, made, cap(made))
		}
	}
	if !slices.Equal(before, []int{1, 2, 3}) {
		t.Errorf("the values before the mark became %v", before)
	}
}
