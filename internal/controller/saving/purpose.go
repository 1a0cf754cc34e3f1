package saving

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isOnlyForSaving tells a change of the spec from a default that the pass fills in for its own use:
// the function that writes makes it, and nothing reads it afterwards.
func isOnlyForSaving(c course) bool {
	if _, ok := c.wrong.In(c.edit.Frame); !ok {
		return false
	}
	for load := range c.edit.Frame.Sites(ir.Load) {
		if outer, _ := load.In(c.edit.Frame); outer.Reg > c.edit.Reg && readsEdited(load, c.edit) {
			return false
		}
	}
	return true
}

func readsEdited(load flow.Site, edit *flow.Effect) bool {
	return slices.ContainsFunc(load.Operand(0).Objects(), func(location *flow.Object) bool {
		return location.Holder() == edit.Objects[0] && flow.Overlap(location.Path(), edit.Path)
	})
}

// fillsBlank recognises a default: a helper that makes no request sets a field only where it finds it empty.
// Each pass can do that again, so nothing is lost with it.
func fillsBlank(edit *flow.Effect) bool {
	return edit.IsBehind(func(test flow.Site, taken bool) bool {
		instr, instrs := test.Instr(), test.Frame.Func.Instrs
		if test.Frame.Actions&flow.Remote != 0 || instr.Op != ir.Binary || slices.Contains(instr.Args, ir.NoReg) {
			return false
		}
		subject := instr.Args[0]
		if instrs[subject].Op == ir.Len {
			subject = instrs[subject].Args[0]
		}
		findsEmpty := instrs[instr.Args[1]].Op == ir.Zero && taken == (instr.Name == "==")
		return findsEmpty && subject != ir.NoReg && instrs[subject].Op == ir.Load && readsEdited(flow.Site{Frame: test.Frame, Reg: subject}, edit)
	})
}

// isOnlyForStatus reports whether a plain write has nothing else to save, for any caller.
func (s *Scope) isOnlyForStatus(c course) bool {
	object, frame := c.object(), c.wrong.Frame
	edit, ok := c.edit.In(frame)
	if !ok || edit.Reg == c.wrong.Reg || !frame.Func.Dominates(frame.Func.BlockOf(edit.Reg), frame.Func.BlockOf(c.wrong.Reg)) {
		return false
	}
	// Where the object is not both got and written here, another caller may have changed it.
	isFromCaller := object.ID < frame.FirstObject && frame != s.Run.Root
	isFromOutside := !s.isWhole() && object.Original().API.Read == nil
	return !isFromCaller && !isFromOutside && !slices.ContainsFunc(s.Run.Effects, func(other *flow.Effect) bool {
		isUnseen := other.Action == flow.CallsOutOfView || other.Op == framework.KubeHelper
		mayEdit := isUnseen && slices.ContainsFunc(other.Args, func(arg *flow.Value) bool {
			return slices.ContainsFunc(arg.Objects(), func(given *flow.Object) bool { return given.Holder() == object && given.Part() != flow.Status })
		})
		return mayEdit || other.Action == flow.Edits && !isStatus(other) && slices.Contains(other.Objects, object)
	})
}

// mirrorsCopy recognises a whole status taken over from a fresh read of the same object, or from a copy whose status has been written.
func (s *Scope) mirrorsCopy(edit *flow.Effect) bool {
	source := edit.Stored.Only().Holder()
	if source == nil || edit.Path != framework.StatusField {
		return false
	}
	if source != edit.Objects[0] && s.hasSavedStatus(source, edit) {
		return true
	}
	return edit.Own && source.API.Own && source.API.Read != nil && source.API.Read != edit.Objects[0].API.Read && !s.handsOverToSave(edit, source)
}

// hasSavedStatus reports whether every way to an edit leads past a call that writes an object's status.
func (s *Scope) hasSavedStatus(object *flow.Object, edit *flow.Effect) bool {
	return slices.ContainsFunc(s.Run.Effects, func(write *flow.Effect) bool {
		return write.Op.IsWrite() && write.Has(framework.StatusOnly) && slices.Contains(write.Objects, object) && edit.ComesOnlyAfter(write.Site)
	})
}

// handsOverToSave reports whether a status moves to a copy that the same function then sends by a plain write,
// on paths that do not save it from its source.
func (s *Scope) handsOverToSave(edit *flow.Effect, source *flow.Object) bool {
	isSent := slices.ContainsFunc(s.Run.Effects, func(write *flow.Effect) bool {
		call, isInside := write.In(edit.Frame)
		return isInside && call.Reg > edit.Reg && isPlainWriteOf(write, edit.Objects[0])
	})
	return isSent && !slices.ContainsFunc(s.Run.Effects, func(write *flow.Effect) bool {
		return write.Has(framework.StatusOnly|framework.WithStatus) && slices.Contains(write.Objects, source) && s.shareAPath(edit, write)
	})
}

// shareAPath reports whether both calls can succeed in one run.
func (s *Scope) shareAPath(a, b *flow.Effect) bool { return s.leadsTo(a, b) || s.leadsTo(b, a) }

func (s *Scope) leadsTo(earlier, later *flow.Effect) bool {
	return slices.ContainsFunc(s.graphs, func(graph *paths.Graph) bool {
		first, second := graph.Acted(earlier), graph.Acted(later)
		return first != nil && second != nil && slices.Contains(graph.After(first, nil).Effects(), second)
	})
}

// stripsStatus recognises a whole status that is emptied, as it is to shape a copy for some other use.
func stripsStatus(edit *flow.Effect) bool {
	return edit.Path == framework.StatusField && edit.Frame.Func.StoresBlank(edit.Reg)
}

// isForDeletion reports whether no pass of a live object makes an edit.
func (s *Scope) isForDeletion(edit *flow.Effect) bool {
	return s.Pass != nil && (s.Pass.NotDeleting == nil || s.Pass.NotDeleting.Acted(edit) == nil)
}
