package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// limits are the numbers of states at one point past which the walk gives up values, so that they cannot multiply.
type limits struct {
	// Past plain it forgets whether plain values are empty, and past assumed the flags that a path has only tested.
	plain, assumed int
	// Past flags it gives up flags, and past errors those and results too.
	flags, errors int
	// Up to singles more are kept whole if only one value in them is off, so that N values cost N states.
	singles int
}

// Detail is how soon a walk gives up values.
type Detail uint8

const (
	Usual Detail = iota
	// Coarse is for a run whose paths do not fit the memory budget otherwise.
	Coarse
	// Fine is for a small run that is crowded. Its walk is exhausted past maxFineNodes.
	Fine
)

var limitsFor = [...]limits{
	Usual:  {plain: 4, assumed: 12, flags: 24, errors: 64, singles: 1024},
	Coarse: {plain: 2, assumed: 2, flags: 4, errors: 8, singles: 16},
	Fine:   {plain: 4, assumed: 12, flags: 384, errors: 1024, singles: 1024},
}

// maxFineNodes keeps a second walk, and the questions put to its paths, to a fraction of a second.
const maxFineNodes = 60_000

// IsWorthRefining reports whether values were given up in a crowd, in a walk so small that a Fine one is likely to fit.
func (g *Graph) IsWorthRefining() bool {
	return g.Detail == Usual && g.madeNodes <= maxFineNodes/2 && slices.ContainsFunc(g.notable, func(event *Event) bool { return event.Crowded })
}

// listedStates is how many states of a crowd are searched one by one.
const listedStates = 12

// crowd counts the states at one point.
type crowd struct {
	states, singles int
	// widest is the latest state that was given up for good.
	widest *state
	// latest is the draft of the last state to arrive.
	latest *draft
	// bySum holds the later arrivals, once there are too many to go through.
	bySum map[stateSum]*draft
}

func (c *crowd) add(sum stateSum, n *draft) {
	if c.states+c.singles <= listedStates {
		n.sum, n.rival, c.latest = sum, c.latest, n
		return
	}
	if c.bySum == nil {
		c.bySum = map[stateSum]*draft{}
	}
	c.bySum[sum] = n
}

func (c *crowd) find(sum stateSum) *draft {
	if n := c.bySum[sum]; n != nil {
		return n
	}
	n := c.latest
	for n != nil && n.sum != sum {
		n = n.rival
	}
	return n
}

// thin gives up values in a new state that comes to a crowd. It returns the count that the state adds to.
func (b *builder) thin(s *state, here *crowd) *int {
	if here.states >= b.limits.assumed && here.singles < b.limits.singles && b.isSingle(s) {
		b.blur(s, b.limits.plain)
		return &here.singles
	}
	if b.blur(s, here.states+1); here.states >= b.limits.errors {
		b.widen(s, here)
	}
	return &here.states
}

// isSingle reports whether at most one value is off: an error or a request that is set, or a flag that differs from the others.
func (b *builder) isSingle(s *state) bool {
	var off, on, unset int
	var count func(value *val, t *ir.Type)
	count = func(value *val, t *ir.Type) {
		switch {
		case value.shape == lostShape:
			off += 2
		case t.Is(ir.Bool) && value == b.zero:
			unset++
		case value == b.yes:
			on++
		case value.shape == recordShape && !t.Is(ir.Result):
			for _, f := range value.fields {
				count(f.value, nil)
			}
		case value.tellsOfFailure() || isTelling(t) && value.isSet() == Yes:
			off++
		}
	}
	for _, r := range s.regs {
		if instr := &b.fn.Instrs[r.reg]; instr.Op != ir.Param {
			count(r.value, instr.Type)
		}
	}
	for _, c := range s.memory {
		count(c.value, c.root.Type)
	}
	return off+min(on, unset) <= 1
}

// blur gives up values so that crowded states merge. A flag or an error that was assigned
// is marked, so that no finding rests on it; the rest is simply forgotten.
func (b *builder) blur(s *state, crowd int) {
	blurred := func(value *val, t *ir.Type, assigned bool) *val {
		isTally := value.shape == positiveShape && value.text == tally
		isFlag := isTally || t.Is(ir.Bool) || t.Is(ir.Enum) || t.Is(ir.Record) && t.Shape != ir.Interface
		isPlain := !isTally && t.Is(ir.Plain) && !value.tellsOfFailure()
		isAssumed := !assigned && value.shape != lostShape && !value.holdsFailure()
		switch {
		case isPlain, isFlag && (b.onlyFillsFields() || isAssumed && crowd > b.limits.assumed):
			return b.unknown
		case isFlag && crowd > b.limits.flags, crowd > b.limits.errors:
			return b.blurred
		}
		return value
	}
	for _, r := range slices.Clone(s.regs) {
		if instr := &b.fn.Instrs[r.reg]; instr.Op != ir.Param && !b.isLatestResult(s, r.reg) {
			s.set(r.reg, blurred(r.value, instr.Type, b.isAssigned(r.reg)))
		}
	}
	s.memory = s.memory.mapped(func(c cell) *val {
		if c.isChannel() && crowd <= b.limits.errors {
			return c.value
		}
		return blurred(c.value, c.root.Type, true)
	})
}

// isAssigned tells a flag that the code sets, here or in a helper that acts or reads an outcome, from one that a path has only assumed by testing it.
func (b *builder) isAssigned(reg ir.Reg) bool {
	instr := &b.fn.Instrs[reg]
	if instr.Op == ir.Extract && instr.Args[0] != ir.NoReg {
		reg = instr.Args[0]
	}
	call := flow.Site{Frame: b.frame, Reg: reg}
	isOutcome := func(arg ir.Reg) bool {
		t := b.fn.Instrs[max(arg, 0)].Type
		return arg != ir.NoReg && (t.Is(ir.Error) || t.Is(ir.Result) || t.Is(ir.Record) && t.Shape != ir.Pointer)
	}
	isLoopExit := instr.Type != nil && instr.Type.Name == ir.LoopExit
	return instr.Op == ir.Phi || isLoopExit || call.Step().Followed && (call.Actions()&flow.Remote != 0 || slices.ContainsFunc(call.Instr().Args, isOutcome))
}

// isLatestResult reports whether reg holds the error that was made last, which is most often tested at once.
func (b *builder) isLatestResult(s *state, reg ir.Reg) bool {
	instr := &b.fn.Instrs[reg]
	return len(s.regs) > 0 && reg == s.regs[len(s.regs)-1].reg && (instr.Op == ir.Invoke && instr.Call.ErrorResult() >= 0 || instr.Op == ir.Extract && instr.Type.Is(ir.Error))
}

// widen also gives up whatever an earlier blurred state held at this point, so that states cannot
// multiply by which values they have lost.
func (b *builder) widen(s *state, here *crowd) {
	if earlier := here.widest; earlier != nil {
		for _, r := range earlier.regs {
			if r.value == b.blurred || s.get(r.reg) != r.value && !b.isLatestResult(earlier, r.reg) {
				s.set(r.reg, b.blurred)
			}
		}
		s.memory = s.memory.overlaid(earlier.memory, func(_, _ *val) *val { return b.blurred })
	}
	here.widest = b.fork(s)
}

// onlyFillsFields reports whether the frame only fills things in, so that its flags cannot decide a retry.
func (b *builder) onlyFillsFields() bool {
	return !b.Update && b.frame.Actions&(flow.Remote|flow.UsesQueue) == 0 && len(b.touches(b.frame)) == 0 &&
		!slices.ContainsFunc(b.fn.Results, func(t *ir.Type) bool { return t.Class != ir.Plain && !t.Is(ir.Bool) })
}

// withoutRecords gives up the structs in memory, for a frame that is left in too many ways.
func (w *walker) withoutRecords(m memory) memory {
	return m.mapped(func(c cell) *val {
		if c.root.Type.Is(ir.Record) {
			return w.blurred
		}
		return c.value
	})
}
