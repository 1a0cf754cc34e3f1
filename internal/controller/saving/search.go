package saving

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// courses sums up the paths from one edit.
type courses struct {
	// saved says that some path stores the edit, or may.
	saved bool
	// lost is the most telling course that does not.
	lost course
	// released says that a finalizer comes off after it, so that nobody may be left to read it.
	released bool
	// mayBePostponed says that one path which overwrites it is a loss, since the controller ignores its own status.
	mayBePostponed bool
	// unseen is an event after the edit that hides what becomes of it.
	unseen *paths.Event
}

// hides reports whether what follows an event is not known.
func hides(event *paths.Event) bool {
	return event.Kind == paths.Unfollowed || event.Did(flow.CallsOutOfView)
}

// follow takes each of the edits to the end of the run.
func (s *Scope) follow(edits []*flow.Effect) map[*flow.Effect]*courses {
	all := map[*flow.Effect]*courses{}
	for _, edit := range edits {
		all[edit] = new(courses)
	}
	for _, graph := range s.graphs {
		goals := map[editClass]saveGoals{}
		for _, edit := range slices.Backward(edits) {
			all[edit].saved = all[edit].saved || isPlainlySaved(graph, edit, goals)
		}
	}
	for _, edit := range edits {
		all[edit].mayBePostponed = !all[edit].saved && edit.Own && isStatus(edit) && s.ignores(flow.Status)
	}
	if slices.ContainsFunc(edits, func(edit *flow.Effect) bool { return all[edit].isOpen(edit) }) {
		for _, graph := range s.graphs {
			search(graph, all)
		}
	}
	return all
}

// isOpen reports whether an edit is still worth following. Once some path may save it, only a value
// that cannot be had again is, or one that no further pass may come for.
func (c *courses) isOpen(edit *flow.Effect) bool {
	return !c.saved || isReply(edit) || c.mayBePostponed
}

func search(graph *paths.Graph, all map[*flow.Effect]*courses) {
	step := func(c course, event *paths.Event, next func(course)) {
		if c.edit == nil {
			if sum := all[event.Effect]; event.Kind == paths.Acted && sum != nil && sum.isOpen(event.Effect) {
				// What comes between the edit of a status and its write does not matter.
				next(course{edit: event.Effect, busy: isStatus(event.Effect)})
			}
			next(c)
			return
		}
		if c == bystander {
			if event.Kind != paths.Failed {
				next(c)
			}
			return
		}
		sum := all[c.edit]
		if hides(event) {
			sum.unseen = cmp.Or(sum.unseen, event)
			return
		}
		c, saved := c.after(event)
		sum.saved, sum.released = sum.saved || saved, sum.released || event.Releases()
		if !saved && event.Kind != paths.Failed && sum.isOpen(c.edit) {
			next(c)
		}
	}
	for _, end := range paths.TraceSharing(graph, course{}, step, sharingOf(graph, all)) {
		if c := end.State; c.edit != nil && c.rank() > all[c.edit].lost.rank() {
			all[c.edit].lost = c
		}
	}
}

// bystander stands for any course in a callee that has nothing to do with the edited objects.
var bystander = course{edit: new(flow.Effect)}

func sharingOf(graph *paths.Graph, all map[*flow.Effect]*courses) paths.Sharing[course] {
	edited := map[*flow.Object]bool{}
	for edit := range all {
		edited[edit.Objects[0]] = true
	}
	involved := graph.FramesWith(func(event *paths.Event) bool {
		readsEdited := event.Did(flow.Reads) && slices.ContainsFunc(event.Effect.Objects, func(object *flow.Object) bool { return edited[object] })
		return hides(event) || readsEdited || event.Did(flow.Edits|flow.Writes)
	})
	ignores := func(course) paths.Kinds { return ^paths.KindsOf(paths.Acted, paths.Failed, paths.Unfollowed) }
	return paths.Sharing[course]{Ignores: ignores, Enter: func(c course, callee paths.Callee) course {
		if c == bystander || c.edit != nil && (c.busy || c.wrong != nil) && !involved[callee.Frame] {
			return bystander
		}
		return c
	}}
}

// editClass is the edits that the same calls save and overwrite.
type editClass struct {
	object *flow.Object
	part   flow.Part
}

type saveGoals struct{ saves, overwrites *paths.Goal }

// isPlainlySaved spares most edits the search: something that may save the edit can follow, and nothing that overwrites it.
func isPlainlySaved(graph *paths.Graph, edit *flow.Effect, known map[editClass]saveGoals) bool {
	made := graph.Acted(edit)
	if made == nil {
		return false
	}
	class := editClass{edit.Objects[0], flow.PartOf(edit.Path)}
	goals, ok := known[class]
	if !ok {
		goals.saves = graph.Goal(func(event *paths.Event) bool {
			_, saves := course{edit: edit}.after(event)
			return saves && event.Did(flow.Remote)
		})
		goals.overwrites = graph.Goal(func(event *paths.Event) bool {
			c, _ := course{edit: edit}.after(event)
			return c.isOverwritten()
		})
		known[class] = goals
	}
	// Where the paths are in doubt, a search could not prove the order of the two.
	return goals.saves.CanFollow(made) && (!goals.overwrites.CanFollow(made) || graph.After(made, nil).IsDoubtful())
}

// isReply reports whether an edit stores what an external mutation returned.
func isReply(edit *flow.Effect) bool {
	return slices.ContainsFunc(edit.Stored.Origins(), func(origin *flow.Object) bool {
		return origin.Source == flow.Reply && origin.Made != nil && origin.Made.Has(framework.Mutates)
	})
}
