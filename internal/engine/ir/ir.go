// Package ir is the form in which functions cross packages: SSA with its types reduced to
// names, its library calls classified, and what no rule needs left out.
package ir

import (
	"math/big"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Reg names a value by the index of the instruction that makes it.
type Reg int32

// NoReg stands for a value that is not followed, such as a context or a logger.
const NoReg Reg = -1

// Op is an operation. Its operands are in Instr.Args.
type Op uint8

const (
	// Derive computes something that is not modelled from its operands. See also Instr.IsAside.
	Derive Op = iota
	// Param is parameter Index, counting the receiver.
	Param
	// Free is captured variable Index.
	Free
	// Const is the constant whose text is Name. Strings are not quoted.
	Const
	// Zero is a nil, zero, false or empty constant. Name is its text.
	Zero
	// Global is the address of the package variable Name.
	Global
	// Closure is the function Name with its operands as captured variables.
	Closure
	// Alloc makes a variable of Type named Name; with Index 1, a map, a slice or a channel.
	Alloc
	// List is a slice of its operands.
	List
	// Field is the address, or the value, of field Name. Owner is the struct's type.
	Field
	// Element is the address of an element of a slice or array. If a loop's counter picks it, Index is that loop's head.
	Element
	// Load reads through a pointer.
	Load
	// Store writes its second operand through its first.
	Store
	// Lookup reads a map at a key. MapStore writes a value there, and MapDelete removes it.
	Lookup
	MapStore
	MapDelete
	// Next yields (ok, key, value) from a map; with Index 1, from a string.
	Next
	// Extract is member Index of a tuple.
	Extract
	// Convert is the same value under another type. Owner is the type that it had.
	Convert
	// Assert is a type assertion to Type; with Index 1 it yields (value, ok).
	Assert
	// Slice is a part of a slice, or all of it if Index is 0.
	Slice
	// Binary applies the operator Name; with Index 1, it joins two strings.
	Binary
	Not
	Len
	Append
	// Phi has one operand for each predecessor of its block.
	Phi
	// Invoke, Defer and Go perform Instr.Call.
	Invoke
	Defer
	Go
	RunDefers
	// Send puts its second operand on a channel; with Index 1, only if a select picks that case.
	Send
	// If goes to the block's first successor when its operand is true.
	If
	Return
	Panic
	// Emit adds its other operands to the end of its first: a builder, a hash or another writer.
	Emit

	opCount
)

// Instr is one operation.
type Instr struct {
	Op Op
	// Type is the type of the value made, if any.
	Type  *Type
	Owner *Type
	Args  []Reg
	Name  string
	Index int32
	Call  *Call

	Line, Column int32
}

// Dispatch says how a call finds its target.
type Dispatch uint8

const (
	// Static calls the function Call.Func.
	Static Dispatch = iota
	// Dynamic calls the method Call.Name of the first operand, an interface.
	Dynamic
	// Indirect calls the function value Call.Value.
	Indirect
)

// Call is a call site. Its arguments are the instruction's operands, the receiver first.
type Call struct {
	Dispatch Dispatch
	Meaning  framework.Meaning
	Order    framework.Order
	Hints    Hint
	// Func is the callee's qualified name, and Name the name that the source calls it by.
	Func, Name string
	Value      Reg
	// Interface is the static type of a Dynamic call's receiver.
	Interface *Type
	TypeArgs  []*Type
	Results   []*Type
	// Blank has bit i set if the source assigns result i to _.
	Blank uint8
}

// ErrorResult returns the index of the result that is an error, or -1.
func (c *Call) ErrorResult() int { return errorIndex(c.Results) }

// BlanksError reports whether the source assigns the call's error to _.
func (c *Call) BlanksError() bool { return c.ErrorResult() >= 0 && c.Blank&(1<<c.ErrorResult()) != 0 }

// Hint is what the user has said of a function.
type Hint uint8

const (
	Idempotent Hint = 1 << iota
	External
	Retries
	BestEffort
	ExternalRead
)

// Block is a basic block: the instructions from Start up to End.
type Block struct {
	Start, End   Reg
	Succs, Preds []int32
	// Dominator is the immediate dominator, or -1 for the entry.
	Dominator int32
	InLoop    bool
}

// Trait is something that a function does, itself or through the functions that it names.
type Trait uint8

const (
	// Acts is a remote call or a use of a queue.
	Acts Trait = 1 << iota
	// Wires sets up a controller, a watch or a worker, or makes a value whose methods do.
	Wires
	// Dispatches calls a function value or an interface that first-party code may implement.
	Dispatches
)

// Func is a function. Its blocks are ordered so that, loops aside, each follows its predecessors.
type Func struct {
	// ID is the qualified name, and Name the one to show.
	ID, Name string
	Package  string
	At       source.Position
	// Receiver is the qualified name of a method's type.
	Receiver   string
	TypeParams []string
	Params     []*Type
	Results    []*Type
	Entry      framework.Entry
	Hints      Hint
	Traits     Trait
	// Weight is the number of instructions in it and the functions that it names, up to MaxWeight.
	Weight int32
	// Exported functions can be called from other packages.
	Exported bool
	// Anonymous functions are literals. Synthetic ones have no source.
	Anonymous, Synthetic bool
	// Shuffles says that it, or a function that it may call, may build something in the order of a map.
	Shuffles bool

	Instrs []Instr
	Blocks []Block

	fatesOnce           sync.Once
	fates               []ErrorFate
	liveOnce            sync.Once
	live                *Liveness
	controlOnce         sync.Once
	control             *Control
	byOpOnce            sync.Once
	byOp                [opCount][]Reg
	linesOnce           sync.Once
	firstLine, lastLine int

	// guarded holds, for each side of each instruction, the set that Guarded has worked out.
	guardedOnce sync.Once
	guarded     []atomic.Pointer[big.Int]
}

// MaxWeight caps Func.Weight.
const MaxWeight = 1 << 20

// MaxPureWeight is the weight of the largest computation that is followed for its value alone.
const MaxPureWeight = 2000

// IsBulky reports whether f only computes, and at such length that its signature must do.
func (f *Func) IsBulky() bool {
	return f.Traits == 0 && f.Weight > MaxPureWeight && f.Entry.Framework == framework.NoFramework
}

// IsInitializer reports whether f initialises a package variable.
func (f *Func) IsInitializer() bool { return strings.HasSuffix(f.ID, "$init") }

// IsInit reports whether f is one of a package's init functions.
func (f *Func) IsInit() bool {
	return f.Name == "init" && f.Receiver == "" && !f.Anonymous && !f.IsInitializer()
}

// Position returns the place of an instruction.
func (f *Func) Position(reg Reg) source.Position {
	instr := &f.Instrs[reg]
	if instr.Line == 0 {
		return f.At
	}
	return source.Position{File: f.At.File, Line: int(instr.Line), Column: int(instr.Column)}
}

// Lines returns the first and the last line of the function's code.
func (f *Func) Lines() (first, last int) {
	f.linesOnce.Do(func() {
		f.firstLine, f.lastLine = f.At.Line, f.At.Line
		for i := range f.Instrs {
			if line := int(f.Instrs[i].Line); line != 0 {
				f.firstLine, f.lastLine = min(f.firstLine, line), max(f.lastLine, line)
			}
		}
	})
	return f.firstLine, f.lastLine
}

// ErrorResult returns the index of the result that is an error, or -1.
func (f *Func) ErrorResult() int { return errorIndex(f.Results) }

// Initializer returns the ID of the function that initialises a package variable.
func Initializer(global string) string { return global + "$init" }

// Operands calls visit for each value that the instruction uses.
func (i *Instr) Operands(visit func(Reg)) {
	for _, arg := range i.Args {
		if arg != NoReg {
			visit(arg)
		}
	}
	if i.Call != nil && i.Call.Value != NoReg {
		visit(i.Call.Value)
	}
}

// IsAside reports whether the instruction stands for a statement that does something of no concern to
// the model, such as an unlock. It has no operands, and Name is the callee's.
func (i *Instr) IsAside() bool { return i.Op == Derive && i.Index == 1 }

// JoinsText reports whether the instruction joins two strings.
func (i *Instr) JoinsText() bool { return i.Op == Binary && i.Index == 1 }

// The names of the Derive instructions that take from channels.
const (
	// Receive is the value that its operand yields.
	Receive = "<-"
	// Choice is the number of the case that a select picks. Its operands are the channels that the cases receive from.
	Choice = "select"
)

// Derives reports whether the instruction is a Derive of that name.
func (i *Instr) Derives(name string) bool { return i.Op == Derive && i.Name == name && !i.IsAside() }

// HasOwnLine is false for what the compiler may add by itself, which bears the line of whatever was lowered before it.
func (i *Instr) HasOwnLine() bool {
	return i.Op != Convert && i.Op != Phi && i.Op != RunDefers && (i.Op != Load || i.Line == 0)
}

// MakesStepTree reports whether the instruction makes a struct that is a whole controller.
func (i *Instr) MakesStepTree() bool {
	return i.Op == Alloc && i.Type.Shape == Struct && len(i.Type.Args) > 0 && framework.RoleOf(i.Type.Name) == framework.StepTree
}
