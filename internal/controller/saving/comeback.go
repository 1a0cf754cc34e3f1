package saving

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// ignores reports whether the watches certainly drop a change to those parts of the reconciled object.
func (s *Scope) ignores(parts flow.Part) bool {
	return s.Pass != nil && len(s.Pass.WatchesOn(s.Pass.Primary)) > 0 && s.Pass.Admits(s.Pass.Primary, wiring.Updated(parts)) == paths.No
}

// GoesUnnoticed reports whether no watch passes on the write that drops an edit, should it change anything.
func (s *Scope) GoesUnnoticed(loss Loss) bool {
	if !loss.Call.Own {
		return s.Pass.Admits(loss.Kind, wiring.Created) == paths.No
	}
	var edited flow.Part
	for _, edit := range s.Run.Effects {
		if edit.Action == flow.Edits && edit.Own {
			edited |= flow.PartOf(edit.Path)
		}
	}
	return s.ignores(model.Saved(loss.Call, edited) | flow.Status)
}
