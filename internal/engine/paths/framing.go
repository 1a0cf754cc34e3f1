package paths

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// A struct that carries a pass's flags goes to every step, and each step looks at few of them.
// A callee is given only those, so that it is not walked again for each state of the others.

// fieldUse is a field of a followed struct that a frame or its callees name. With no field they read it whole.
type fieldUse struct {
	root  *flow.Object
	field string
}

// fieldUses lists the uses of the structs that were made before frame began.
func (w *walker) fieldUses(frame *flow.Frame) []fieldUse {
	walked := w.walked(frame)
	if walked.hasFieldUses {
		return walked.fieldUses
	}
	var uses []fieldUse
	add := func(use fieldUse) {
		if use.root.ID < frame.FirstObject && w.tracks(use.root) && !slices.Contains(uses, use) {
			uses = append(uses, use)
		}
	}
	for reg := range ir.Reg(len(frame.Func.Instrs)) {
		instr, step := &frame.Func.Instrs[reg], frame.Step(reg)
		for _, callee := range step.Callees {
			for _, use := range w.fieldUses(callee) {
				add(use)
			}
		}
		for i, arg := range instr.Args {
			for _, location := range frame.Value(arg).Objects() {
				switch {
				case location.Field != "":
					add(fieldUse{location.Root(), outermostField(location)})
				case instr.Op == ir.Field:
					add(fieldUse{location, instr.Name})
				case !step.Followed && !onlyPassesPointer(frame.Func, instr, i) && !isOpaque(step):
					add(fieldUse{root: location})
				}
			}
		}
	}
	walked.fieldUses, walked.hasFieldUses = uses, true
	return uses
}

func outermostField(location *flow.Object) string {
	for location.Parent.Field != "" {
		location = location.Parent
	}
	return location.Field
}

// onlyPassesPointer reports whether an instruction leaves unread what its operand points to.
func onlyPassesPointer(fn *ir.Func, instr *ir.Instr, operand int) bool {
	made := fn.Instrs[instr.Args[operand]].Type
	isKeptInVariable := instr.Op == ir.Store && operand == 1 && instr.Args[0] != ir.NoReg && fn.Instrs[instr.Args[0]].Op == ir.Alloc
	return made != nil && made.Shape == ir.Pointer && (instr.Op == ir.Phi || instr.Op == ir.Binary || instr.Op == ir.Closure || isKeptInVariable)
}

// isOpaque reports whether the walk learns nothing from a call's arguments but whether they hold a failure.
func isOpaque(step flow.Step) bool {
	return step.Effect != nil && (step.Effect.Op == framework.OutOfView || step.Effect.Op == framework.Log)
}

// narrow returns as much of a struct as a callee can tell from another: the fields that it names, and those that hold a failure.
func (w *walker) narrow(whole *val, root *flow.Object, callee *flow.Frame) *val {
	if !root.Type.Is(ir.Record) || root.Type.Shape != ir.Struct || w.field(whole, "").tellsOfFailure() {
		return whole
	}
	uses := w.fieldUses(callee)
	if slices.Contains(uses, fieldUse{root: root}) {
		return whole
	}
	var fields []field
	for _, use := range uses {
		if use.root == root {
			fields = append(fields, field{use.field, w.field(whole, use.field)})
		}
	}
	for _, f := range whole.fields {
		if f.value.tellsOfFailure() && !slices.Contains(fields, f) {
			fields = append(fields, f)
		}
	}
	slices.SortFunc(fields, func(a, b field) int { return strings.Compare(a.name, b.name) })
	return w.of(traits{shape: recordShape, inner: w.withheld}, fields...)
}

// narrowArgs narrows the structs that a callee gets pointers to.
func (w *walker) narrowArgs(args []*val, callee *flow.Frame) []*val {
	for i, arg := range args[:min(len(args), len(callee.Func.Params))] {
		if root := callee.Value(ir.Reg(i)).Only(); arg.shape == boxShape && w.tracks(root) && root.ID < callee.FirstObject {
			args = slices.Clone(args)
			args[i] = w.box(w.narrow(arg.inner, root, callee))
		}
	}
	return args
}

// narrowMemory narrows the structs among a callee's variables.
func (w *walker) narrowMemory(m memory, callee *flow.Frame) memory {
	return m.mapped(func(c cell) *val { return w.narrow(c.value, c.root, callee) })
}

// restore returns a variable as a callee has left it, with the fields that were withheld from it.
func (w *walker) restore(before, left *val) *val {
	if left.inner != w.withheld {
		return left
	}
	restored := cmp.Or(before, w.unknown)
	key := uint64(restored.id)<<32 | uint64(left.id)
	if known := w.restored[key]; known != nil {
		return known
	}
	for _, f := range left.fields {
		restored = w.with(restored, []string{f.name}, f.value)
	}
	w.restored[key] = restored
	return restored
}
