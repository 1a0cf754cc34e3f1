package wiring

import (
	"github.com/reconcilelint/reconcilelint/internal/digest"
	"github.com/reconcilelint/reconcilelint/internal/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Change is something that happens to a watched object.
type Change struct {
	Event *framework.EventNames
	// Parts is what an update changes. With none it is a resync.
	Parts flow.Part
	// Deleting says that the object has a deletion timestamp.
	Deleting bool
}

// The changes that are no update of a part.
var (
	Created  = Change{Event: framework.CreateEvent}
	Deleted  = Change{Event: framework.DeleteEvent}
	Resynced = Change{Event: framework.UpdateEvent}
)

// Updated is a write that changes the given parts.
func Updated(parts flow.Part) Change { return Change{Event: framework.UpdateEvent, Parts: parts} }

// differences adds to the written parts those that the API server changes with them.
// It is not exact if the generation may or may not follow.
func (c Change) differences(kind digest.Kind) (parts flow.Part, exact bool) {
	if c.Parts == 0 {
		return 0, true
	}
	parts = c.Parts | flow.Version
	if c.Parts&(flow.Spec|flow.Deletion) == 0 && (c.Parts&flow.Annotations == 0 || !framework.AnnotationsBumpGeneration(kind)) {
		return parts, true
	}
	counts, never := framework.HasGeneration(kind)
	if !never {
		parts |= flow.Generation
	}
	return parts, counts || never
}
