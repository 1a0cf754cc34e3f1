package model

import (
	"go/token"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Escapes reports whether a run hands one of the API objects, or a copy of one, to code that may
// save it where the walk does not see: a library, a goroutine, a channel or longer-lived memory.
func Escapes(run *flow.Run, objects []*flow.Object) bool {
	holds := func(value *flow.Value) bool {
		return slices.ContainsFunc(value.Objects(), func(ref *flow.Object) bool {
			holder := ref.Holder()
			return holder != nil && (ref == holder || ref.Path() == framework.StatusField) &&
				slices.ContainsFunc(objects, func(object *flow.Object) bool { return object.Original() == holder.Original() })
		})
	}
	for frame := range run.Root.Frames() {
		for reg := range frame.Func.Instrs {
			if site := (flow.Site{Frame: frame, Reg: ir.Reg(reg)}); handsOver(run, site, holds) {
				return true
			}
		}
	}
	return false
}

func handsOver(run *flow.Run, site flow.Site, holds func(*flow.Value) bool) bool {
	instr := site.Instr()
	switch instr.Op {
	case ir.Go:
		return site.Actions()&flow.Writes != 0
	case ir.Send:
		return holds(site.Operand(1)) || slices.ContainsFunc(site.Operand(1).Objects(), func(message *flow.Object) bool {
			return holds(&flow.Value{Refs: run.World().Contents(message)})
		})
	case ir.Store, ir.MapStore:
		return holds(site.Operand(len(instr.Args)-1)) && slices.ContainsFunc(site.Operand(0).Objects(), func(location *flow.Object) bool {
			return location.Holder() == nil && (location.Root().ID < run.Root.FirstObject || location.IsOpen())
		}) && !isScratchField(run, site)
	case ir.Invoke, ir.Defer:
		effect := site.Step().Effect
		if effect == nil {
			return false
		}
		if effect.Op == framework.Spawn {
			return site.Actions()&flow.Writes != 0
		}
		keeps := effect.Op == framework.Pure && slices.ContainsFunc(instr.Call.Results, (*ir.Type).IsReference) && !framework.MakesReference(instr.Call.Func) ||
			effect.Op == framework.Fill && effect.Action != flow.Edits || effect.Op == framework.Fill && instr.Call.ErrorResult() >= 0 ||
			effect.Op == framework.KubeHelper || effect.Op == framework.OutOfView || effect.Op == framework.External ||
			effect.Op == framework.DeepCopyInto || effect.Op == framework.IntoContext || effect.Op.IsEnqueue()
		return keeps && slices.ContainsFunc(effect.Args, holds)
	}
	return false
}

// isScratchField reports whether a store is to a private field that no code but the run's looks at.
func isScratchField(run *flow.Run, store flow.Site) bool {
	address := store.Input(0)
	if store.Instr().Op != ir.Store || address.Reg == ir.NoReg || address.Instr().Op != ir.Field || token.IsExported(address.Instr().Name) {
		return false
	}
	ran := run.Root.Funcs()
	field := address.Instr()
	looks := func(instr ir.Instr) bool {
		return instr.Op == ir.Field && instr.Name == field.Name && instr.Owner.Name == field.Owner.Name
	}
	return !slices.ContainsFunc(run.World().Program.Funcs(), func(fn *ir.Func) bool {
		return !ran[fn] && fn.Package == store.Frame.Func.Package && slices.ContainsFunc(fn.Instrs, looks)
	})
}
