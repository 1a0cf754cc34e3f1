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
	// IsOwnTask says that the pass itself cleans up when its object is deleted, so that no other is meant to take it off.
	IsOwnTask bool
}

// listAddedFinalizers lists those with a constant name. Which of them are kept shows only beside the other passes.
func (r *review) listAddedFinalizers() (finalizers []KeptFinalizer) {
	mayRemoveUnseen := r.model.Run.Root.Actions&flow.CallsOutOfView != 0 && !r.releasesByAnotherName()
	if mayRemoveUnseen || r.model.Framework.SavesObject() || r.model.Work.Func.Package != r.pkg.Path {
		return nil
	}
	for _, event := range r.model.NotDeleting.Events() {
		if !event.Does(framework.AddFinalizer) || !event.Effect.Own {
			continue
		}
		name, known := finalizerName(event.Effect)
		at, ok := r.model.Place(event.Site)
		if known && ok {
			finalizers = append(finalizers, KeptFinalizer{At: at, Name: name, IsOwnTask: r.cleansUpOnDeletion()})
		}
	}
	return finalizers
}

// releasesByAnotherName reports whether the pass takes a finalizer off its object, and it is none of those that it puts on.
func (r *review) releasesByAnotherName() bool {
	names := map[framework.Op][]string{}
	for _, edit := range r.model.Run.Effects {
		if edit.Own && (edit.Op == framework.AddFinalizer || edit.Op == framework.RemoveFinalizer) {
			name, _ := finalizerName(edit)
			names[edit.Op] = append(names[edit.Op], name)
		}
	}
	removed := names[framework.RemoveFinalizer]
	return len(removed) > 0 && !slices.ContainsFunc(removed, func(name string) bool { return name == "" || slices.Contains(names[framework.AddFinalizer], name) })
}

func (r *review) cleansUpOnDeletion() bool {
	return slices.ContainsFunc(r.model.Deleting.Events(), func(event *paths.Event) bool {
		return event.ChangesOthers() && r.model.NotDeleting.Acted(event.Effect) == nil
	})
}

// finalizerName returns the finalizer that a helper is given, or that is appended to the list.
func finalizerName(edit *flow.Effect) (string, bool) {
	if name, isGiven := edit.Stored.Const(); isGiven {
		return name, true
	}
	list := edit.Input(len(edit.Instr().Args) - 1)
	if list.Reg == ir.NoReg {
		return "", false
	}
	switch list.Instr().Op {
	case ir.Append:
		if members := list.Input(1); members.Reg != ir.NoReg && members.Instr().Op == ir.List && len(members.Instr().Args) == 1 {
			return members.Operand(0).Const()
		}
	case ir.Invoke:
		return onlyText(list)
	}
	return "", false
}

// onlyText returns the constant from which, with nothing else, a call makes one list of another.
func onlyText(call flow.Site) (string, bool) {
	if results := call.Instr().Call.Results; len(call.Instr().Args) != 2 || len(results) != 1 || results[0].Shape != ir.Collection {
		return "", false
	}
	if text, isConst := call.Operand(0).Const(); isConst {
		return text, true
	}
	return call.Operand(1).Const()
}

// FinalizerUse is what a pass does with finalizers, as far as that bears on the package's other passes.
type FinalizerUse struct {
	// Adds and Releases say that it is seen to put one on its object, and to take one off.
	Adds, Releases bool
	// Removes lists the finalizers that it takes off any object. RemovesAny says that it may take off others,
	// and RemovesAnyOf that it may only from objects of those kinds.
	Removes      []string
	RemovesAny   bool
	RemovesAnyOf []framework.Kind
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
			removed, isNamed := finalizerName(effect)
			switch kinds := effect.Kinds(); {
			case isNamed:
				use.Removes = append(use.Removes, removed)
			case len(kinds) == 1 && framework.IsKnown(kinds[0]):
				use.RemovesAnyOf = append(use.RemovesAnyOf, kinds[0])
			default:
				use.RemovesAny = true
			}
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
			return p.mayRemoveFinalizer(kept.Name, r.Primary) || !kept.IsOwnTask && isPublished(pkg, kept.Name)
		})
		if r.UnprotectedChange != nil && p.isSecondWorker(r) {
			r.UnprotectedChange = nil
		}
	}
}

// mayRemoveFinalizer reports whether any code of the package, or any that its passes run, may take a finalizer off.
func (p *Package) mayRemoveFinalizer(name string, from framework.Kind) bool {
	mayBeOwner := func(kind framework.Kind) bool { return !framework.IsKnown(from) || framework.SameKind(kind, from) }
	judged := map[Instruction]bool{}
	for _, r := range p.reconciles {
		if r.Finalizers.RemovesAny || slices.Contains(r.Finalizers.Removes, name) || slices.ContainsFunc(r.Finalizers.RemovesAnyOf, mayBeOwner) {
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
