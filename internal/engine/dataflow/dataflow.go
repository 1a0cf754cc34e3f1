// Package dataflow solves forward problems over the blocks of one function.
//
// The solver is staticcheck's, which promises no stable API, so nothing of it shows here.
package dataflow

import (
	"iter"
	"slices"

	"honnef.co/go/tools/analysis/dfa/dense"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// State is what is known at one point. It is never changed once the solver has it.
type State[S any] interface {
	// Meet keeps what two alternatives agree on. Doing so again and again must come to an end.
	Meet(S) S
	Equal(S) bool
}

// Problem says how a state passes through a function.
type Problem[S State[S]] struct {
	Entry S
	// Through returns the state at the end of a block.
	Through func(block int32, start S) S
	// Along returns the state on an edge, given that at the end of its block, and whether the edge can be taken.
	Along func(from, to int32, end S) (S, bool)
}

// Solve returns the state at the start of each block, or nil for a block that cannot be reached.
func Solve[S State[S]](fn *ir.Func, problem Problem[S]) []*S {
	var order reachable[S]
	starts, ends := make([]*S, len(fn.Blocks)), make([]S, len(fn.Blocks))
	edges := map[[2]int32]*S{}
	transfer := func(from, to int32, start *S) *S {
		if start == nil {
			return nil
		}
		// The solver asks once for each edge, and a block may be costly.
		if starts[from] != start {
			starts[from], ends[from] = start, problem.Through(from, *start)
		}
		edge := [2]int32{from, to}
		if state, ok := problem.Along(from, to, ends[from]); ok {
			// Meeting the earlier state ends the search even if the problem is not monotone.
			edges[edge] = order.Merge(edges[edge], &state)
		}
		return edges[edge]
	}
	solution := dense.Forward[reachable[S]](blocks(fn.Blocks), map[int32]*S{0: &problem.Entry}, transfer)
	for block := range starts {
		starts[block] = solution.In(int32(block))
	}
	return starts
}

// reachable is the semilattice of states, with nil for a point that nothing reaches.
type reachable[S State[S]] struct{}

func (reachable[S]) Ident() *S { return nil }

func (reachable[S]) Equals(a, b *S) bool {
	if a == nil || b == nil {
		return a == b
	}
	return (*a).Equal(*b)
}

func (reachable[S]) Merge(a, b *S) *S {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return new((*a).Meet(*b))
}

// blocks is a function's control flow as the solver reads it.
type blocks []ir.Block

func (b blocks) NumNodes() int { return len(b) }

func (b blocks) Out(block int32) iter.Seq[int32] { return slices.Values(b[block].Succs) }

func (b blocks) Nodes() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for block := range int32(len(b)) {
			if !yield(block) {
				return
			}
		}
	}
}
