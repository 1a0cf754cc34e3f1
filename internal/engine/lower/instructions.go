package lower

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func (l *lowerer) instruction(instr ssa.Instruction) {
	if l.skipped[instr] {
		return
	}
	if pos := instr.Pos(); pos.IsValid() {
		l.pos = pos
	}
	switch instr := instr.(type) {
	case ssa.CallInstruction:
		l.call(instr)
	case ssa.Value:
		l.value(instr)
	case *ssa.Store:
		if !framework.IsAmbient(instr.Val.Type()) {
			l.emit(ir.Store, instr.Addr, instr.Val).Type = typeAt(instr.Addr, l.typeOf(instr.Val))
		}
	case *ssa.MapUpdate:
		l.emit(ir.MapStore, instr.Map, instr.Key, instr.Value).Type = l.typeOf(instr.Value)
	case *ssa.Send:
		l.emit(ir.Send, instr.Chan, instr.X)
	case *ssa.If:
		if cond := l.operand(instr.Cond); cond != ir.NoReg && l.blocks[cond] == l.block {
			branch := l.emit(ir.If, instr.Cond)
			branch.Line, branch.Column = l.instrs[cond].Line, l.instrs[cond].Column
		} else {
			l.emit(ir.If, instr.Cond)
		}
	case *ssa.Return:
		l.emit(ir.Return, instr.Results...)
	case *ssa.Panic:
		l.emit(ir.Panic)
	case *ssa.RunDefers:
		l.emit(ir.RunDefers)
	}
}

func (l *lowerer) value(value ssa.Value) {
	switch v := value.(type) {
	case *ssa.Alloc:
		if !l.skipLiteral(v) {
			instr := l.define(v, ir.Alloc)
			instr.Type, instr.Name = typeAt(v, l.types.convert(v.Type().Underlying().(*types.Pointer).Elem())), v.Comment
		}
	case *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
		l.define(v, ir.Alloc).Index = 1
	case *ssa.MakeClosure:
		fn := v.Fn.(*ssa.Function)
		l.need(fn)
		l.define(v, ir.Closure, v.Bindings...).Name = funcID(fn)
	case *ssa.Phi:
		l.define(v, ir.Phi)
	case *ssa.FieldAddr:
		l.field(v, v.X, v.Field)
	case *ssa.Field:
		l.field(v, v.X, v.Field)
		address := l.regs[v]
		l.define(v, ir.Load).Args = []ir.Reg{address}
	case *ssa.IndexAddr:
		l.define(v, ir.Element, v.X).Index = l.countingLoop(v.Index)
	case *ssa.Lookup:
		instr := l.define(v, ir.Lookup, v.X, v.Index)
		if v.CommaOk {
			instr.Index, instr.Type = 1, l.types.convert(v.Type().(*types.Tuple).At(0).Type())
		}
	case *ssa.Range:
		l.regs[v] = l.operand(v.X)
	case *ssa.Next:
		l.next(v)
	case *ssa.Extract:
		if choice, ok := v.Tuple.(*ssa.Select); ok && v.Index != 1 {
			l.selected(v, choice)
		} else {
			l.define(v, ir.Extract, v.Tuple).Index = int32(v.Index)
		}
	case *ssa.TypeAssert:
		instr := l.define(v, ir.Assert, v.X)
		if instr.Type = l.types.convert(v.AssertedType); v.CommaOk {
			instr.Index = 1
		}
	case *ssa.Slice:
		l.slice(v)
	case *ssa.BinOp:
		l.binary(v)
	case *ssa.UnOp:
		if v.Op == token.ARROW {
			setAside(l.emit(ir.Derive), v.Op.String())
		}
		instr := l.define(v, map[token.Token]ir.Op{token.MUL: ir.Load, token.NOT: ir.Not}[v.Op], v.X)
		if instr.Type = typeAt(v.X, l.typeOf(v)); v.Op == token.ARROW && !v.CommaOk {
			instr.Name = ir.Receive
		}
	case *ssa.MakeInterface:
		l.convert(v, v.X)
	case *ssa.ChangeInterface:
		l.convert(v, v.X)
	case *ssa.ChangeType:
		l.convert(v, v.X)
	case *ssa.Convert:
		l.convert(v, v.X)
	case *ssa.MultiConvert:
		l.convert(v, v.X)
	case *ssa.Index:
		l.define(v, ir.Derive, v.X)
	case *ssa.Select:
		for _, state := range v.States {
			if state.Dir == types.SendOnly {
				l.emit(ir.Send, state.Chan, state.Send).Index = 1
			}
		}
		l.define(v, ir.Derive)
	default:
		l.define(v, ir.Derive)
	}
}

// selected lowers the case that a select picks, or a value that it receives. Only channels that can tell how a pass ends are named.
func (l *lowerer) selected(member *ssa.Extract, choice *ssa.Select) {
	channels, received := make([]ir.Reg, len(choice.States)), []ir.Reg{}
	for i, state := range choice.States {
		if channels[i] = ir.NoReg; state.Dir == types.SendOnly {
			continue
		}
		if channel, ok := state.Chan.Type().Underlying().(*types.Chan); ok && l.types.convert(channel.Elem()).IsOutcome() {
			channels[i] = l.operand(state.Chan)
		}
		received = append(received, channels[i])
	}
	// A select yields the case, whether its channel was open, and then a value for each case that receives.
	if instr := l.define(member, ir.Derive); member.Index == 0 {
		instr.Name, instr.Args = ir.Choice, channels
	} else {
		instr.Name, instr.Args = ir.Receive, received[member.Index-2:][:1]
	}
}

func (l *lowerer) binary(value *ssa.BinOp) {
	instr := l.define(value, ir.Binary, value.X, value.Y)
	instr.Name = value.Op.String()
	if basic, ok := value.Type().Underlying().(*types.Basic); ok && basic.Info()&types.IsString != 0 {
		instr.Index = 1
	}
}

// countingLoop returns the head of the loop whose counter an index is, or 0.
func (l *lowerer) countingLoop(index ssa.Value) int32 {
	if sum, ok := index.(*ssa.BinOp); ok && sum.Op == token.ADD {
		index = sum.X
	}
	if counter, ok := index.(*ssa.Phi); ok {
		return l.blocks[l.regs[counter]]
	}
	return 0
}

func (l *lowerer) convert(value, operand ssa.Value) {
	l.define(value, ir.Convert, operand).Owner = l.typeOf(operand)
}

func (l *lowerer) field(value, base ssa.Value, index int) {
	fields, ok := framework.Deref(base.Type().Underlying()).Underlying().(*types.Struct)
	if !ok {
		l.define(value, ir.Derive, base)
		return
	}
	instr := l.define(value, ir.Field, base)
	instr.Name, instr.Owner = fields.Field(index).Name(), l.typeOf(base)
	instr.Type = l.types.convert(fields.Field(index).Type())
}

func (l *lowerer) next(next *ssa.Next) {
	// The variables at the loop's head have come between it and its range.
	before := l.pos
	l.pos = next.Iter.Pos()
	instr := l.define(next, ir.Next, next.Iter)
	if l.pos = before; next.IsString {
		instr.Index = 1
	}
	if entries, ok := next.Iter.(*ssa.Range).X.Type().Underlying().(*types.Map); ok {
		instr.Type = l.types.convert(entries.Elem())
	}
}

func (l *lowerer) slice(slice *ssa.Slice) {
	if array, ok := slice.X.(*ssa.Alloc); ok && l.skipped[array] {
		l.define(slice, ir.List, literalElements(array)...)
		return
	}
	instr := l.define(slice, ir.Slice, slice.X)
	if slice.Low != nil || slice.High != nil {
		instr.Index = 1
	}
}

// skipLiteral drops the array behind a slice literal or variadic arguments, which becomes a List.
func (l *lowerer) skipLiteral(array *ssa.Alloc) bool {
	if array.Comment != "varargs" && array.Comment != "slicelit" || literalElements(array) == nil {
		return false
	}
	l.skipped[array] = true
	for _, user := range *array.Referrers() {
		if address, ok := user.(*ssa.IndexAddr); ok {
			l.skipped[address], l.skipped[(*address.Referrers())[0]] = true, true
		}
	}
	return true
}

// literalElements returns the values stored in an array, or nil if any is built in place.
func literalElements(array *ssa.Alloc) []ssa.Value {
	var elements []ssa.Value
	for _, user := range *array.Referrers() {
		address, ok := user.(*ssa.IndexAddr)
		if !ok {
			continue
		}
		users := *address.Referrers()
		if len(users) != 1 {
			return nil
		}
		store, ok := users[0].(*ssa.Store)
		if !ok || store.Addr != address {
			return nil
		}
		elements = append(elements, store.Val)
	}
	return elements
}
