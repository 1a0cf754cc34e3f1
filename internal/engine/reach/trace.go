package reach

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Limits on one trace. Past them it is open.
const (
	maxSteps  = 20_000
	maxCalls  = 24
	maxAccess = 5
)

// Value is what an instruction yields within some calls. Beyond the outermost of them, any caller counts.
type Value struct {
	Site
	Calls *Stack
}

// Arg returns operand i of the instruction.
func (v Value) Arg(i int) Value {
	if args := v.Instr().Args; i >= 0 && i < len(args) {
		return v.at(args[i])
	}
	return v.at(ir.NoReg)
}

func (v Value) at(reg ir.Reg) Value { return Value{Site{v.Func, reg}, v.Calls} }

// Origin is an instruction that makes a value: a literal, a constant, a library's call or variable.
type Origin struct {
	Value
	// Callers lists, innermost first, the calls that hand it down to where the trace began.
	Callers []Site
	// IsMerged says that it came through a place which several objects or callees share, so it may never get there.
	IsMerged bool
}

// Origins is all that a value may be.
type Origins struct {
	Origins []Origin
	// IsOpen says that it may also be something unknown.
	IsOpen bool
}

// Until picks instructions at which a trace ends early. It may be nil.
type Until func(*ir.Instr) bool

// Trace follows a value back. It does not tell a pointer from what that points to.
func (b *Binary) Trace(v Value, until Until) Origins { return b.trace(state{Value: v}, until) }

// TraceField follows a field of a struct. One that nothing sets has no origins.
func (b *Binary) TraceField(v Value, owner, field string, until Until) Origins {
	t := b.newTracer(until)
	t.field(state{Value: v}, slot{owner, field})
	return t.run()
}

// TraceElements follows the members of a slice.
func (b *Binary) TraceElements(v Value, until Until) Origins {
	return b.trace(state{Value: v, wanted: b.within(element, nil)}, until)
}

// Within returns a value as it is within some calls, which are listed innermost first.
func (b *Binary) Within(callers []Site, site Site) Value {
	var calls *Stack
	for _, call := range slices.Backward(callers) {
		calls = b.Push(Value{call, calls})
	}
	return Value{site, calls}
}

// state is a value that is still to be followed.
type state struct {
	Value
	// wanted is the part of it that the trace is about, or nil for all of it.
	wanted *access
	// member is the result that is meant, if it is a tuple.
	member int32
	course
}

// course is how a trace came to a state.
type course struct {
	callers  []Site
	isMerged bool
	// hasJumped says that it has left the chain of callers, through memory.
	hasJumped bool
}

type stateKey struct {
	Value
	wanted   *access
	member   int32
	isMerged bool
}

type tracer struct {
	*Binary
	Origins
	until   Until
	seen    map[stateKey]bool
	pending []state
}

func (b *Binary) newTracer(until Until) *tracer {
	return &tracer{Binary: b, until: until, seen: map[stateKey]bool{}}
}

func (b *Binary) trace(start state, until Until) Origins {
	t := b.newTracer(until)
	t.visit(start)
	return t.run()
}

func (t *tracer) run() Origins {
	for i := 0; i < len(t.pending); i++ {
		if i == maxSteps {
			t.IsOpen = true
			break
		}
		t.step(t.pending[i])
	}
	return t.Origins
}

func (t *tracer) visit(s state) {
	if s.Reg == ir.NoReg {
		t.lose(s)
	} else if key := (stateKey{s.Value, s.wanted, s.member, s.isMerged}); !t.seen[key] {
		t.seen[key], t.pending = true, append(t.pending, s)
	}
}

// to returns the state for another value that holds the same thing.
func (s state) to(v Value) state {
	s.Value, s.member = v, 0
	return s
}

func (s state) merged(isMerged bool) state {
	s.isMerged = s.isMerged || isMerged
	return s
}

// jump is to for a value in code that need not be among the callers.
func (s state) jump(site Site) state {
	s.hasJumped = true
	return s.to(Value{Site: site})
}

func (t *tracer) step(s state) {
	instr := s.Instr()
	if s.wanted == nil && t.until != nil && t.until(instr) {
		t.arrive(s)
		return
	}
	switch instr.Op {
	case ir.Convert, ir.Assert, ir.Slice, ir.Load, ir.Phi, ir.Append:
		for i := range instr.Args {
			t.visit(s.to(s.Arg(i)))
		}
	case ir.Extract:
		tuple := s.to(s.Arg(0))
		tuple.member = instr.Index
		t.visit(tuple)
	case ir.Param:
		t.param(s)
	case ir.Free:
		t.captured(s)
	case ir.Invoke:
		t.result(s)
	case ir.Zero:
		// A nil is never used, and an empty struct holds nothing.
	case ir.Field, ir.Element, ir.Lookup, ir.Next, ir.List, ir.Alloc, ir.Global:
		t.memory(s)
	case ir.Const, ir.Closure:
		t.arrive(s)
	default:
		t.lose(s)
	}
}

// arrive ends at an origin, whose parts are unknown.
func (t *tracer) arrive(s state) {
	if s.wanted != nil {
		t.lose(s)
		return
	}
	t.Origins.Origins = append(t.Origins.Origins, Origin{s.Value, s.callers, s.isMerged})
}

func (t *tracer) param(s state) {
	index := int(s.Instr().Index)
	if call := s.Calls; call != nil && call.Instr().Call != nil {
		t.visit(s.to(Value{call.Site, call.Outer}.Arg(index)))
		return
	}
	callers, isOpen := t.callersOf(s.Func)
	if isOpen {
		t.lose(s)
	}
	for _, call := range callers {
		t.visit(s.up(call, index).merged(len(t.targets[call]) > 1))
	}
}

// up returns the state for an operand of a call, or of the making of a literal, that no stack names.
func (s state) up(site Site, operand int) state {
	if s.hasJumped = s.hasJumped || s.Calls != nil; !s.hasJumped {
		s.callers = append(slices.Clip(s.callers), site)
	}
	return s.to(Value{Site: site}.Arg(operand))
}

func (t *tracer) captured(s state) {
	index := int(s.Instr().Index)
	if made := s.Calls; made != nil && made.Instr().Op == ir.Closure {
		t.visit(s.to(Value{made.Site, made.Outer}.Arg(index)))
		return
	}
	for _, made := range t.closures[s.Func] {
		t.visit(s.up(made, index).merged(s.Calls != nil))
	}
}

func (t *tracer) result(s state) {
	call := s.Instr().Call
	targets := t.Targets(s.Site)
	switch meaning := call.Meaning; {
	case s.member == 0 && (meaning.Op == framework.Identity || meaning.Op == framework.PointerTo):
		t.visit(s.to(s.Arg(int(meaning.Arg))))
	case meaning.Op == framework.DeepCopy || meaning.Op == framework.ConfigureField || s.member == 0 && framework.CompletesOptions(call.Func):
		t.visit(s.to(s.Arg(0)))
	case len(targets) == 0:
		t.arrive(s)
	case s.Calls != nil && s.Calls.depth >= maxCalls:
		t.lose(s)
	default:
		for _, fn := range targets {
			if !s.Calls.holds(s.Site) {
				// What is called from one place only gives its results there.
				t.returned(s.merged(len(targets) > 1 && len(t.callers[fn]) > 1), fn)
			}
		}
	}
}

func (s *Stack) holds(call Site) bool {
	return s != nil && (s.Site == call || s.Outer.holds(call))
}

func (t *tracer) returned(s state, fn *ir.Func) {
	calls := t.Push(s.Value)
	for _, block := range fn.Blocks {
		if last := block.End - 1; last >= block.Start && fn.Instrs[last].Op == ir.Return {
			t.visit(s.to(Value{Site{fn, last}, calls}.Arg(int(s.member))))
		}
	}
}
