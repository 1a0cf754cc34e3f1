package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// UnprotectedChange is a change outside the cluster that a pass makes before it has stored its finalizer.
type UnprotectedChange struct {
	At    Position
	Call  string
	Trace []Step
}

// creation follows a live pass up to the write that stores its finalizer.
type creation struct {
	mutation, add, save *paths.Event
	// tested says that the finalizers were looked at since the last add, so one may be there already.
	tested bool
}

// findUnprotectedChange returns the first one, or nil.
func (r *review) findUnprotectedChange() *UnprotectedChange {
	if r.model.Run.Root.Actions&flow.MutatesOutside == 0 || !r.model.HasFinalizer() {
		return nil
	}
	needsFinalizer, ok := r.cleanedUp()
	if !ok {
		return nil
	}
	protected := map[*flow.Effect]bool{}
	ends := paths.Trace(r.model.NotDeleting, creation{}, func(s creation, event *paths.Event, next func(creation)) {
		switch {
		case event.Kind == paths.Unfollowed, event.IsError(), event.Did(flow.CallsOutOfView) && s.mutation == nil:
			return
		case event.Did(flow.MutatesOutside) && s.mutation == nil:
			if s.save != nil || s.tested {
				protected[event.Effect] = true
			} else if needsFinalizer(event.Effect) {
				s.mutation = event
			}
		case s.save != nil:
		case event.Kind == paths.Acted && event.Effect.Own && model.AddsFinalizer(event.Effect):
			s.add, s.tested = event, false
			if event.Effect.Detail == framework.AddsFinalizer {
				s.save = event
			}
		case s.add != nil && savesFinalizers(event):
			s.save = event
		case s.mutation == nil && event.TestsOwn(framework.FinalizersField):
			s.tested = true
		}
		next(s)
	})
	for _, end := range ends {
		s := end.State
		if s.mutation == nil || s.save == nil || protected[s.mutation.Effect] {
			continue
		}
		call := s.mutation.Beside(s.add.Site)
		if at, ok := r.model.Place(call); ok {
			return &UnprotectedChange{At: at, Call: model.CallName(call), Trace: []Step{
				stepAt(model.ExternalCall(s.mutation.Effect), "%s takes effect at once", model.Describe(s.mutation.Effect)),
				stepAt(s.add, "the finalizer is added here"),
				stepAt(s.save, "and reaches the API server only here"),
			}}
		}
	}
	return nil
}

// cleanedUp returns a test for the mutations that a finalizer is there to undo. It reports
// false if the pass releases its finalizer and never touches another system for it.
func (r *review) cleanedUp() (func(*flow.Effect) bool, bool) {
	var onDeletion []*flow.Effect
	releases := slices.ContainsFunc(r.model.Deleting.Events(), (*paths.Event).Releases)
	for _, event := range r.model.Deleting.Events() {
		if releases && event.Did(flow.MutatesOutside) {
			onDeletion = append(onDeletion, event.Effect)
		}
	}
	return func(mutation *flow.Effect) bool {
		for call := range mutation.Stack() {
			if framework.SuggestsRemoval(model.CallName(call)) {
				return false
			}
		}
		// What a deletion does too, such as logging in, makes nothing.
		return !slices.Contains(onDeletion, mutation)
	}, !releases || len(onDeletion) > 0
}

// isSecondWorker reports whether a pass deals with updates and deletions of objects that another has seen first.
func (p *Package) isSecondWorker(r *Reconcile) bool {
	return r.Finalizers.Releases && slices.ContainsFunc(p.reconciles, func(other *Reconcile) bool {
		return framework.SameKind(other.Primary, r.Primary) && !other.Finalizers.Releases && other.Finalizers.Adds
	})
}
