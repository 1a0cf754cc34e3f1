package dataflow_test

import (
	"slices"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/engine/dataflow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// passed has a bit for each block that every path has gone through.
type passed int

func (p passed) Meet(other passed) passed { return p & other }
func (p passed) Equal(other passed) bool  { return p == other }

const unreached passed = -1

func TestSolve(t *testing.T) {
	diamond := [][]int32{{1, 2}, {3}, {3}, nil}
	for name, test := range map[string]struct {
		successors [][]int32
		closed     [2]int32
		want       []passed
	}{
		"branches meet":               {successors: diamond, want: []passed{0, 0b1, 0b1, 0b1}},
		"a closed edge adds nothing":  {successors: diamond, closed: [2]int32{0, 2}, want: []passed{0, 0b1, unreached, 0b11}},
		"a loop may not run":          {successors: [][]int32{{1}, {2, 3}, {1}, nil}, want: []passed{0, 0b1, 0b11, 0b11}},
		"a block with no predecessor": {successors: [][]int32{{2}, {2}, nil}, want: []passed{0, unreached, 0b1}},
	} {
		fn := new(ir.Func)
		for _, successors := range test.successors {
			fn.Blocks = append(fn.Blocks, ir.Block{Succs: successors})
		}
		var got []passed
		for _, start := range dataflow.Solve(fn, dataflow.Problem[passed]{
			Through: func(block int32, start passed) passed { return start | 1<<block },
			Along:   func(from, to int32, end passed) (passed, bool) { return end, [2]int32{from, to} != test.closed },
		}) {
			if start == nil {
				start = new(unreached)
			}
			got = append(got, *start)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %b, want %b", name, got, test.want)
		}
	}
}
