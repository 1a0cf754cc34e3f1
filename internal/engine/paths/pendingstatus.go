package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// pendingStatusesOf lists the structs that a run assigns, whole, to the status of the reconciled object.
func pendingStatusesOf(run *flow.Run) (pendingStatuses []*flow.Object) {
	for _, effect := range run.Effects {
		if effect.Own && effect.Op == framework.SetField && effect.Path == framework.StatusField {
			pendingStatuses = append(pendingStatuses, effect.Stored.Objects()...)
		}
	}
	return pendingStatuses
}

// emitPendingEdit records a constant being stored in a field of a pending status. It has no action, since the object is as it was.
func (b *builder) emitPendingEdit(c *cursor) {
	site := flow.Site{Frame: b.frame, Reg: c.reg}
	field, stored := site.Operand(0).Only(), site.Operand(1)
	if _, isConst := stored.Const(); !isConst || field == nil || field.Holder() != nil || !slices.Contains(b.pendingStatuses, field.Parent) {
		return
	}
	if b.pendingEdits[site] == nil {
		b.pendingEdits[site] = &flow.Effect{
			Site: site, Meaning: framework.Meaning{Op: framework.SetField}, Own: true, Path: framework.StatusField + "." + field.Field, Stored: stored,
		}
	}
	c.node.events = append(c.node.events, b.acted(b.pendingEdits[site]))
}

// SetsOwn reports whether e changes the reconciled object in memory, or a struct that becomes its status.
func (e *Event) SetsOwn() bool { return e.EditsOwn() || e.Does(framework.SetField) && e.Effect.Own }
