package stuckfinalizer

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

func checkNeverRemoved(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	if pass.Run.Root.Actions&flow.CallsOutOfView != 0 || pass.Framework.SavesObject() || pass.Work.Func.Package != c.Path {
		return nil
	}
	var findings []report.Finding
	for _, event := range pass.NotDeleting.Events() {
		if !event.Does(framework.AddFinalizer) || !event.Effect.Own {
			continue
		}
		name, known := finalizerName(event.Effect)
		at, ok := pass.Place(event.Site)
		if known && ok && !mayBeRemoved(c, name) && !isPublished(c.Pass.Pkg, name) {
			findings = append(findings, report.Finding{At: at, Message: fmt.Sprintf(
				"the finalizer %q is added and nothing removes it, so %s is never deleted; remove it when the deletion timestamp is set", name, pass.Subject())})
		}
	}
	return findings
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

// mayBeRemoved reports whether any code of the package, or any that its passes run, may take a finalizer off.
func mayBeRemoved(c *rule.ModelContext, name string) bool {
	judged := map[*ir.Instr]bool{}
	funcs := slices.Clone(c.Unit.Funcs)
	for _, pass := range c.Reconciles {
		for _, effect := range pass.Run.Effects {
			if effect.Op == framework.KubeHelper && effect.Own && !model.AddsFinalizer(effect) || effect.Detail == framework.RemovesFinalizer {
				return true
			}
			if other, known := effect.Stored.Const(); effect.Op == framework.RemoveFinalizer && (!known || other == name) {
				return true
			}
			judged[effect.Instr()] = effect.Op == framework.AddFinalizer || effect.Op == framework.RemoveFinalizer
		}
		for frame := range pass.Run.Root.Frames() {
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
