package query

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// KeptFinalizer is one that a pass adds to its object and that nothing takes off.
type KeptFinalizer struct {
	At   Position
	Name string
}

// KeptFinalizers lists those with a constant name.
func (r *Reconcile) KeptFinalizers() (finalizers []KeptFinalizer) {
	if r.model.Run.Root.Actions&flow.CallsOutOfView != 0 || r.model.Framework.SavesObject() || r.model.Work.Func.Package != r.pkg.Path() {
		return nil
	}
	for _, event := range r.model.NotDeleting.Events() {
		if !event.Does(framework.AddFinalizer) || !event.Effect.Own {
			continue
		}
		name, known := finalizerName(event.Effect)
		at, ok := r.model.Place(event.Site)
		if known && ok && !r.pkg.mayRemoveFinalizer(name) && !isPublished(r.pkg.pass.Pkg, name) {
			finalizers = append(finalizers, KeptFinalizer{At: at, Name: name})
		}
	}
	return finalizers
}

// finalizerName returns the finalizer that a helper is given or that is appended to the list.
func finalizerName(add *flow.Effect) (string, bool) {
	list := add.Stored.Only()
	if list == nil || !list.Site.IsValid() || list.Site.Instr().Op != ir.Append {
		return add.Stored.Const()
	}
	members := flow.Site{Frame: list.Site.Frame, Reg: list.Site.Instr().Args[1]}
	if len(members.Instr().Args) != 1 {
		return "", false
	}
	return members.Operand(0).Const()
}

// mayRemoveFinalizer reports whether any code of the package, or any that its passes run, may take a finalizer off.
func (p *Package) mayRemoveFinalizer(name string) bool {
	judged := map[*ir.Instr]bool{}
	funcs := slices.Clone(p.model.Unit.Funcs)
	for _, other := range p.model.Reconciles {
		for _, effect := range other.Run.Effects {
			isHandedToHelper := effect.Op == framework.KubeHelper && effect.Own && !model.AddsFinalizer(effect)
			if isHandedToHelper || effect.Detail == framework.RemovesFinalizer {
				return true
			}
			if removed, known := effect.Stored.Const(); effect.Op == framework.RemoveFinalizer && (!known || removed == name) {
				return true
			}
			judged[effect.Instr()] = effect.Op == framework.AddFinalizer || effect.Op == framework.RemoveFinalizer
		}
		for frame := range other.Run.Root.Frames() {
			funcs = append(funcs, frame.Func)
		}
	}
	return slices.ContainsFunc(funcs, func(fn *ir.Func) bool {
		for i := range fn.Instrs {
			if !judged[&fn.Instrs[i]] && touchesFinalizers(fn, &fn.Instrs[i]) {
				return true
			}
		}
		return false
	})
}

func touchesFinalizers(fn *ir.Func, instr *ir.Instr) bool {
	switch {
	case instr.Call != nil:
		meaning := instr.Call.Meaning
		return meaning.Op == framework.RemoveFinalizer || meaning.Detail == framework.RemovesFinalizer ||
			meaning.Op == framework.SetField && meaning.Detail == framework.FinalizersField
	case instr.Op == ir.Store && instr.Args[0] != ir.NoReg:
		return fn.Instrs[instr.Args[0]].Name == framework.FinalizersField
	}
	return instr.Op == ir.Const && framework.PatchesFinalizers(instr.Name)
}

// isPublished reports whether another package declares the name, for controllers that may be out of view.
func isPublished(pkg *types.Package, name string) bool {
	for _, imported := range pkg.Imports() {
		for _, member := range imported.Scope().Names() {
			declared, ok := imported.Scope().Lookup(member).(*types.Const)
			if ok && declared.Val().Kind() == constant.String && constant.StringVal(declared.Val()) == name {
				return true
			}
		}
	}
	return false
}
