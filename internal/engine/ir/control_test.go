package ir

import (
	"slices"
	"testing"
)

// graphOf makes a function of empty blocks with the given successors.
func graphOf(succs ...[]int32) *Func {
	f := &Func{Blocks: make([]Block, len(succs))}
	for from, to := range succs {
		f.Blocks[from].Succs = to
		for _, succ := range to {
			f.Blocks[succ].Preds = append(f.Blocks[succ].Preds, int32(from))
		}
	}
	return f
}

func TestControl(t *testing.T) {
	for name, row := range map[string]struct {
		fn *Func
		// joins has the Join of each fork, and deciders those of each block.
		joins    map[int32]int32
		deciders [][]int32
	}{
		"if and else":    {graphOf([]int32{1, 2}, []int32{3}, []int32{3}, nil), map[int32]int32{0: 3}, [][]int32{nil, {0}, {0}, nil}},
		"early return":   {graphOf([]int32{1, 2}, nil, nil), map[int32]int32{0: -1}, [][]int32{nil, {0}, {0}}},
		"nested if":      {graphOf([]int32{1, 3}, []int32{2, 3}, []int32{3}, nil), map[int32]int32{0: 3, 1: 3}, [][]int32{nil, {0}, {1}, nil}},
		"loop":           {graphOf([]int32{1}, []int32{2, 3}, []int32{1}, nil), map[int32]int32{1: 3}, [][]int32{nil, {1}, {1}, nil}},
		"endless loop":   {graphOf([]int32{1}, []int32{2, 3}, []int32{3}, []int32{1}), map[int32]int32{1: 3}, [][]int32{nil, nil, {1}, nil}},
		"return in loop": {graphOf([]int32{1, 4}, []int32{2, 3}, nil, []int32{0}, nil), map[int32]int32{0: -1, 1: -1}, [][]int32{{1}, {0}, {1}, {1}, {0}}},
	} {
		t.Run(name, func(t *testing.T) {
			control := row.fn.Control()
			for fork, want := range row.joins {
				if got := control.Forks[fork].Join; got != want {
					t.Errorf("the sides of block %d join at %d, want %d", fork, got, want)
				}
			}
			if !slices.EqualFunc(control.Deciders, row.deciders, slices.Equal) {
				t.Errorf("got the deciders %v, want %v", control.Deciders, row.deciders)
			}
		})
	}
}
