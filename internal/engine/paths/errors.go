package paths

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// errorCall evaluates the library calls that make, wrap and test errors.
func (b *builder) errorCall(c *cursor, effect *flow.Effect, args []*val) *val {
	err := argument(args, effect.Arg, b.unknown)
	switch effect.Op {
	case framework.NewError:
		return b.newError(c, effect, args)
	case framework.WrapError:
		return err
	case framework.JoinErrors:
		return b.joinCall(c, effect, args)
	case framework.TerminalError:
		terminal := b.newError(c, effect, args).err
		terminal.terminal, terminal.whileBare = true, effect.Detail == framework.WhileBare
		return b.failure(terminal)
	case framework.RequeueError:
		return b.failure(errorInfo{requeue: true})
	case framework.IgnoreReason:
		return [...]*val{err, b.derive(err), b.zero}[b.testReason(c, err, effect.Detail)]
	case framework.HasReason:
		if effect.Detail == framework.TransientReason && err.err.transient {
			return b.faultTest(true)
		}
		return b.answer(b.testReason(c, err, effect.Detail), err)
	case framework.ErrorIs:
		return b.matchSentinel(c, err, argument(args, 1, b.unknown))
	case framework.ErrorAs:
		return b.errorAs(c, effect, err)
	}
	if err.err.remote {
		b.emit(c, Mentioned)
	} else if text, isFixed := b.fixedText(err, effect.Argument(effect.Arg)); isFixed && effect.Name() == "Error" {
		return b.constant(text)
	}
	return b.of(traits{shape: nonzeroShape, about: err.isAbout()})
}

// fixedText returns what an error of the project's own type always says, unless it may have been wrapped.
func (w *walker) fixedText(err *val, subject *flow.Value) (string, bool) {
	decl := w.world.Program.Decl(err.err.typ)
	if decl == nil || !slices.ContainsFunc(subject.Objects(), func(made *flow.Object) bool { return made.Type.QualifiedName() == err.err.typ }) {
		return "", false
	}
	method := w.world.Program.Func(decl.Method("Error"))
	if method == nil || len(method.WithOp(ir.Return)) != 1 {
		return "", false
	}
	text := method.Returned(method.WithOp(ir.Return)[0], 0)
	if text == ir.NoReg || method.Instrs[text].Op != ir.Const {
		return "", false
	}
	return method.Instrs[text].Name, true
}

func (w *walker) answer(answer Certainty, subject *val) *val {
	if answer == Maybe {
		return w.derive(subject)
	}
	return w.truth(answer)
}

// faultTest is a test on a failure that, where it comes out as holds, finds it to be transient.
func (w *walker) faultTest(holds bool) *val {
	if holds {
		return w.of(traits{about: true, confirms: true, polarity: matchesOnFalse})
	}
	return w.of(traits{about: true, confirms: true, polarity: matchesOnTrue})
}

// statusTest recognises a comparison that sorts the server's faults from a failure's other status codes. It returns nil for any other.
func (w *walker) statusTest(operator string, x, y *val) *val {
	if y.about {
		operator, x, y = mirrored[operator], y, x
	}
	for _, holds := range []bool{true, false} {
		if x.about && y.shape == constShape && framework.SelectsServerFault(operator, y.text) {
			return w.faultTest(holds)
		}
		operator = negated[operator]
	}
	return nil
}

func (b *builder) testReason(c *cursor, err *val, reason string) Certainty {
	switch {
	case err.shape == zeroShape:
		return No
	case err.err.masks && err.err.reason == reason:
		b.emit(c, Masked)
		return Yes
	case !err.err.is || err.err.opaque:
		return Maybe
	}
	return Certain(err.err.reason == reason)
}

// newError makes an error from a format. Only %w keeps a reason or a sentinel in view.
func (b *builder) newError(c *cursor, effect *flow.Effect, args []*val) *val {
	made := errorInfo{reason: effect.Detail}
	// concrete is the wrapped error of the project's own type, which errors.As finds again.
	var concrete *val
	layout, isConst := effect.Argument(0).Const()
	verbs := formatVerbs(layout)
	if list := effect.Instr().Args; len(list) > 0 && list[len(list)-1] != ir.NoReg && effect.Reg == c.reg {
		if instr := &b.fn.Instrs[list[len(list)-1]]; instr.Op == ir.List {
			if wrapped := b.fn.WrappedBy(c.reg); len(wrapped) == 1 && b.value(c, wrapped[0]) == b.zero {
				b.emit(c, WrappedNil)
			}
			for i, operand := range b.operands(c, instr) {
				if i < len(verbs) && verbs[i] == 'w' || !isConst {
					if made = merge(made, operand.err); made.typ != "" && made.typ == operand.err.typ {
						concrete = operand.inner
					}
					made.terminal = made.terminal && !operand.err.whileBare
					made.opaque = made.opaque || operand.shape == unknownShape
				}
			}
		}
	}
	for _, arg := range args {
		made.transient = made.transient || arg.isAbout()
		made.remote = made.remote || made.transient || arg.holdsFailure()
	}
	made.is = true
	return b.of(traits{shape: nonzeroShape, inner: concrete, err: made})
}

// asksFailure recognises a method of a failure that is out of view and only tells something of it, such as its status code.
func asksFailure(effect *flow.Effect, args []*val) bool {
	call := effect.Instr().Call
	return effect.Op == framework.OutOfView && call.Dispatch == ir.Dynamic && len(args) == 1 && args[0].isAbout() &&
		len(call.Results) == 1 && call.Results[0].Shape == ir.Scalar
}

func formatVerbs(layout string) []byte {
	var verbs []byte
	for _, rest, found := strings.Cut(layout, "%"); found; _, rest, found = strings.Cut(rest, "%") {
		if rest = strings.TrimLeft(rest, "+-# 0123456789."); rest == "" {
			break
		}
		if rest[0] != '%' {
			verbs = append(verbs, rest[0])
		}
		rest = rest[1:]
	}
	return verbs
}

func merge(a, b errorInfo) errorInfo {
	return errorInfo{
		is: true, opaque: a.opaque || b.opaque, remote: a.remote || b.remote, transient: a.transient || b.transient,
		ofLibrary: a.ofLibrary && !b.opaque || b.ofLibrary && !a.opaque,
		terminal:  a.terminal || b.terminal, requeue: a.requeue || b.requeue, masks: a.masks || b.masks,
		reason: max(a.reason, b.reason), sentinel: max(a.sentinel, b.sentinel), typ: max(a.typ, b.typ),
	}
}

// isEmptyErrorList recognises a library's new list of errors, which is as good as nil unless something adds to it in place.
func (b *builder) isEmptyErrorList(made ir.Reg) bool {
	if t := b.fn.Instrs[made].Type; t == nil || t.Name != framework.ErrorListType {
		return false
	}
	does := func(reg ir.Reg, op framework.Op) bool {
		return b.fn.Instrs[reg].Call != nil && b.fn.Instrs[reg].Call.Meaning.Op == op
	}
	mayFill := func(user ir.Reg) bool {
		return b.fn.Instrs[user].Op != ir.Convert && b.fn.Instrs[user].Op != ir.Phi && !does(user, framework.WrapError)
	}
	appendsInPlace := func(call ir.Reg) bool { return does(call, framework.JoinErrors) && len(b.fn.Users(call)) == 0 }
	return !slices.ContainsFunc(b.fn.Users(made), mayFill) && !slices.ContainsFunc(b.fn.WithOp(ir.Invoke), appendsInPlace)
}

func (b *builder) joinCall(c *cursor, effect *flow.Effect, args []*val) *val {
	joined := b.join(args)
	if joined.err.masks && joined.err.terminal {
		b.emit(c, Masked)
	}
	switch err := joined.err; {
	case effect.Detail == framework.HidesReason && err.reason != "":
		err.reason = ""
		return b.failure(err)
	case effect.Detail == framework.MayShowReason && err.is && !err.transient:
		err.opaque = true
		return b.failure(err)
	}
	return joined
}

// join combines errors. Two that differ make one about which little is known, so that
// a loop which collects errors has few states.
func (w *walker) join(errs []*val) *val {
	joined := w.zero
	for _, err := range errs {
		switch {
		case err == w.zero || err == joined:
		case err.err.is && joined.err.is:
			joined = w.failure(joinTwo(joined.err, err.err))
		case err.err.is || joined == w.zero || err.shape == lostShape && !joined.err.is:
			joined = err
		}
	}
	return joined
}

// joinTwo keeps only what can hide a transient failure: errors.As stops at the first API error, and errors.Is finds a terminal one anywhere.
func joinTwo(first, second errorInfo) errorInfo {
	both := errorInfo{opaque: true, remote: first.remote || second.remote, transient: first.transient || second.transient}
	isTerminal := func(err errorInfo) bool {
		return err.terminal && !err.whileBare && err.sentinel == "" && (err.masks || !err.transient)
	}
	switch {
	case !both.transient:
	case isTerminal(first) || isTerminal(second):
		both.masks, both.terminal = true, true
	case first.reason == framework.NotFound || first.reason == framework.AlreadyExists:
		both.masks, both.reason = true, first.reason
	}
	return both
}

func (b *builder) matchSentinel(c *cursor, err, target *val) *val {
	switch {
	case err == b.zero:
		return b.zero
	case err.err.sentinel != "" && err.err.sentinel == target.err.sentinel:
		if err.err.transient {
			b.emit(c, Classified)
		}
		return b.yes
	case err.err.ofLibrary && b.isOwnSentinel(target.err.sentinel):
	case !err.err.is || err.err.opaque || err.err.typ != "" || target.err.sentinel == "" && !err.err.remote:
		return b.derive(err)
	}
	return b.zero
}

// isOwnSentinel tells a variable that the project makes an error for from one that stands for a library's.
func (w *walker) isOwnSentinel(name string) bool {
	made := w.world.Program.Func(ir.Initializer(name))
	return made != nil && slices.ContainsFunc(made.Instrs, func(instr ir.Instr) bool {
		return instr.Call != nil && instr.Call.Meaning.Op == framework.NewError
	})
}

// matchType tests an error for a type, and returns it as that type and whether it has it.
func (b *builder) matchType(c *cursor, err *val, t *ir.Type) (concrete, ok *val) {
	isOwnType := b.world.Program.Decl(t.Name) != nil
	switch {
	case err == b.zero:
		return b.zero, b.zero
	case err.err.typ == t.Name && err.inner != nil:
		if err.err.transient {
			b.emit(c, Classified)
		}
		return err.inner, b.yes
	case isOwnType && err.err.is && (!err.err.opaque || err.err.ofLibrary) && err.err.sentinel == "" && err.err.typ != t.Name:
		return b.zero, b.zero
	}
	return b.derive(err), b.derive(err)
}

func (b *builder) errorAs(c *cursor, effect *flow.Effect, err *val) *val {
	call := effect.Instr().Call
	if len(call.TypeArgs) == 1 {
		concrete, ok := b.matchType(c, err, call.TypeArgs[0])
		return b.tuple([]*val{concrete, ok})
	}
	target := effect.Argument(1).Only()
	if target == nil || target.Type == nil {
		return b.derive(err)
	}
	concrete, ok := b.matchType(c, err, target.Type)
	if ok != b.zero {
		b.assign(c, effect.Instr().Args[1], concrete)
	}
	return ok
}
