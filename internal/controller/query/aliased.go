package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// AliasedSnapshot is a test for a change that compares an object with itself, so that the write behind it is never made.
type AliasedSnapshot struct {
	At    Position
	Kind  framework.Kind
	Trace []Step
}

func (r *review) listAliasedSnapshots() (aliased []AliasedSnapshot) {
	graph := r.model.NotDeleting
	for _, test := range graph.Events() {
		if test.Kind != paths.Branched {
			continue
		}
		comparison, isEqual := test.TestBehind()
		if !comparison.IsValid() || isEqual || comparison.Step().Effect == nil || comparison.Step().Effect.Op != framework.Equal {
			continue
		}
		first := int(comparison.Step().Effect.Arg)
		place := placeCompared(comparison.Input(first), comparison)
		if place == nil || place != placeCompared(comparison.Input(first+1), comparison) || place.Holder() == nil || !place.Holder().API.IsStored() {
			continue
		}
		write := slices.IndexFunc(graph.Events(), func(write *paths.Event) bool {
			return write.Did(flow.Writes) && slices.Contains(write.Effect.Objects, place.Holder()) && test.Guards(write.Site)
		})
		if at, isPlaced := r.model.Place(comparison); write >= 0 && isPlaced {
			aliased = append(aliased, AliasedSnapshot{At: at, Kind: place.Holder().API.Kind, Trace: []Step{stepAt(graph.Events()[write], "this write is skipped")}})
		}
	}
	return aliased
}

// placeCompared returns the one place that an operand points to, or that it is read from for the comparison.
func placeCompared(operand, comparison flow.Site) *flow.Object {
	if operand.Reg == ir.NoReg {
		return nil
	}
	operand = unconverted(operand)
	switch instr := operand.Instr(); {
	case instr.Op == ir.Field, instr.Op == ir.Alloc:
		return onlyPlace(operand.Value())
	case instr.Type != nil && instr.Type.Shape == ir.Pointer && instr.Type.Kind != "":
		return onlyPlace(operand.Value())
	case instr.Op == ir.Load && instr.Args[0] != ir.NoReg && isReadFor(operand, comparison):
		return onlyPlace(operand.Operand(0))
	}
	return nil
}

// isReadFor reports whether nothing can change what a load has read before it is compared.
func isReadFor(load, comparison flow.Site) bool {
	fn := load.Frame.Func
	mayChangeIt := func(instr ir.Instr) bool { return instr.Op == ir.Store || instr.Op == ir.Invoke }
	return fn.BlockOf(load.Reg) == fn.BlockOf(comparison.Reg) && !slices.ContainsFunc(fn.Instrs[load.Reg:comparison.Reg], mayChangeIt)
}

// onlyPlace leaves out the members of a list, which one place stands for.
func onlyPlace(address *flow.Value) *flow.Object {
	place := address.Only()
	if place == nil || address.Open || isElement(place.Path()) || place.Holder() == nil {
		return nil
	}
	if read := place.Holder().API.Read; read != nil && read.Op == framework.List {
		return nil
	}
	return place
}
