package query

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// SelfComparison is an update predicate or handler that compares one object of the event with itself.
type SelfComparison struct {
	// At is in the predicate, and Comparison the test itself, which may lie in a helper.
	At, Comparison Position
	// UsesNew says which of the two objects both sides come from.
	UsesNew bool
}

// SelfComparisons lists the first of each predicate and handler.
func (p *Package) SelfComparisons() (found []SelfComparison) {
	for _, reaction := range p.model.UpdateReactions {
		for _, run := range reaction.Runs {
			p.guard(run.Root.Func, func() {
				if comparison, ok := p.selfComparison(run); ok {
					found = append(found, comparison)
				}
			})
		}
	}
	return found
}

func (p *Package) selfComparison(run *flow.Run) (SelfComparison, bool) {
	for _, site := range slices.Concat(slices.Collect(run.Root.Sites(ir.Binary)), slices.Collect(run.Root.Sites(ir.Invoke))) {
		x, y := compared(site)
		age, fields := x.EventFields()
		otherAge, otherFields := y.EventFields()
		isSameField := age != flow.NoEvent && age == otherAge && slices.Equal(fields, otherFields)
		if !isSameField || slices.ContainsFunc(fields, isElement) || isCallback(site.Frame) || readsOther(run, age) {
			continue
		}
		// A filter on the new object alone may compare its parts in the helpers that it calls.
		if age == flow.New && site.Frame.Depth > 1 {
			continue
		}
		// A helper that compares its two arguments is not at fault.
		call, _ := site.In(run.Root)
		if call.Frame.Func.Synthetic {
			call, _ = site.In(run.Root.Step(call.Reg).Callees[0])
		}
		if at, isPlaced := p.place(call); isPlaced {
			return SelfComparison{At: at, Comparison: site.Position(), UsesNew: age == flow.New}, true
		}
	}
	return SelfComparison{}, false
}

// isElement reports whether a field lies in a list, two members of which may well be compared.
func isElement(field string) bool { return strings.Contains(field, "[]") }

// isCallback reports whether a library runs a frame, as a search does for each member of a list.
func isCallback(frame *flow.Frame) bool {
	return frame.Caller.IsValid() && frame.Caller.Step().Effect != nil
}

// compared returns the operands of a test for equality, or nils.
func compared(site flow.Site) (x, y *flow.Value) {
	if instr := site.Instr(); instr.Op == ir.Binary && (instr.Name == "==" || instr.Name == "!=") {
		return site.Operand(0), site.Operand(1)
	}
	if effect := site.Step().Effect; effect != nil && effect.Op == framework.Equal {
		return effect.Argument(effect.Arg), effect.Argument(effect.Arg + 1)
	}
	return nil, nil
}

// readsOther reports whether the event's other object is read at all, a test for nil aside.
// If it is, then a comparison within one object may well be meant.
func readsOther(run *flow.Run, age flow.Age) bool {
	for _, op := range []ir.Op{ir.Field, ir.Invoke} {
		for site := range run.Root.Sites(op) {
			if step := site.Step(); step.Followed || step.Effect != nil && step.Effect.Op == framework.Log {
				continue
			}
			for i := range site.Instr().Args {
				if other, _ := site.Operand(i).EventFields(); other != flow.NoEvent && other != age {
					return true
				}
			}
		}
	}
	return false
}
