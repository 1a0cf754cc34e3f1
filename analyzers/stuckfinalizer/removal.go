package stuckfinalizer

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// removal is a finalizer taken off in memory, and a status write that did not carry that.
type removal struct{ release, status *paths.Event }

// isUndone reports whether the reply to the status write has put the finalizer back in memory.
func (s removal) isUndone() bool {
	objects := s.release.Effect.Objects
	return s.status != nil && len(objects) == 1 && model.Refills(s.status.Effect) && model.ActsOnlyOn(s.status.Effect, objects[0])
}

func checkUnsaved(pass *model.Reconcile) []report.Finding {
	if pass.Framework.SavesObject() {
		return nil
	}
	saved := map[*paths.Event]bool{}
	ends := paths.Trace(pass.Deleting, removal{}, func(s removal, event *paths.Event, next func(removal)) {
		switch {
		case event.Kind == paths.Failed && s.release != nil:
			return
		case s.release == nil:
			if event.Releases() && event.Effect.Op == framework.RemoveFinalizer {
				next(removal{release: event})
			}
		case event.Releases() && s.status != nil:
			saved[s.release] = true
			return
		case event.Did(flow.Writes) && s.isUndone() && model.ActsOnlyOn(event.Effect, s.status.Effect.Objects[0]):
		case event.Kind == paths.Unfollowed, event.Did(flow.CallsOutOfView), event.Did(flow.Writes) && maySave(pass, event.Effect):
			saved[s.release] = true
			return
		case event.Did(flow.Writes) && event.Effect.Own && !s.isUndone():
			s.status = event
		}
		next(s)
	})
	var findings []report.Finding
	for _, end := range ends {
		s := end.State
		if s.release == nil || saved[s.release] || model.Escapes(pass.Run, s.release.Effect.Objects) {
			continue
		}
		at, ok := pass.Place(s.release.Site)
		if !ok {
			continue
		}
		finding := report.Finding{At: at, Message: fmt.Sprintf(
			"the finalizer is removed only in memory, so %s is never deleted; save it with Update or Patch", pass.Subject())}
		if s.status != nil {
			finding.Message = fmt.Sprintf("the finalizer is removed in memory and the next write is of the status, which does not save that, "+
				"so %s is never deleted; remove it after that write, then Update or Patch", pass.Subject())
			finding.Add(s.status, "a write of the status leaves the finalizers as they were")
		}
		finding.Add(end.Return, "the pass ends without saving the removal")
		findings = append(findings, finding)
	}
	return findings
}

func maySave(pass *model.Reconcile, write *flow.Effect) bool {
	kinds := write.Kinds()
	return model.MaySaveFinalizers(write) && (write.Own || len(kinds) == 0 ||
		slices.ContainsFunc(kinds, func(kind framework.Kind) bool { return framework.SameKind(kind, pass.Primary) }))
}
