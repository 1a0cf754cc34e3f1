package lower

import (
	"cmp"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

type calleeKey struct {
	callee   types.Object
	receiver *ir.Type
}

// classified is what all calls of one callee on one receiver type share.
type classified struct {
	id      string
	meaning framework.Meaning
	order   framework.Order
	// operation, if set, says more than the name of the method.
	operation string
}

func (l *lowerer) call(site ssa.CallInstruction) {
	common := site.Common()
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		l.builtin(site, builtin.Name())
		return
	}
	syntax := l.sites[common.Pos()]
	if syntax.pos.IsValid() {
		l.pos = syntax.pos
	}
	call := &ir.Call{Name: syntax.name, Value: ir.NoReg, Blank: syntax.blank, Results: l.types.tuple(common.Signature().Results())}
	args := asReasonTest(call, l.target(call, common))
	call.Hints = l.hintsOn(call.Func)
	// The call itself is dropped unless its results are used.
	switch call.Order {
	case framework.Emits:
		l.emit(ir.Emit, args...)
	case framework.EmitsToSecond:
		l.emit(ir.Emit, args[1:]...)
	}

	var instr *ir.Instr
	switch site := site.(type) {
	case *ssa.Call:
		instr = l.define(site, ir.Invoke, args...)
	case *ssa.Defer:
		instr = l.emit(ir.Defer, args...)
	default:
		instr = l.emit(ir.Go, args...)
	}
	instr.Call = call
	if call.Meaning.Op == framework.Log {
		instr.Args = l.errorsAmong(instr.Args)
	} else if call.Meaning.Op == framework.Pure && isStatement(site) && !l.hasEffect(instr) {
		setAside(instr, call.Func)
	}
}

// isStatement reports whether nothing uses what a call returns.
func isStatement(site ssa.CallInstruction) bool {
	return site.Value() == nil || len(*site.Value().Referrers()) == 0
}

// setAside keeps no more of an instruction than that something happens there, which a fix must not skip or repeat.
func setAside(instr *ir.Instr, name string) {
	*instr = ir.Instr{Op: ir.Derive, Index: 1, Name: name, Line: instr.Line, Column: instr.Column}
}

// target fills in whom a call calls, and returns its arguments with the receiver first.
func (l *lowerer) target(call *ir.Call, common *ssa.CallCommon) []ssa.Value {
	if common.IsInvoke() {
		call.Dispatch, call.Name, call.Interface = ir.Dynamic, common.Method.Name(), l.typeOf(common.Value)
		l.classify(call, common.Method, common.Method, common.Value.Type())
		return append([]ssa.Value{common.Value}, common.Args...)
	}
	fn, _ := common.Value.(*ssa.Function)
	if fn != nil && fn.Object() != nil && funcID(fn) == fn.Object().(*types.Func).Origin().FullName() {
		var receiver types.Type
		if fn.Signature.Recv() != nil {
			receiver = common.Args[0].Type()
		}
		call.Name = fn.Object().Name()
		l.classify(call, fn.Object(), fn.Object().(*types.Func), receiver)
		for _, arg := range fn.TypeArgs() {
			call.TypeArgs = append(call.TypeArgs, l.types.convert(arg))
		}
		return common.Args
	}
	if variable := l.libraryVariable(common.Value); variable != nil {
		l.classify(call, variable, types.NewFunc(token.NoPos, variable.Pkg(), variable.Name(), common.Signature()), nil)
		return common.Args
	}
	call.Dispatch, call.Value = ir.Indirect, l.operand(common.Value)
	call.Meaning = framework.Meaning{Op: framework.OutOfView, Traits: framework.Guessed}
	if call.Value == ir.NoReg || framework.TypeName(common.Value.Type()) == "context.CancelFunc" {
		call.Meaning.Op = framework.Pure
	}
	if framework.IsClock(common.Signature()) {
		call.Meaning = framework.Meaning{Op: framework.Now, Traits: framework.Guessed}
	}
	return common.Args
}

// libraryVariable recognises a library's function that is published as a variable.
func (l *lowerer) libraryVariable(value ssa.Value) types.Object {
	if load, ok := value.(*ssa.UnOp); ok {
		if global, ok := load.X.(*ssa.Global); ok && global.Object() != nil && !l.isFirstParty(global.Object().Pkg()) {
			return global.Object()
		}
	}
	return nil
}

func (l *lowerer) classify(call *ir.Call, object types.Object, fn *types.Func, receiver types.Type) {
	key := calleeKey{callee: object}
	if receiver != nil {
		key.receiver = l.types.convert(receiver)
	}
	known := l.meanings[key]
	if known == nil {
		callee := framework.Callee{Func: fn, Receiver: receiver, Caller: l.Package, FirstParty: l.isFirstParty(fn.Pkg())}
		callee.HasImplementer = call.Interface != nil && len(call.Interface.Methods) > 0 && len(l.program.Implementers(call.Interface)) > 0
		known = &classified{id: fn.Origin().FullName(), meaning: framework.Classify(callee), order: framework.OrderOf(callee), operation: framework.OperationOf(callee)}
		l.meanings[key] = known
	}
	call.Func, call.Meaning, call.Order = known.id, known.meaning, known.order
	call.Name = cmp.Or(known.operation, call.Name)
}

// errorsAmong keeps of a logger's arguments only the errors, which a trace points at.
func (l *lowerer) errorsAmong(args []ir.Reg) []ir.Reg {
	var errs []ir.Reg
	for _, arg := range args {
		switch {
		case arg == ir.NoReg:
		case l.instrs[arg].Type.Is(ir.Error):
			errs = append(errs, arg)
		case l.instrs[arg].Op == ir.List || l.instrs[arg].Op == ir.Convert:
			errs = append(errs, l.errorsAmong(l.instrs[arg].Args)...)
		}
	}
	return errs
}

func (l *lowerer) builtin(site ssa.CallInstruction, name string) {
	call, ok := site.(*ssa.Call)
	if !ok {
		return
	}
	args := call.Call.Args
	switch name {
	case "len":
		l.define(call, ir.Len, args...)
	case "append":
		l.define(call, ir.Append, args...)
	case "delete":
		l.emit(ir.MapDelete, args...)
	case "close":
		setAside(l.emit(ir.Derive), name)
	case "copy":
		l.emit(ir.Emit, args...)
		l.define(call, ir.Derive, args...).Name = name
	case "ssa:wrapnilchk":
		l.regs[call] = l.operand(args[0])
	default:
		l.define(call, ir.Derive, args...).Name = name
	}
}
