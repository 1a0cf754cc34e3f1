package stuckfinalizer

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/digest"
	"github.com/reconcilelint/reconcilelint/internal/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/ir"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/paths"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// removal is a finalizer taken off in memory, and a status write that did not carry that.
type removal struct{ release, status *paths.Event }

// isUndone reports whether the reply to the status write has put the finalizer back in memory.
func (s removal) isUndone() bool {
	objects := s.release.Effect.Objects
	return s.status != nil && len(objects) == 1 && model.Refills(s.status.Effect) && model.ActsOnlyOn(s.status.Effect, objects[0])
}

func checkUnsaved(pass *model.Pass) []report.Finding {
	if pass.Framework.SavesObject() {
		return nil
	}
	saved := map[*paths.Event]bool{}
	ends := paths.Trace(pass.Deleting, removal{}, func(s removal, event *paths.Event, next func(removal)) {
		switch {
		case event.Kind == paths.Failed && s.release != nil:
			return
		case s.release == nil:
			if event.Releases() && event.Effect.Op == framework.RemoveFinalizer {
				next(removal{release: event})
			}
		case event.Releases() && s.status != nil:
			saved[s.release] = true
			return
		case event.Did(flow.Writes) && s.isUndone() && model.ActsOnlyOn(event.Effect, s.status.Effect.Objects[0]):
		case event.Kind == paths.Doubted, event.Did(flow.Obscure), event.Did(flow.Writes) && maySave(pass, event.Effect):
			saved[s.release] = true
			return
		case event.Did(flow.Writes) && event.Effect.Own && !s.isUndone():
			s.status = event
		}
		next(s)
	})
	var findings []report.Finding
	for _, end := range ends {
		s := end.State
		if s.release == nil || saved[s.release] || model.Escapes(pass.Run, s.release.Effect.Objects) {
			continue
		}
		at, ok := pass.Place(s.release.Site)
		if !ok {
			continue
		}
		finding := report.Finding{At: at, Message: fmt.Sprintf(
			"the finalizer is removed only in memory, so %s is never deleted; save it with Update or Patch", pass.Subject())}
		if s.status != nil {
			finding.Message = fmt.Sprintf("the finalizer is removed in memory and the next write is of the status, which does not save that, "+
				"so %s is never deleted; remove it after that write, then Update or Patch", pass.Subject())
			finding.Add(s.status, "a write of the status leaves the finalizers as they were")
		}
		finding.Add(end.Return, "the pass ends without saving the removal")
		findings = append(findings, finding)
	}
	return findings
}

func maySave(pass *model.Pass, write *flow.Effect) bool {
	kinds := write.Kinds()
	return model.MaySaveFinalizers(write) && (write.Own || len(kinds) == 0 ||
		slices.ContainsFunc(kinds, func(kind digest.Kind) bool { return framework.SameKind(kind, pass.Primary) }))
}

func checkNeverRemoved(c *rule.Context, pass *model.Pass) []report.Finding {
	if pass.Run.Root.Deeds&flow.Obscure != 0 || pass.Framework.SavesObject() || pass.Work.Func.Package != c.Path {
		return nil
	}
	var findings []report.Finding
	for _, event := range pass.Live.Events() {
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
func mayBeRemoved(c *rule.Context, name string) bool {
	judged := map[*ir.Instr]bool{}
	funcs := slices.Clone(c.Unit.Funcs)
	for _, pass := range c.Passes {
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
