package tombstones

import (
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/dataflow"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// walk runs code on one deletion, down the branches that it can take.
type walk struct {
	root *flow.Frame
	// argument is a tombstone, or the object that an ordinary deletion brings.
	argument value
	// delivery is set for a worker, which gets the argument from a handler.
	delivery *Handover
	solved   map[*flow.Frame][]*solution
	// entered holds the frames that the deletion runs, as it runs them.
	entered map[*flow.Frame]*solution
	seen    Course
}

// solution is a frame as one set of values passes through it.
type solution struct {
	frame  *flow.Frame
	args   []value
	memory memory
	// starts holds the state at the start of each block that is reached.
	starts []*state
	// results and after hold what all the returns agree on.
	results []value
	after   memory
}

func newWalk(root *flow.Frame, argument class, delivery *Handover) *walk {
	w := &walk{
		root: root, argument: value{class: argument}, delivery: delivery,
		solved: map[*flow.Frame][]*solution{}, entered: map[*flow.Frame]*solution{},
	}
	w.seen.Parameters = map[*flow.Frame]string{}
	args := make([]value, len(root.Func.Params))
	if last := len(args) - 1; delivery == nil && last >= 0 && root.Func.Params[last].Shape == ir.Interface {
		args[last] = w.argument
	} else if w.lacksObject() && last >= 0 && root.Func.Params[last].Kind != "" {
		// A typed filter is given the object of the deletion, be it nil.
		args[last] = value{class: absent}
	}
	w.observe(w.solve(root, args, memory{}))
	return w
}

func (w *walk) solve(frame *flow.Frame, args []value, before memory) *solution {
	for _, s := range w.solved[frame] {
		if slices.Equal(s.args, args) && maps.Equal(s.memory, before) {
			return s
		}
	}
	s := &solution{frame: frame, args: args, memory: maps.Clone(before)}
	w.solved[frame] = append(w.solved[frame], s)
	s.starts = dataflow.Solve(frame.Func, dataflow.Problem[state]{
		Entry:   state{known[slot]{}, s.memory},
		Through: func(block int32, start state) state { return w.through(s, block, start, nil).state },
		Along:   s.along,
	})
	for block, start := range s.starts {
		ending := frame.Func.Blocks[block]
		if start != nil && ending.End > ending.Start && frame.Func.Instrs[ending.End-1].Op == ir.Return {
			end := w.through(s, int32(block), *start, nil)
			s.addReturn(end.operands(&frame.Func.Instrs[ending.End-1]), end.memory)
		}
	}
	return s
}

func (s *solution) addReturn(results []value, after memory) {
	if s.after == nil {
		s.results, s.after = results, after
		return
	}
	s.after = s.after.meet(after)
	for i := range results {
		if s.results[i] != results[i] {
			s.results[i] = value{}
		}
	}
}

// along closes the side of a test that its condition rules out, and sets the phis of the next block.
func (s *solution) along(from, to int32, end state) (state, bool) {
	fn, before := s.frame.Func, &evaluator{solution: s, state: end}
	if block := fn.Blocks[from]; len(block.Succs) == 2 {
		condition := before.value(fn.Instrs[block.End-1].Args[0])
		if condition.isConstant() && fn.Side(block.End-1, !condition.isZero()) != to {
			return end, false
		}
	}
	next, edge := end.clone(), slices.Index(fn.Blocks[to].Preds, from)
	for reg := fn.Blocks[to].Start; reg < fn.Blocks[to].End; reg++ {
		if phi := &fn.Instrs[reg]; phi.Op == ir.Phi {
			next.registers.set(slot{reg: reg}, before.value(phi.Args[edge]))
		}
	}
	return next, true
}

// through runs one block. What happens there is noted in seen, unless that is nil.
func (w *walk) through(s *solution, block int32, start state, seen *Course) *evaluator {
	e := &evaluator{walk: w, solution: s, state: start.clone(), seen: seen}
	for reg := s.frame.Func.Blocks[block].Start; reg < s.frame.Func.Blocks[block].End; reg++ {
		e.execute(flow.Site{Frame: s.frame, Reg: reg})
	}
	return e
}

// observe goes once more over a frame, now that its states are final.
func (w *walk) observe(s *solution) {
	w.entered[s.frame] = s
	for block, start := range s.starts {
		if start != nil {
			w.through(s, int32(block), *start, &w.seen)
		}
	}
}

// reaches reports whether the deletion can run an instruction. All of a callee that was not entered can run.
func (w *walk) reaches(site flow.Site) bool {
	for at := range site.Stack() {
		if s := w.entered[at.Frame]; s != nil {
			return s.starts[at.Frame.Func.BlockOf(at.Reg)] != nil
		}
	}
	return false
}
