package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Stamp is the current time, written to an object by a path that every pass can take again.
type Stamp struct {
	At    Position
	Kind  framework.Kind
	Field string
	Trace []Step
	// WakesItself says whether a watch brings the same key back for that write.
	WakesItself Answer
}

// findStamp returns the first that a watch admits, since the loop is one.
func (r *review) findStamp() *Stamp {
	for _, edit := range r.model.NotDeleting.Events() {
		if !r.isStamp(edit) {
			continue
		}
		wakes := r.wakesItself(edit.Effect)
		at, isPlaced := r.model.PlaceWired(edit.Site)
		if wakes.Truth != Yes || !isPlaced {
			continue
		}
		s := &stampSearch{r: r, graph: r.model.NotDeleting, stamp: edit, checks: map[*paths.Event]bool{}}
		if write := s.repeatedWrite(); write != nil {
			trace := []Step{stepAt(edit, "the time is set here, with no test for a change"), stepAt(write, "it is saved here")}
			return &Stamp{At: at, Kind: edit.Effect.Kinds()[0], Field: edit.Effect.Path, Trace: trace, WakesItself: wakes}
		}
	}
	return nil
}

// wakesItself says whether saving an edit of the object, or of a child, certainly enqueues the same key.
func (r *review) wakesItself(edit *flow.Effect) Answer {
	role, wakes := wiring.Owned, Answer{Truth: No}
	if edit.Own {
		role = wiring.Primary
	}
	for _, watch := range r.model.WatchesOn(edit.Kinds()[0]) {
		if watch.Role == role {
			wakes = wakes.Or(answer(watch.AdmitsAgain(wiring.Updated(flow.PartOf(edit.Path))).Truth(), watch, "this watch admits the update"))
		}
	}
	return wakes
}

// stampSearch looks for a path that saves one stamp and that the next pass can take again.
type stampSearch struct {
	r      *review
	graph  *paths.Graph
	stamp  *paths.Event
	checks map[*paths.Event]bool
}

type stamping struct {
	isStamped bool
	write     *paths.Event
}

func (s *stampSearch) repeatedWrite() *paths.Event {
	if s.isChecked(s.stamp) {
		return nil
	}
	isSavedByFramework := s.r.model.Framework.SavesObject() && s.stamp.Effect.Own && flow.PartOf(s.stamp.Effect.Path) == flow.Status
	for _, end := range paths.Trace(s.graph, stamping{}, s.step) {
		switch {
		case end.State.write != nil:
			return end.State.write
		case end.State.isStamped && isSavedByFramework:
			return end.Return
		}
	}
	return nil
}

func (s *stampSearch) step(st stamping, event *paths.Event, next func(stamping)) {
	stamp := s.stamp.Effect
	switch {
	case event.IsUnexpectedFailure(), event.Kind == paths.Unfollowed && st.write == nil:
		return
	case event.Does(framework.Create), event.Does(framework.Delete), event.Releases():
		// The next pass will find the cluster changed, and go another way.
		return
	case st.write != nil:
	case event == s.stamp:
		st.isStamped = true
	case !st.isStamped:
	case event.Does(framework.SetField) && s.isOnObject(event.Effect) && flow.Overlap(event.Effect.Path, stamp.Path):
		stored := event.Instr().Type
		st.isStamped = len(event.Effect.Path) > len(stamp.Path) && (stored == nil || stored.Name != framework.TimeType)
	case event.Did(flow.Writes) && s.isOnObject(event.Effect) && event.Effect.Op != framework.KubeHelper && !event.Effect.Has(framework.DryRun):
		if part := flow.PartOf(stamp.Path); s.r.saved(event.Effect, part)&part != 0 && !s.isChecked(event) {
			st.write = event
		}
	}
	next(st)
}

// saved is model.Saved for a kind that may lack the status subresource, so that any write stores its status.
func (r *review) saved(write *flow.Effect, edited flow.Part) flow.Part {
	saved := model.Saved(write, edited)
	if kinds := write.Kinds(); len(kinds) == 1 && write.Op != framework.Delete && r.pkg.Program.KindFacts(kinds[0]).HasStatusSubresource == No {
		return saved | edited&flow.Status
	}
	return saved
}

// isOnObject reports whether an effect acts on the very object in memory that was stamped.
func (s *stampSearch) isOnObject(effect *flow.Effect) bool {
	savesOwn := effect.Op.IsWrite() && effect.Own && s.stamp.Effect.Own
	return slices.ContainsFunc(effect.Objects, func(object *flow.Object) bool { return savesOwn || slices.Contains(s.stamp.Effect.Objects, object) })
}
