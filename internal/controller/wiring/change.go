package wiring

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Change is something that happens to a watched object.
type Change struct {
	Event *framework.EventNames
	// Parts is what an update changes. With none it is a resync.
	Parts flow.Part
	// Field, if set, is all that it changes of them.
	Field string
	// Deleting says that the object has a deletion timestamp.
	Deleting bool
}

// The changes that are no update of one part.
var (
	Created  = Change{Event: framework.CreateEvent}
	Deleted  = Change{Event: framework.DeleteEvent}
	Resynced = Change{Event: framework.UpdateEvent}
	// AnyUpdate changes all that a user or a controller can.
	AnyUpdate = Updated(flow.Spec | flow.Status | flow.Metadata)
	// MarkedForDeletion is all that happens to a deleted object for as long as a finalizer holds it.
	MarkedForDeletion = Change{Event: framework.UpdateEvent, Parts: flow.Deletion, Deleting: true}
)

// Updated is a write that changes the given parts.
func Updated(parts flow.Part) Change { return Change{Event: framework.UpdateEvent, Parts: parts} }

// Edited is a write that changes one field.
func Edited(field string) Change {
	return Change{Event: framework.UpdateEvent, Parts: flow.PartOf(field), Field: field}
}

// differences adds to the written parts those that the API server changes with them.
// It is not exact if the generation may or may not follow.
func (e *evaluator) differences(change Change, kind framework.Kind) (parts flow.Part, exact bool) {
	if change.Parts == 0 {
		return 0, true
	}
	facts := e.world.Program.KindFacts(kind)
	parts = change.Parts | flow.Version
	if change.Parts&raiseGeneration(facts) == 0 {
		return parts, true
	}
	if facts.HasGeneration != framework.No {
		parts |= flow.Generation
	}
	return parts, facts.HasGeneration != framework.Unknown
}

// raiseGeneration returns the parts whose change the API server counts.
func raiseGeneration(facts framework.KindFacts) flow.Part {
	parts := flow.Spec | flow.Deletion
	if facts.Has(framework.AnnotationsRaiseGeneration) {
		parts |= flow.Annotations
	}
	if facts.Has(framework.LabelsRaiseGeneration) {
		parts |= flow.Labels
	}
	if facts.HasStatusSubresource == framework.No {
		parts |= flow.Status
	}
	return parts
}
