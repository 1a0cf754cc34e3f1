package loststatus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// lostEdits finds the changes to a status or a spec that go to the wrong write, or to none.
func (s *scope) lostEdits(hasSubresource func(framework.Kind) bool) []report.Finding {
	edits := slices.DeleteFunc(slices.Clone(s.run.Effects), func(edit *flow.Effect) bool {
		if edit.Action != flow.Edits || len(edit.Objects) != 1 || !hasSubresource(edit.Objects[0].API.Kind) {
			return true
		}
		return !isStatus(edit) && !needsPlainWrite(edit) || mirrorsCopy(edit)
	})
	if len(edits) == 0 {
		return nil
	}
	fates := s.fates(edits)
	var findings []report.Finding
	var unsaved []flow.Site
	for _, edit := range edits {
		fate, object := fates[edit], edit.Objects[0]
		c := fate.lost
		var finding report.Finding
		site := origin(edit)
		switch {
		case c.edit == nil || fate.saved && (c.late == nil || !isReply(edit)):
			continue
		case c.wrong != nil && c.wrong.Op.IsWrite() && !model.Refills(c.wrong) && !s.whole && object.API.Read == nil:
			// A clientset leaves its argument alone, so the caller can still save it.
			continue
		case !isStatus(edit):
			if c.wrong == nil || !c.wrong.Has(framework.StatusOnly) || c.busy || !isOnlyForSaving(c) {
				continue
			}
			site, finding.Message = c.wrong.Site, fmt.Sprintf(
				"%s is changed and then sent by %s, which saves nothing else, so the change is lost; save it with a plain Update or Patch",
				edit.Path, model.Describe(c.wrong))
		case c.late != nil:
			site, finding.Message = c.wrong.Site, fmt.Sprintf(
				"%s overwrites the unsaved %s with what the API server has, so the later write of the status does not store it; set the status after this call",
				model.Describe(c.wrong), edit.Path)
		case fate.released:
			continue
		case c.wrong != nil && c.wrong.Op.IsWrite():
			site, finding.Message = c.wrong.Site, fmt.Sprintf(
				"%s is changed and then sent by a plain %s, which ignores the status of a %s, so the change is lost; save it with %s",
				edit.Path, c.wrong.Name(), object.API.Kind.Name(), statusWrite(c.wrong))
		case !s.whole || !edit.Own || edit.Op == framework.Fill || model.Escapes(s.run, edit.Objects) ||
			slices.ContainsFunc(unsaved, func(other flow.Site) bool { return inOneBlock(site, other) }):
			continue
		default:
			unsaved = append(unsaved, site)
			finding.Message = fmt.Sprintf("%s of the %s is set and no write of its status follows, so the change is lost; save the status of this copy before returning",
				edit.Path, object.API.Kind.Name())
		}
		at, ok := s.place(site)
		if !ok {
			continue
		}
		finding.At = at
		finding.Add(origin(edit), "%s is changed in memory", edit.Path)
		if c.late != nil {
			finding.Add(c.late, "this write comes too late")
		} else if c.wrong != nil && isStatus(edit) && c.wrong.Op.IsWrite() && c.wrong.Position() == at && s.isOnlyForStatus(c) {
			finding.Fixes = useStatusWriter(s.Pass, c.wrong)
		}
		findings = append(findings, finding)
	}
	return findings
}

// needsPlainWrite reports whether a write of the status drops an edit. Built-in kinds take metadata
// with their status, and the removal of a finalizer is stuckfinalizer's concern.
func needsPlainWrite(edit *flow.Effect) bool {
	isMetadata := edit.Op == framework.AddFinalizer || flow.PartOf(edit.Path)&(flow.Labels|flow.Annotations) != 0
	return edit.Op != framework.Fill && edit.Path != "" &&
		(strings.HasPrefix(edit.Path, framework.SpecField) || isMetadata && !framework.IsBuiltIn(edit.Objects[0].API.Kind))
}

// origin returns the edit, or the call of the setter that makes it.
func origin(edit *flow.Effect) flow.Site {
	site := edit.Site
	for site.Frame.Actions&flow.Remote == 0 && site.Frame.Caller.IsValid() {
		site = site.Frame.Caller
	}
	return site
}

func inOneBlock(a, b flow.Site) bool {
	return a.Frame == b.Frame && a.Frame.Func.BlockOf(a.Reg) == a.Frame.Func.BlockOf(b.Reg)
}

func statusWrite(plain *flow.Effect) string {
	if model.Refills(plain) {
		return framework.StatusWriterMethod + "()." + plain.Name()
	}
	return "Update" + framework.StatusWriterMethod
}

// isOnlyForSaving tells a change of the spec from a default that the pass fills in for its own use:
// the function that writes makes it, and nothing reads it afterwards.
func isOnlyForSaving(c course) bool {
	if _, ok := c.wrong.In(c.edit.Frame); !ok {
		return false
	}
	for frame := range c.edit.Frame.Frames() {
		for reg := range frame.Func.Instrs {
			site := flow.Site{Frame: frame, Reg: ir.Reg(reg)}
			if outer, _ := site.In(c.edit.Frame); site.Instr().Op != ir.Load || outer.Reg <= c.edit.Reg {
				continue
			}
			if slices.ContainsFunc(site.Operand(0).Objects(), func(location *flow.Object) bool {
				return location.Holder() == c.edit.Objects[0] && flow.Overlap(location.Path(), c.edit.Path)
			}) {
				return false
			}
		}
	}
	return true
}

// isOnlyForStatus reports whether a plain write has nothing else to save, for any caller.
func (s *scope) isOnlyForStatus(c course) bool {
	object, fn := c.edit.Objects[0], c.wrong.Frame.Func
	edit, ok := c.edit.In(c.wrong.Frame)
	if !ok || edit.Reg == c.wrong.Reg || !fn.Dominates(fn.BlockOf(edit.Reg), fn.BlockOf(c.wrong.Reg)) {
		return false
	}
	// Where the object is not both got and written here, another caller may have changed it.
	if object.ID < c.wrong.Frame.FirstObject && c.wrong.Frame != s.run.Root || !s.whole && object.Original().API.Read == nil {
		return false
	}
	return !slices.ContainsFunc(s.run.Effects, func(other *flow.Effect) bool {
		return other.Action == flow.Edits && !isStatus(other) && slices.Contains(other.Objects, object)
	})
}

// mirrorsCopy recognises a whole status taken over from a fresh read of the same object, which is saved by itself.
func mirrorsCopy(edit *flow.Effect) bool {
	source := edit.Stored.Only()
	if source == nil || edit.Path != framework.StatusField || source.Holder() == nil {
		return false
	}
	return edit.Own && source.Holder().API.Own && source.Holder().API.Read != nil && source.Holder().API.Read != edit.Objects[0].API.Read
}
