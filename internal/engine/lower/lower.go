package lower

import (
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// maxConstText cuts long string constants, such as embedded manifests, which no rule compares.
const maxConstText = 160

// lowerer lowers one function. Its registers are provisional until assemble renumbers them.
type lowerer struct {
	*summarizer
	out    *ir.Func
	instrs []ir.Instr
	// blocks holds each instruction's block, or header for those that precede the entry block.
	blocks  []int32
	regs    map[ssa.Value]ir.Reg
	consts  map[constKey]ir.Reg
	skipped map[ssa.Instruction]bool
	block   int32
	pos     token.Pos
}

const header = -1

type constKey struct {
	text string
	typ  *ir.Type
}

func (s *summarizer) newLowerer(out *ir.Func) *lowerer {
	return &lowerer{
		summarizer: s, out: out,
		regs: map[ssa.Value]ir.Reg{}, consts: map[constKey]ir.Reg{}, skipped: map[ssa.Instruction]bool{},
	}
}

func (s *summarizer) lower(fn *ssa.Function) *ir.Func {
	l := s.newLowerer(s.describe(fn))
	for i, param := range fn.Params {
		l.regs[param] = l.emitIn(header, ir.Instr{Op: ir.Param, Index: int32(i), Name: param.Name(), Type: l.out.Params[i]})
	}
	for i, free := range fn.FreeVars {
		l.regs[free] = l.emitIn(header, ir.Instr{Op: ir.Free, Index: int32(i), Type: s.types.convert(free.Type())})
	}
	order := orderBlocks(fn)
	for i, block := range order {
		l.block = int32(i)
		for _, instr := range block.Instrs {
			l.instruction(instr)
		}
	}
	l.out.Blocks = l.linkBlocks(order)
	l.assemble()
	return l.out
}

func (s *summarizer) describe(fn *ssa.Function) *ir.Func {
	out := &ir.Func{
		ID: funcID(fn), Package: s.unit.Path, At: source.At(s.Fset, fn.Pos()),
		Results:   s.types.tuple(fn.Signature.Results()),
		Anonymous: fn.Parent() != nil, Synthetic: fn.Syntax() == nil,
	}
	out.Name, _, _ = strings.Cut(fn.Name(), "$")
	out.Name, _, _ = strings.Cut(out.Name, "#")
	out.Hints = s.hintsOn(out.ID)
	for _, param := range fn.Params {
		out.Params = append(out.Params, s.types.convert(param.Type()))
	}
	for param := range fn.TypeParams().TypeParams() {
		out.TypeParams = append(out.TypeParams, param.Obj().Name())
	}
	if object, ok := fn.Object().(*types.Func); ok && !out.Synthetic {
		out.Entry, out.Exported = framework.EntryOf(object), object.Exported()
		if framework.TakesManager(object) {
			out.Traits |= ir.Wires
		}
		if recv := fn.Signature.Recv(); recv != nil {
			out.Receiver = framework.TypeName(recv.Type())
		}
	} else if out.Anonymous {
		out.Entry = framework.EntryOf(types.NewFunc(token.NoPos, nil, "", fn.Signature))
	}
	return out
}

func (s *summarizer) hintsOn(id string) ir.Hint { return s.program.Hints(id) | s.Hints.On(id) }

func (l *lowerer) emitIn(block int32, instr ir.Instr) ir.Reg {
	if block != header && l.pos.IsValid() {
		at := l.Fset.PositionFor(l.pos, false)
		instr.Line, instr.Column = int32(at.Line), int32(at.Column)
	}
	l.instrs, l.blocks = append(l.instrs, instr), append(l.blocks, block)
	return ir.Reg(len(l.instrs) - 1)
}

func (l *lowerer) emit(op ir.Op, operands ...ssa.Value) *ir.Instr {
	args := l.operands(operands)
	return &l.instrs[l.emitIn(l.block, ir.Instr{Op: op, Args: args})]
}

// define emits the instruction that makes value. The result is valid until the next emit.
func (l *lowerer) define(value ssa.Value, op ir.Op, operands ...ssa.Value) *ir.Instr {
	instr := l.emit(op, operands...)
	instr.Type = l.typeOf(value)
	l.regs[value] = ir.Reg(len(l.instrs) - 1)
	return instr
}

func (l *lowerer) typeOf(value ssa.Value) *ir.Type {
	if _, isTuple := value.Type().(*types.Tuple); isTuple {
		return nil
	}
	return l.types.convert(value.Type())
}

func (l *lowerer) operands(values []ssa.Value) []ir.Reg {
	if len(values) == 0 {
		return nil
	}
	regs := make([]ir.Reg, len(values))
	for i, value := range values {
		regs[i] = l.operand(value)
	}
	return regs
}

func (l *lowerer) operand(value ssa.Value) ir.Reg {
	if framework.IsAmbient(value.Type()) {
		return ir.NoReg
	}
	if reg, ok := l.regs[value]; ok {
		return reg
	}
	var instr ir.Instr
	switch value := value.(type) {
	case *ssa.Const:
		return l.constant(value)
	case *ssa.Global:
		instr = ir.Instr{Op: ir.Global, Name: value.String(), Type: l.types.convert(value.Type().(*types.Pointer).Elem())}
	case *ssa.Function:
		instr = l.function(value)
	default:
		return ir.NoReg
	}
	l.regs[value] = l.emitIn(header, instr)
	return l.regs[value]
}

func (l *lowerer) function(fn *ssa.Function) ir.Instr {
	if fn.Origin() == nil {
		l.need(fn)
	}
	return ir.Instr{Op: ir.Closure, Name: funcID(fn), Type: l.typeOf(fn)}
}

func (l *lowerer) constant(value *ssa.Const) ir.Reg {
	instr := ir.Instr{Op: ir.Const, Type: l.typeOf(value)}
	switch {
	case value.Value == nil:
		instr.Op = ir.Zero
	case value.Value.Kind() == constant.String:
		instr.Name = constant.StringVal(value.Value)
		if instr.Name == "" {
			instr.Op = ir.Zero
		} else if len(instr.Name) > maxConstText {
			instr = ir.Instr{Op: ir.Derive, Type: instr.Type}
		}
	default:
		instr.Name = value.Value.ExactString()
		if instr.Name == "0" || instr.Name == "false" {
			instr.Op = ir.Zero
		}
	}
	key := constKey{string(rune(instr.Op)) + instr.Name, instr.Type}
	if _, ok := l.consts[key]; !ok {
		l.consts[key] = l.emitIn(header, instr)
	}
	return l.consts[key]
}
