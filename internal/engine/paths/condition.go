package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// IsBranch reports whether e is a Branched or a Checked event.
func (e *Event) IsBranch() bool { return e.Kind == Branched || e.Kind == Checked }

// OtherSide returns the branch as it would be had it gone the other way, which no path need do.
func (e *Event) OtherSide() *Event {
	other := *e
	other.Taken = !e.Taken
	return &other
}

// Encloses reports whether site runs only inside the side of the branch that e took.
func (e *Event) Encloses(site flow.Site) bool {
	inner, ok := site.In(e.Frame)
	return ok && e.Frame.Func.OnlyOn(e.Reg, e.Taken, inner.Reg)
}

// LeadsStraightTo reports whether site, or the call that leads to it, lies in the first block of the side that e took.
func (e *Event) LeadsStraightTo(site flow.Site) bool {
	inner, ok := site.In(e.Frame)
	return ok && e.Frame.Func.BlockOf(inner.Reg) == e.Frame.Func.Side(e.Reg, e.Taken)
}

// Guards reports whether site can follow the side of the branch that e took, and not the other.
func (e *Event) Guards(site flow.Site) bool {
	inner, ok := site.In(e.Frame)
	return ok && e.Frame.Func.Guarded(e.Reg, e.Taken, e.Frame.Func.BlockOf(inner.Reg))
}

// Rejoins reports whether the side that e took goes on to where the other side starts, as
// code does that logs an error and carries on.
func (e *Event) Rejoins() bool {
	fn := e.Frame.Func
	here := fn.BlockOf(e.Reg)
	taken, other := fn.Reach(fn.Side(e.Reg, e.Taken), -1), fn.Reach(fn.Side(e.Reg, !e.Taken), -1)
	for block := range taken {
		if taken[block] && other[block] && int32(block) != here {
			return true
		}
	}
	return false
}

// Comparison returns the comparison that a branch tests, or nil.
func (e *Event) Comparison() *ir.Instr {
	reg, _ := e.tested()
	if reg == ir.NoReg || e.Frame.Func.Instrs[reg].Op != ir.Binary {
		return nil
	}
	return &e.Frame.Func.Instrs[reg]
}

// TestBehind returns the one comparison, or other answer, that can lead to e's side, however many helpers and flags hand
// it on, and whether it holds there. The site is not valid if there is none.
func (e *Event) TestBehind() (test flow.Site, holds bool) {
	at, holds := e.Input(0), e.Taken
	for at.Reg != ir.NoReg {
		if instr := at.Instr(); instr.Op == ir.Not {
			at.Reg, holds = instr.Args[0], !holds
			continue
		}
		possible := at.Alternatives()
		if len(possible) == 0 {
			return at, holds
		}
		if possible = slices.DeleteFunc(possible, func(value flow.Site) bool { return isConstantly(value, !holds) }); len(possible) != 1 {
			break
		}
		at = possible[0]
	}
	return flow.Site{}, false
}

// ComparisonBehind is TestBehind for a comparison.
func (e *Event) ComparisonBehind() (comparison flow.Site, holds bool) {
	if test, holds := e.TestBehind(); test.IsValid() && test.Instr().Op == ir.Binary {
		return test, holds
	}
	return flow.Site{}, false
}

// Relation returns the operator that the side of e has found to hold between the operands of the comparison behind it.
// The operator is empty if there is none.
func (e *Event) Relation() (x flow.Site, operator string, y flow.Site) {
	comparison, holds := e.ComparisonBehind()
	if !comparison.IsValid() || negated[comparison.Instr().Name] == "" || slices.Contains(comparison.Instr().Args, ir.NoReg) {
		return x, "", y
	}
	if operator = comparison.Instr().Name; !holds {
		operator = negated[operator]
	}
	x, y = comparison.Input(0), comparison.Input(1)
	// A constant stands second.
	if _, isConst := x.Value().Const(); isConst {
		return y, mirrored[operator], x
	}
	return x, operator, y
}

func isConstantly(flag flow.Site, truth bool) bool {
	if flag.Reg == ir.NoReg {
		return false
	}
	if values := flag.Alternatives(); len(values) > 0 {
		return !slices.ContainsFunc(values, func(value flow.Site) bool { return !isConstantly(value, truth) })
	}
	return truth && flag.Instr().Op == ir.Const || !truth && flag.Instr().Op == ir.Zero
}

// tested returns a branch's condition without its negations, and whether that holds on e's side.
func (e *Event) tested() (reg ir.Reg, holds bool) {
	reg, holds = e.Instr().Args[0], e.Taken
	for reg != ir.NoReg && e.Frame.Func.Instrs[reg].Op == ir.Not {
		reg, holds = e.Frame.Func.Instrs[reg].Args[0], !holds
	}
	return reg, holds
}

// FindsDifference reports whether e is the side on which a library's deep comparison has failed.
func (e *Event) FindsDifference() bool {
	reg, holds := e.tested()
	if holds || reg == ir.NoReg {
		return false
	}
	effect := e.Frame.Step(reg).Effect
	return effect != nil && effect.Op == framework.Equal
}

// TestsError reports whether a branch only asks whether an error is nil.
func (e *Event) TestsError() bool {
	comparison := e.Comparison()
	return comparison != nil && slices.ContainsFunc(comparison.Args, func(arg ir.Reg) bool {
		return arg != ir.NoReg && e.Frame.Func.Instrs[arg].Op == ir.Zero && e.Frame.Func.Instrs[arg].Type.Is(ir.Error)
	})
}

// Equates returns the constant that a branch compares with, and whether its side is the equal one.
func (e *Event) Equates() (constant string, equal, ok bool) {
	at, holds := e.ComparisonBehind()
	if !at.IsValid() || at.Instr().Name != "==" && at.Instr().Name != "!=" {
		return "", false, false
	}
	for i := range at.Instr().Args {
		if constant, ok := at.Operand(i).Const(); ok {
			return constant, holds == (at.Instr().Name == "=="), true
		}
	}
	return "", false, false
}

// OwnFields lists the fields of the reconciled object that a branch depends on.
func (e *Event) OwnFields() []string {
	if e.ownFields == nil {
		e.ownFields = new([]string)
		for _, origin := range e.Condition().Origins() {
			if holder := origin.Holder(); holder != nil && holder.API.Own {
				*e.ownFields = append(*e.ownFields, origin.Path())
			}
		}
	}
	return *e.ownFields
}

// TestsOwn reports whether a branch depends on that very field of the reconciled object.
func (e *Event) TestsOwn(path string) bool {
	return e.Kind == Branched && path != "" &&
		slices.ContainsFunc(e.OwnFields(), func(field string) bool { return field != "" && flow.Overlap(field, path) })
}

// TestsTries reports whether e is a branch on a queue's count of failures.
func (e *Event) TestsTries() bool {
	return e.Kind == Branched && slices.ContainsFunc(e.Condition().Origins(), func(origin *flow.Object) bool { return origin.Source == flow.Tries })
}

// Matches reports whether e is the positive side of a test on what a call's error says.
func (e *Event) Matches(call *flow.Effect) bool {
	if e.Kind != Branched || !slices.ContainsFunc(e.Condition().Origins(), func(origin *flow.Object) bool {
		return origin.Made == call && origin.Source == flow.Failure || origin.IsOverflow()
	}) || e.TestsError() {
		return false
	}
	if comparison := e.Comparison(); comparison != nil {
		if slices.ContainsFunc(comparison.Args, func(arg ir.Reg) bool { return e.Frame.Value(arg).IsZero() }) {
			return false
		}
		return comparison.Name != "==" && comparison.Name != "!=" || e.Taken == (comparison.Name == "==")
	}
	return e.Taken
}
