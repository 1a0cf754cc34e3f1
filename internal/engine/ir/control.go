package ir

import (
	"math"
	"slices"
)

// Fork describes a block that ends in an If.
type Fork struct {
	// Join is the first block that both sides are sure to come to, or -1 if one may leave the function first.
	Join int32
	// Edges holds the indexes, among the predecessors of Join, by which the sides arrive.
	Edges []int
	// First is the lowest block on the way there. One that is not past the fork's own lies in a loop.
	First int32
}

// Control says which branches decide whether a block runs.
type Control struct {
	// Forks is indexed by block, and set for those that have two successors.
	Forks []Fork
	// Deciders lists, for each block, the forks on which it directly depends. Joining lists those whose Join it is.
	Deciders, Joining [][]int32
}

// Control computes the function's control dependence once.
func (f *Func) Control() *Control {
	f.controlOnce.Do(func() { f.control = newControl(f) })
	return f.control
}

func newControl(f *Func) *Control {
	count := len(f.Blocks)
	c := &Control{Forks: make([]Fork, count), Deciders: make([][]int32, count), Joining: make([][]int32, count)}
	after, exit := postDominators(f), int32(count)
	visitedFor := slices.Repeat([]int32{-1}, count)
	for i, block := range f.Blocks {
		fork := int32(i)
		if len(block.Succs) != 2 {
			continue
		}
		for _, dependent := range block.Succs {
			for ; dependent != after[fork] && dependent != exit; dependent = after[dependent] {
				c.Deciders[dependent] = append(c.Deciders[dependent], fork)
			}
		}
		if c.Forks[fork].Join = -1; after[fork] != exit {
			c.Forks[fork] = f.forkAt(fork, after[fork], visitedFor)
			c.Joining[after[fork]] = append(c.Joining[after[fork]], fork)
		}
	}
	return c
}

func (f *Func) forkAt(block, join int32, visitedFor []int32) Fork {
	fork := Fork{Join: join, First: math.MaxInt32}
	visitedFor[block] = block
	for stack := []int32{block}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, succ := range f.Blocks[at].Succs {
			if succ == join {
				fork.Edges = append(fork.Edges, slices.Index(f.Blocks[join].Preds, at))
			} else if fork.First = min(fork.First, succ); visitedFor[succ] != block {
				visitedFor[succ], stack = block, append(stack, succ)
			}
		}
	}
	return fork
}

// postDominators returns the immediate one of each block, by the algorithm of Cooper, Harvey and
// Kennedy. The exit is the block after the last, and an endless loop is taken to lead there.
func postDominators(f *Func) []int32 {
	exit := int32(len(f.Blocks))
	rank, leaves := make([]int, exit+1), make([]bool, exit)
	var order []int32
	var visit func(block int32)
	visit = func(block int32) {
		rank[block] = -1
		for _, pred := range f.Blocks[block].Preds {
			if rank[pred] == 0 {
				visit(pred)
			}
		}
		order = append(order, block)
		rank[block] = len(order)
	}
	for _, isEndless := range []bool{false, true} {
		for block := exit - 1; block >= 0; block-- {
			if rank[block] == 0 && (isEndless || len(f.Blocks[block].Succs) == 0) {
				leaves[block] = true
				visit(block)
			}
		}
	}
	after := slices.Repeat([]int32{-1}, int(exit)+1)
	after[exit], rank[exit] = exit, len(order)+1
	common := func(a, b int32) int32 {
		for a >= 0 && a != b {
			if rank[a] < rank[b] {
				a = after[a]
			} else {
				b = after[b]
			}
		}
		return b
	}
	for changed := true; changed; {
		changed = false
		for _, block := range slices.Backward(order) {
			nearest := int32(-1)
			if leaves[block] {
				nearest = exit
			}
			for _, succ := range f.Blocks[block].Succs {
				if after[succ] >= 0 {
					nearest = common(nearest, succ)
				}
			}
			changed, after[block] = changed || after[block] != nearest, nearest
		}
	}
	return after
}
