package query

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// KeptFinalizer is one that a pass adds to its object and that nothing takes off.
type KeptFinalizer struct {
	At   Position
	Name string
}

// listAddedFinalizers lists those with a constant name. Which of them are kept shows only beside the other passes.
func (r *review) listAddedFinalizers() (finalizers []KeptFinalizer) {
	if r.model.Run.Root.Actions&flow.CallsOutOfView != 0 || r.model.Framework.SavesObject() || r.model.Work.Func.Package != r.pkg.Path {
		return nil
	}
	for _, event := range r.model.NotDeleting.Events() {
		if !event.Does(framework.AddFinalizer) || !event.Effect.Own {
			continue
		}
		name, known := finalizerName(event.Effect)
		at, ok := r.model.Place(event.Site)
		if known && ok {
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
	members := list.Site.Input(1)
	if len(members.Instr().Args) != 1 {
		return "", false
	}
	return members.Operand(0).Const()
}

// FinalizerUse is what a pass does with finalizers, as far as that bears on the package's other passes.
type FinalizerUse struct {
	// Adds and Releases say that it is seen to put one on its object, and to take one off.
	Adds, Releases bool
	// Removes lists the finalizers that it takes off any object. RemovesAny says that it may take off others.
	Removes    []string
	RemovesAny bool
	// Edits lists the instructions at which it is seen to do either.
	Edits []Instruction
}

// Instruction names one in a function.
type Instruction struct {
	Func string
	Reg  int32
}

func (r *review) finalizerUse() FinalizerUse {
	use := FinalizerUse{Releases: slices.ContainsFunc(r.model.Deleting.Events(), (*paths.Event).Releases)}
	for _, effect := range r.model.Run.Effects {
		use.Adds = use.Adds || effect.Own && model.AddsFinalizer(effect)
		isHandedToHelper := effect.Op == framework.KubeHelper && effect.Own && !model.AddsFinalizer(effect)
		use.RemovesAny = use.RemovesAny || isHandedToHelper || effect.Detail == framework.RemovesFinalizer
		if effect.Op == framework.RemoveFinalizer {
			removed, known := effect.Stored.Const()
			use.Removes, use.RemovesAny = append(use.Removes, removed), use.RemovesAny || !known
		}
		if effect.Op == framework.AddFinalizer || effect.Op == framework.RemoveFinalizer {
			use.Edits = append(use.Edits, Instruction{effect.Frame.Func.ID, int32(effect.Reg)})
		}
	}
	return use
}

// compareFinalizers withdraws what one pass seems to get wrong and another puts right.
func (p *Package) compareFinalizers(pkg *types.Package) {
	for _, r := range p.reconciles {
		r.KeptFinalizers = slices.DeleteFunc(r.KeptFinalizers, func(kept KeptFinalizer) bool {
			return p.mayRemoveFinalizer(kept.Name) || isPublished(pkg, kept.Name)
		})
		if r.UnprotectedChange != nil && p.isSecondWorker(r) {
			r.UnprotectedChange = nil
		}
	}
}

// mayRemoveFinalizer reports whether any code of the package, or any that its passes run, may take a finalizer off.
func (p *Package) mayRemoveFinalizer(name string) bool {
	judged := map[Instruction]bool{}
	for _, r := range p.reconciles {
		if r.Finalizers.RemovesAny || slices.Contains(r.Finalizers.Removes, name) {
			return true
		}
		for _, edit := range r.Finalizers.Edits {
			judged[edit] = true
		}
	}
	funcs := slices.Clone(p.model.Unit.Funcs)
	for id := range p.model.InPass {
		funcs = append(funcs, p.model.Program.Func(id))
	}
	return slices.ContainsFunc(funcs, func(fn *ir.Func) bool {
		for i := range fn.Instrs {
			if touchesFinalizers(fn, &fn.Instrs[i]) && !judged[Instruction{fn.ID, int32(i)}] {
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
