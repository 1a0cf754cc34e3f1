package finalizerleak

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// creation follows a live pass up to the write that stores its finalizer.
type creation struct {
	mutation, add, save *paths.Event
	// tested says that the finalizers were looked at since the last add, so one may be there already.
	tested bool
}

func checkOrder(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	needsFinalizer, ok := cleanedUp(pass)
	if !ok || isSecondWorker(c, pass) {
		return nil
	}
	protected := map[*flow.Effect]bool{}
	ends := paths.Trace(pass.NotDeleting, creation{}, func(s creation, event *paths.Event, next func(creation)) {
		switch {
		case event.Kind == paths.Unfollowed, event.IsFault(), event.Did(flow.CallsOutOfView) && s.mutation == nil:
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
		case s.add != nil && event.Kind == paths.Acted && event.Effect.Own && model.MaySaveFinalizers(event.Effect):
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
		if at, ok := pass.Place(call); ok {
			finding := report.Finding{At: at, Message: fmt.Sprintf(
				"%s changes an external system before the finalizer is stored, so deleting %s in between leaves that change behind; store the finalizer first",
				model.CallName(call), pass.Subject())}
			finding.Add(model.ExternalCall(s.mutation.Effect), "%s takes effect at once", model.Describe(s.mutation.Effect))
			finding.Add(s.add, "the finalizer is added here")
			finding.Add(s.save, "and reaches the API server only here")
			return []report.Finding{finding}
		}
	}
	return nil
}

// cleanedUp returns a test for the mutations that a finalizer is there to undo. It reports
// false if the pass releases its finalizer and never touches another system for it.
func cleanedUp(pass *model.Reconcile) (func(*flow.Effect) bool, bool) {
	var onDeletion []*flow.Effect
	releases := slices.ContainsFunc(pass.Deleting.Events(), (*paths.Event).Releases)
	for _, event := range pass.Deleting.Events() {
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
func isSecondWorker(c *rule.ModelContext, pass *model.Reconcile) bool {
	releases := func(p *model.Reconcile) bool {
		return slices.ContainsFunc(p.Deleting.Events(), (*paths.Event).Releases)
	}
	return releases(pass) && slices.ContainsFunc(c.Reconciles, func(other *model.Reconcile) bool {
		return framework.SameKind(other.Primary, pass.Primary) && !releases(other) &&
			slices.ContainsFunc(other.Run.Effects, func(effect *flow.Effect) bool { return effect.Own && model.AddsFinalizer(effect) })
	})
}
