package query

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isImplied reports whether a missing object has more often gone for good, or is another's, than it is yet to come:
// a status or a binding has recorded its name, it is named after the reconciled object's namespace, or it is sought in another cluster.
func (r *review) isImplied(w *Wait) bool {
	if w.On != Arrival || w.IsJustMade || w.read.Op != framework.Get || w.read.Key == framework.None {
		return false
	}
	name := r.keyField(w.read, framework.NameField).Origins()
	isRecorded := func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && (origin.Part() == flow.Status || framework.IsBinding(holder.API.Kind, origin.Path()))
	}
	isOwnNamespace := func(origin *flow.Object) bool {
		return isOwnField(origin) && origin.Field == framework.NamespaceField || origin.Source == flow.Request && asksForNamespace(w.read)
	}
	isGiven := func(origin *flow.Object) bool {
		return origin.Holder() != nil && origin.Part() == flow.Spec && !isOwnField(origin) && !isRecorded(origin)
	}
	return slices.ContainsFunc(name, isRecorded) && !slices.ContainsFunc(name, isGiven) || len(name) == 1 && isOwnNamespace(name[0]) || r.usesSecondClient(w.read)
}

// asksForNamespace reports whether the name in a Get's own key literal is a namespace. Origins do not tell a request's fields apart.
func asksForNamespace(read *flow.Effect) bool {
	fn, args := read.Frame.Func, read.Instr().Args
	isField := func(reg ir.Reg, name string) bool {
		return reg != ir.NoReg && fn.Instrs[reg].Op == ir.Field && fn.Instrs[reg].Name == name
	}
	return int(read.Key) < len(args) && slices.ContainsFunc(fn.Instrs, func(store ir.Instr) bool {
		return store.Op == ir.Store && isField(store.Args[0], framework.NameField) && fn.Instrs[store.Args[0]].Args[0] == unloaded(fn, args[read.Key]) &&
			isField(unloaded(fn, store.Args[1]), framework.NamespaceField)
	})
}

// usesSecondClient reports whether the reconciler reads its own object through another of its fields, of the same type.
func (r *review) usesSecondClient(read *flow.Effect) bool {
	i := slices.IndexFunc(r.model.Run.Effects, func(effect *flow.Effect) bool { return effect.Own && effect.Op == framework.Get })
	// Each kind has a store of its own.
	if i < 0 || read.Has(framework.Shared) {
		return false
	}
	own := r.model.Run.Effects[i]
	first, second := clientField(own), clientField(read)
	return first.IsValid() && second.IsValid() && first.Instr().Name != second.Instr().Name && first.Instr().Type == second.Instr().Type &&
		first.Operand(0).Meets(second.Operand(0)) && !own.Argument(0).Meets(read.Argument(0))
}

// clientField returns the selection of the field that holds the client of a call. It is not valid if there is none.
func clientField(call *flow.Effect) flow.Site {
	fn := call.Frame.Func
	if args := call.Instr().Args; len(args) > 0 {
		if reg := unloaded(fn, args[0]); reg != ir.NoReg && fn.Instrs[reg].Op == ir.Field {
			return flow.Site{Frame: call.Frame, Reg: reg}
		}
	}
	return flow.Site{}
}

// unloaded returns the address that a value is loaded from, or else the value.
func unloaded(fn *ir.Func, reg ir.Reg) ir.Reg {
	if reg != ir.NoReg && fn.Instrs[reg].Op == ir.Load {
		return fn.Instrs[reg].Args[0]
	}
	return reg
}

// isForMode reports whether the waiting side has found a plain field of a status to have one value, which says nothing of progress.
func (w *Wait) isForMode() bool {
	if w.On != OtherStatus || !w.event.IsBranch() || strings.Contains(w.Field, framework.ConditionsField) {
		return false
	}
	_, equal, compares := w.event.Equates()
	return compares && equal && !w.isNotYet()
}
