package paths

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func (b *builder) branch(c *cursor, instr *ir.Instr) {
	reg := instr.Args[0]
	condition := b.value(c, reg)
	site := flow.Site{Frame: b.frame, Reg: c.reg}
	hasOrigins, checksFailure := len(b.frame.Value(reg).Origins()) > 0, b.checksFailure(c, reg)
	for i, taken := range []bool{true, false} {
		if condition.isSet() == Certain(!taken) {
			continue
		}
		side := &b.side
		*side, b.sideNode.events = cursor{b.forkUnless(c.state, !taken || condition.isSet() == Yes), &b.sideNode, c.block, c.reg}, b.sideNode.fewEvents[:0]
		switch {
		case condition.shape == lostShape:
			b.emitUnfollowed(side, condition)
		case condition.about && condition.isSet() == Maybe && (condition.polarity == matchesOnBoth || taken == (condition.polarity == matchesOnTrue)):
			b.emit(side, Classified)
		case condition.isSet() == Maybe && b.isGuess(reg, taken) && b.retries.skipsRetry(branchSide{site, taken}):
			b.emit(side, Guessed)
		}
		if checksFailure {
			side.node.events = append(side.node.events, b.event(Event{Kind: Checked, Site: site, Taken: taken}))
		} else if hasOrigins {
			side.node.events = append(side.node.events, b.event(Event{Kind: Branched, Site: site, Taken: taken}))
		}
		if condition.confirms && taken == (condition.polarity == matchesOnFalse) {
			b.emit(side, Confirmed)
		}
		if condition.isSet() == Maybe {
			b.assume(side, reg, b.truth(Certain(taken)))
		}
		b.link(c.node, side.node.events, b.enter(side, b.fn.Blocks[c.block].Succs[i]))
	}
}

// checksFailure reports whether the condition in reg compares a remote call's error with nil.
func (b *builder) checksFailure(c *cursor, reg ir.Reg) bool {
	if reg == ir.NoReg || b.fn.Instrs[reg].Op != ir.Binary {
		return false
	}
	operands := b.fn.Instrs[reg].Args
	return b.value(c, operands[0]).err.remote && b.value(c, operands[1]) == b.zero
}

// assume records that reg has a value, and what follows for the values that it was computed from.
func (b *builder) assume(c *cursor, reg ir.Reg, value *val) {
	if reg == ir.NoReg {
		return
	}
	instr := &b.fn.Instrs[reg]
	if value == b.nonzero && instr.Type.Is(ir.Error) {
		value = b.failure(errorInfo{opaque: true})
	}
	c.set(reg, value)
	switch instr.Op {
	case ir.Not:
		b.assume(c, instr.Args[0], b.not(value))
	case ir.Convert:
		b.assume(c, instr.Args[0], value)
	case ir.Binary:
		if instr.Type.Is(ir.Bool) {
			b.assumeComparison(c, instr, value == b.yes)
		}
	case ir.Len:
		if value.isPositive() == Yes {
			b.assume(c, instr.Args[0], b.of(traits{shape: nonzeroShape, text: filled}))
		} else if value.isPositive() == No && instr.Args[0] != ir.NoReg && b.fn.Instrs[instr.Args[0]].Type.Is(ir.Errors) {
			b.assume(c, instr.Args[0], b.zero)
		}
	case ir.Load:
		if b.isFresh(reg, c.reg) && len(b.frame.Value(instr.Args[0]).Objects()) == 1 && b.isWorthNoting(c, instr.Args[0]) {
			b.assign(c, instr.Args[0], value)
		}
	case ir.Invoke:
		if effect := b.frame.Step(reg).Effect; effect != nil && effect.Op == framework.IsZero && value == b.yes {
			b.assign(c, instr.Args[0], b.zero)
		}
	}
}

// isWorthNoting keeps the test of a field from bringing into memory a struct of which the path knows nothing else.
// A loop over many such structs would have a state for each subset of them.
func (b *builder) isWorthNoting(c *cursor, address ir.Reg) bool {
	return b.fn.Instrs[address].Op != ir.Field || b.pointee(c, address) != nil || b.boxedBase(c, address) != b.unknown
}

// isFresh reports whether nothing between a load and a branch can have changed memory.
func (b *builder) isFresh(load, branch ir.Reg) bool {
	return load < branch && b.fn.BlockOf(load) == b.fn.BlockOf(branch) &&
		!slices.ContainsFunc(b.fn.Instrs[load:branch], func(instr ir.Instr) bool { return instr.Op == ir.Store })
}

var (
	negated  = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
	mirrored = map[string]string{"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
)

func (b *builder) assumeComparison(c *cursor, instr *ir.Instr, holds bool) {
	operator, subject, other := instr.Name, instr.Args[0], b.value(c, instr.Args[1])
	if other.isSet() == Maybe {
		operator, subject, other = mirrored[operator], instr.Args[1], b.value(c, instr.Args[0])
	}
	if !holds {
		operator = negated[operator]
	}
	if subject == ir.NoReg || b.value(c, subject).shape != unknownShape {
		return
	}
	switch isZero := other == b.zero; {
	case operator == "==" && (isZero || other.shape == constShape || other.err.sentinel != ""):
		b.assume(c, subject, other)
	case operator == "!=" && isZero && b.fn.Instrs[subject].Op != ir.Len && !b.fn.Instrs[subject].Type.Is(ir.Duration):
		b.assume(c, subject, b.nonzero)
	case (operator == ">" || operator == "!=") && isZero, (operator == ">" || operator == ">=") && other.isPositive() == Yes:
		b.assume(c, subject, b.of(traits{shape: positiveShape}))
	case (operator == "<=" || operator == "<") && isZero:
		// Only a time left, fresh from the clock, and a plain number are worth telling from one that is unset.
		if op := b.fn.Instrs[subject].Op; op != ir.Load && b.frame.Value(subject).ReadsClock() || b.isPlainNumber(subject) {
			b.assume(c, subject, b.of(traits{shape: nonpositiveShape}))
		} else if operator == "<=" {
			b.assume(c, subject, b.zero)
		}
	}
}

// isPlainNumber reports whether a value is neither a length, which is never below zero, nor a delay, which then counts as unset.
func (b *builder) isPlainNumber(reg ir.Reg) bool {
	number := &b.fn.Instrs[reg]
	return number.Op != ir.Len && !number.Type.Is(ir.Duration)
}

func (b *builder) binary(c *cursor, instr *ir.Instr) *val {
	x, y := b.value(c, instr.Args[0]), b.value(c, instr.Args[1])
	if mirrored[instr.Name] == "" {
		return b.arithmetic(c, instr, x, y)
	}
	equal := b.compareVersions(b.frame.Value(instr.Args[0]), b.frame.Value(instr.Args[1]), 0)
	if equal == Yes || equal == No && (instr.Name == "==" || instr.Name == "!=") {
		return b.truth(Certain((equal == Yes) == (instr.Name == "==" || instr.Name == "<=" || instr.Name == ">=")))
	}
	if answer := compare(instr.Name, x, y); answer != Maybe {
		if answer == Yes && instr.Name == "==" && x.err.transient {
			b.emit(c, Classified)
		}
		return b.truth(answer)
	}
	if sorted := b.statusTest(instr.Name, x, y); sorted != nil {
		return sorted
	}
	test := b.derive(x, y).traits
	if test.about && instr.Name != "==" {
		test.polarity = matchesOnBoth
		if instr.Name == "!=" {
			test.polarity = matchesOnFalse
		}
	}
	return b.of(test)
}

func (b *builder) arithmetic(c *cursor, instr *ir.Instr, x, y *val) *val {
	if text, ok := b.frame.Value(c.reg).Const(); ok && x.shape == constShape && y.shape == constShape {
		return b.literal(text)
	}
	switch result := b.derive(x, y); {
	case instr.Name == "+" && result.about:
		return b.of(traits{shape: nonzeroShape, about: true})
	case instr.JoinsText() && (x.shape == constShape || y.shape == constShape):
		return b.nonzero
	case instr.Name == "+" && y.text == "1" && x.shape != constShape && (x.text == tally || b.followsFailure(c.reg)):
		return b.of(traits{shape: positiveShape, text: tally})
	case instr.Name == "+" && y.isPositive() == Yes && (x == b.zero || x.shape == positiveShape):
		return b.of(traits{shape: positiveShape})
	case instr.Name == "+" && b.lengthensDelay(c.reg, x, y), instr.Name == "-" && b.isTimeLeft(c.reg):
		return b.of(traits{shape: positiveShape})
	default:
		return result
	}
}

// tally marks a count of failures, which is kept as long as a flag is.
const tally = "tally"

// followsFailure reports whether reg, or the call of its frame, lies in the branch of a failure.
func (b *builder) followsFailure(reg ir.Reg) bool {
	return b.fn.InFailureBranch(reg) || b.frame.Caller.IsValid() && b.frame.Caller.InFailureBranch()
}

// compare decides a comparison if it can.
func compare(operator string, x, y *val) Certainty {
	switch operator {
	case "!=", ">=", "<=":
		return compare(negated[operator], x, y).Not()
	case "<":
		return compare(">", y, x)
	case ">":
		return greater(x, y)
	}
	switch {
	case y.shape == zeroShape:
		return x.isSet().Not()
	case x.shape == zeroShape:
		return y.isSet().Not()
	case x.shape == constShape && y.shape == constShape:
		return Certain(x == y)
	case x.err.is && y.err.sentinel != "" && !x.err.opaque:
		return Certain(x.err.sentinel == y.err.sentinel)
	case x.isPositive() != Maybe && y.isPositive() == x.isPositive().Not():
		return No
	}
	return Maybe
}

func greater(x, y *val) Certainty {
	m, mErr := strconv.ParseInt(cmp.Or(x.text, "0"), 10, 64)
	n, nErr := strconv.ParseInt(cmp.Or(y.text, "0"), 10, 64)
	isExact := func(v *val) bool { return v.shape == constShape || v.shape == zeroShape }
	switch {
	case isExact(x) && isExact(y) && mErr == nil && nErr == nil:
		return Certain(m > n)
	case y.shape == zeroShape:
		return x.isPositive()
	case x.isPositive() == No && y.isPositive() == Yes:
		return No
	case x.isPositive() == Yes && y.isPositive() == No:
		return Yes
	}
	return Maybe
}

// compareVersions says whether two values, computed alike from the objects of an update,
// are equal in the scenario, given the parts that were made alike in both.
func (w *walker) compareVersions(x, y *flow.Value, levelled flow.Part) Certainty {
	if !w.Update {
		return Maybe
	}
	xAge, xPaths := x.EventFields()
	yAge, yPaths := y.EventFields()
	if xAge == flow.NoEvent || yAge == flow.NoEvent || !slices.Equal(xPaths, yPaths) {
		return Maybe
	}
	var parts flow.Part
	for _, path := range xPaths {
		if isBeside := w.Field != "" && flow.PartOf(path) == flow.PartOf(w.Field) && !flow.Overlap(path, w.Field); !isBeside {
			parts |= flow.PartOf(path)
		}
	}
	switch {
	case xAge == yAge || parts&w.Changed&^levelled == 0:
		return Yes
	case len(xPaths) == 1 && (flow.IsWholePart(xPaths[0]) || xPaths[0] == w.Field):
		return No
	}
	return Maybe
}
