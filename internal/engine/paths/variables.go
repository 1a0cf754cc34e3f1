package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// followedVariables picks, by ID from the run's first object on, the variables that the walk follows.
// Those that only helpers with no say in the pass read, as a builder's fields are, are left out.
func followedVariables(root *flow.Frame, world *flow.World) []bool {
	followed := make([]bool, world.Size()+1-int(root.FirstObject))
	var loaded, stored []*flow.Object
	for frame := range root.Frames() {
		loaded, stored = loaded[:0], stored[:0]
		for reg := range frame.Func.Instrs {
			instr := &frame.Func.Instrs[reg]
			if instr.Op != ir.Load && instr.Op != ir.Store && instr.Op != ir.Alloc {
				continue
			}
			address := ir.Reg(reg)
			if instr.Op != ir.Alloc {
				address = instr.Args[0]
			}
			for _, location := range frame.Value(address).Objects() {
				switch variable := location.Root(); {
				case !isVariable(variable, root):
				case instr.Op == ir.Load:
					loaded = append(loaded, variable)
				case holdsOutcome(instr):
					followed[variable.ID-root.FirstObject] = true
				case instr.Op == ir.Store:
					stored = append(stored, variable)
				}
			}
		}
		hasSay := frame.Actions != 0 || frame == root || slices.ContainsFunc(frame.Func.Results, isTelling) || frame.Func.Anonymous
		for _, variable := range loaded {
			if hasSay || slices.ContainsFunc(stored, func(other *flow.Object) bool { return other != variable }) {
				followed[variable.ID-root.FirstObject] = true
			}
		}
	}
	for _, channel := range answerChannels(root) {
		followed[channel.ID-root.FirstObject] = true
	}
	return followed
}

// isVariable reports whether an object was made during the pass, and is no struct or one that can say how the pass ends.
func isVariable(object *flow.Object, root *flow.Frame) bool {
	if object.ID < root.FirstObject || object.Parent != nil || object.API != nil || !object.Site.IsValid() || object.Type == nil {
		return false
	}
	made := object.Site.Instr()
	return made.Op == ir.Alloc && made.Index == 0 && (object.Type.Shape != ir.Struct || object.Type.Class != ir.Plain)
}

// holdsOutcome reports whether an instruction makes or stores an error, a request or a delay, which a library may read too.
func holdsOutcome(instr *ir.Instr) bool {
	t := instr.Type
	return t.Is(ir.Error) || t.Is(ir.Errors) || t.Is(ir.Result) || t.Is(ir.Duration) || instr.Op == ir.Store && t != nil && t.Shape == ir.Interface
}

// tracks reports whether the walk follows a variable.
func (w *walker) tracks(root *flow.Object) bool {
	if root == nil {
		return false
	}
	i := int(root.ID - w.root.FirstObject)
	return i >= 0 && i < len(w.followed) && w.followed[i]
}
