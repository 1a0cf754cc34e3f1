package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// blur gives up values so that crowded states merge. A flag or an error that was assigned
// becomes lost, so that no finding rests on it; the rest is simply forgotten.
func (b *builder) blur(s *state, crowd int) {
	blurred := func(value *val, t *ir.Type, assigned bool) *val {
		isTally := value.shape == positiveShape && value.text == tally
		isFlag := isTally || t.Is(ir.Bool) || t.Is(ir.Enum) || t.Is(ir.Record) && t.Shape != ir.Interface
		isPlain := !isTally && t.Is(ir.Plain) && !value.isAbout() && value.held() == nil
		switch {
		case isPlain, isFlag && (b.onlyFillsFields() || !assigned && crowd > flagStates/2):
			return b.unknown
		case isFlag && crowd > flagStates, crowd > loseStates:
			return b.lost
		}
		return value
	}
	for _, r := range slices.Clone(s.regs) {
		if instr := &b.fn.Instrs[r.reg]; instr.Op != ir.Param {
			s.set(r.reg, blurred(r.value, instr.Type, instr.Op == ir.Phi))
		}
	}
	for _, c := range s.memory {
		s.memory = s.memory.set(c.root, blurred(c.value, c.root.Type, true))
	}
}

// widen also gives up whatever an earlier blurred state held at this point, so that states cannot
// multiply by which values they have lost.
func (b *builder) widen(s *state, reg ir.Reg) {
	if earlier := b.widest[reg]; earlier != nil {
		for _, r := range earlier.regs {
			if s.get(r.reg) != r.value {
				s.set(r.reg, b.lost)
			}
		}
		for _, c := range earlier.memory {
			s.memory = s.memory.set(c.root, b.lost)
		}
	}
	b.widest[reg] = s.fork()
}

// onlyFillsFields reports whether the frame only fills things in, so that its flags cannot decide a retry.
func (b *builder) onlyFillsFields() bool {
	return !b.Update && b.frame.Actions&(flow.Remote|flow.UsesQueue) == 0 && len(b.touches(b.frame)) == 0 &&
		!slices.ContainsFunc(b.fn.Results, func(t *ir.Type) bool { return t.Class != ir.Plain && !t.Is(ir.Bool) })
}

// withoutRecords gives up the structs in memory, for a frame that is left in too many ways.
func (w *walker) withoutRecords(m memory) memory {
	for _, c := range m {
		if c.root.Type.Is(ir.Record) {
			m = m.set(c.root, w.lost)
		}
	}
	return m
}
