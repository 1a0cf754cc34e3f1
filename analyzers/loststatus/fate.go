package loststatus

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

// fate sums up the courses of one edit.
type fate struct {
	// saved says that some path stores the edit, or may.
	saved bool
	// lost is the most telling course that does not.
	lost course
	// released says that a finalizer comes off after it, so that nobody may be left to read it.
	released bool
}

// fates follows each of the edits to the end of the run.
func (s *scope) fates(edits []*flow.Effect) map[*flow.Effect]*fate {
	fates := map[*flow.Effect]*fate{}
	for _, edit := range edits {
		fates[edit] = new(fate)
	}
	for _, graph := range s.graphs {
		for _, event := range graph.Events() {
			if fate := fates[event.Effect]; event.Kind == paths.Acted && fate != nil && !fate.saved {
				fate.saved = isPlainlySaved(graph, event)
			}
		}
	}
	open := map[*flow.Effect]bool{}
	for _, edit := range edits {
		if !fates[edit].saved || isReply(edit) {
			open[edit] = true
		}
	}
	if len(open) == 0 {
		return fates
	}
	step := func(c course, event *paths.Event, next func(course)) {
		if c.edit == nil {
			if event.Kind == paths.Acted && open[event.Effect] {
				next(course{edit: event.Effect})
			}
			next(c)
			return
		}
		c, saved := c.after(event)
		fate := fates[c.edit]
		fate.saved, fate.released = fate.saved || saved, fate.released || event.Releases()
		// Only a value that cannot be had again is worth following once some path has saved it.
		if !saved && event.Kind != paths.Failed && (!fate.saved || isReply(c.edit)) {
			next(c)
		}
	}
	for _, graph := range s.graphs {
		for _, end := range paths.Trace(graph, course{}, step) {
			if c := end.State; c.edit != nil && c.rank() > fates[c.edit].lost.rank() {
				fates[c.edit].lost = c
			}
		}
	}
	return fates
}

// isPlainlySaved spares most edits the search: something that may save the edit can follow, and nothing that overwrites it.
func isPlainlySaved(graph *paths.Graph, edit *paths.Event) bool {
	future := graph.After(edit, nil)
	if future.IsDoubtful() {
		return true
	}
	saved, overwritten := false, false
	for _, event := range future.Effects() {
		if event.Did(flow.CallsOutOfView) {
			return true
		}
		if event.Did(flow.Remote) {
			c, saves := course{edit: edit.Effect}.after(event)
			saved, overwritten = saved || saves, overwritten || c.wrong != nil && model.Refills(c.wrong)
		}
	}
	return saved && !overwritten
}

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
	effect, object := event.Effect, c.edit.Objects[0]
	switch {
	case event.Kind == paths.Unfollowed, event.Did(flow.CallsOutOfView):
		return c, true
	case event.Kind != paths.Acted:
		return c, false
	case event.Did(flow.Edits):
		// The value is put back after it was overwritten, or is set on another copy too.
		elsewhere := !slices.Contains(effect.Objects, object) && mayBeOfKind(effect, object.API.Kind)
		return c, (elsewhere || c.wrong != nil && effect != c.edit) && flow.Overlap(effect.Path, c.edit.Path)
	case event.Did(flow.Writes) && c.isCarriedBy(effect):
		if c.wrong == nil || !model.Refills(c.wrong) || !model.ActsOnlyOn(effect, object) {
			return c, true
		}
		if c.late == nil {
			c.late = effect
		}
	case c.wrong != nil:
	case model.ActsOnlyOn(effect, object) && (effect.Op == framework.Update || effect.Op == framework.Patch || effect.Op == framework.Get):
		c.wrong = effect
	case event.Did(flow.Remote):
		c.busy = true
	}
	return c, false
}

// isCarriedBy reports whether a write may store the edited part of the edited object.
func (c course) isCarriedBy(write *flow.Effect) bool {
	object := c.edit.Objects[0]
	bothParts := write.Has(framework.WithStatus) || write.Op == framework.KubeHelper
	if !mayBeOfKind(write, object.API.Kind) || !bothParts && write.Has(framework.StatusOnly) != isStatus(c.edit) {
		return false
	}
	// Only a copy that was fetched apart is known not to hold the edit.
	return len(write.Objects) == 0 || slices.ContainsFunc(write.Objects, func(other *flow.Object) bool {
		read := other.API.Read
		return other.Original() == object.Original() || read == nil || read.Op != framework.Get
	})
}

func isStatus(edit *flow.Effect) bool { return flow.PartOf(edit.Path) == flow.Status }

func isReply(edit *flow.Effect) bool {
	return slices.ContainsFunc(edit.Stored.Origins(), func(origin *flow.Object) bool {
		return origin.Source == flow.Reply && origin.Made != nil && origin.Made.Has(framework.Mutates)
	})
}

func mayBeOfKind(effect *flow.Effect, kind framework.Kind) bool {
	kinds := effect.Kinds()
	return len(kinds) == 0 || slices.ContainsFunc(kinds, func(other framework.Kind) bool { return framework.SameKind(kind, other) })
}
