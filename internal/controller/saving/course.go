package saving

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// course is what has become of one edit on one path.
type course struct {
	edit *flow.Effect
	// wrong is the first call on the object that does not carry the edit: a write to its other part, or a read.
	wrong *flow.Effect
	// late is a write that would have carried the edit, had wrong not overwritten it.
	late *flow.Effect
	// busy says that other remote work came between the edit and wrong.
	busy bool
}

// rank is higher for a course that tells more.
func (c course) rank() int {
	switch {
	case c.edit == nil:
		return 0
	case c.wrong == nil:
		return 1
	case c.late == nil:
		return 2
	}
	return 3
}

// after returns the course past an event, and whether the event may save the edit.
func (c course) after(event *paths.Event) (course, bool) {
	effect := event.Effect
	switch {
	case event.Kind != paths.Acted:
	case event.Did(flow.Edits):
		return c, c.isRepeatedBy(effect)
	case event.Did(flow.Writes) && c.isCarriedBy(effect):
		if !c.isOverwritten() || !model.ActsOnlyOn(effect, c.object()) {
			return c, true
		}
		if c.late == nil {
			c.late = effect
		}
	case c.wrong != nil:
	case model.ActsOnlyOn(effect, c.object()) && (isChange(effect.Op) || effect.Op == framework.Get):
		c.wrong = effect
	case event.Did(flow.Remote):
		c.busy = true
	}
	return c, false
}

func (c course) object() *flow.Object { return c.edit.Objects[0] }

// isOverwritten reports whether the server's reply has replaced the edited object in memory.
func (c course) isOverwritten() bool { return c.wrong != nil && model.Refills(c.wrong) }

// isRepeatedBy reports whether another edit puts the value back after it was overwritten, or sets it on another copy too.
func (c course) isRepeatedBy(edit *flow.Effect) bool {
	isOnCopy := !slices.Contains(edit.Objects, c.object()) && mayBeOfKind(edit, c.object().API.Kind)
	isPutBack := c.wrong != nil && edit != c.edit
	return (isOnCopy || isPutBack) && flow.Overlap(edit.Path, c.edit.Path)
}

// isCarriedBy reports whether a write may take the edited part of the edited object. An edit
// that goes into a dry run has done what it was made for.
func (c course) isCarriedBy(write *flow.Effect) bool {
	isHelper := write.Op == framework.KubeHelper && !write.Has(framework.Uncached)
	takesAnyPart := write.Has(framework.WithStatus|framework.OtherSubresource|framework.DryRun) || isHelper
	takesPart := takesAnyPart || write.Has(framework.StatusOnly) == isStatus(c.edit)
	if !takesPart || !mayBeOfKind(write, c.object().API.Kind) {
		return false
	}
	// Only a copy that was fetched apart is known not to hold the edit.
	return len(write.Objects) == 0 || hasOwnBody(write) || slices.ContainsFunc(write.Objects, func(other *flow.Object) bool {
		read := other.API.Read
		return other.Original() == c.object().Original() || read == nil || read.Op != framework.Get
	})
}

// hasOwnBody recognises a patch that is not computed from the object which it names, and so may hold anything.
func hasOwnBody(write *flow.Effect) bool {
	return write.Op == framework.Patch && !slices.ContainsFunc(write.Args, func(arg *flow.Value) bool {
		return slices.ContainsFunc(arg.Objects(), func(patch *flow.Object) bool {
			return patch.Role() == framework.PatchBase || patch.Role() == framework.ApplyPatch
		})
	})
}

func isStatus(edit *flow.Effect) bool { return flow.PartOf(edit.Path) == flow.Status }

func mayBeOfKind(effect *flow.Effect, kind framework.Kind) bool {
	kinds := effect.Kinds()
	return len(kinds) == 0 || slices.ContainsFunc(kinds, func(other framework.Kind) bool { return framework.SameKind(kind, other) })
}
