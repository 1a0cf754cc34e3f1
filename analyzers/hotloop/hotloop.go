// Package hotloop reports passes that wake themselves by writing the current time.
package hotloop

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "hotloop", Severity: rule.Warning, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

// check reports one stamp of a pass at most, since the loop is one.
func check(_ *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	for _, edit := range pass.NotDeleting.Events() {
		if !isStamp(pass, edit) {
			continue
		}
		watch := admittingWatch(pass, edit.Effect)
		if watch == nil {
			continue
		}
		s := &search{pass: pass, stamp: edit, checks: map[*paths.Event]bool{}}
		write := s.repeatedWrite()
		at, ok := pass.PlaceWired(edit.Site)
		if write == nil || !ok {
			continue
		}
		kind := edit.Effect.Objects[0].API.Kind.Name()
		finding := report.Finding{At: at, Message: fmt.Sprintf(
			"writes the current time to the %s's %s on every such pass, and the watch on %s admits that update, so the controller can keep waking itself; set the time only when something else has changed, or filter the watch",
			kind, edit.Effect.Path, framework.Kind(kind).Plural())}
		finding.Add(edit, "the time is set here, with no test for a change")
		finding.Add(write, "it is saved here")
		finding.Add(watch, "this watch admits the update")
		return []report.Finding{finding}
	}
	return nil
}

// isStamp reports whether an event puts the current time in one stored object.
func isStamp(pass *model.Reconcile, event *paths.Event) bool {
	if !event.Does(framework.SetField) || !event.Did(flow.Edits) || len(event.Effect.Kinds()) != 1 {
		return false
	}
	stored := event.Effect.Stored
	if stored == nil || len(stored.Objects()) > 0 {
		return pass.Run.World().HoldsNow(stored)
	}
	// Text or a number counts only if nothing but the clock goes into it.
	return len(stored.Consts) == 0 && !event.Instr().Type.Is(ir.Bool) && stored.ReadsClock() &&
		!slices.ContainsFunc(stored.Origins(), func(origin *flow.Object) bool { return origin.Source != flow.Clock })
}

// admittingWatch returns a watch that certainly brings the same key back for an edit, or nil.
func admittingWatch(pass *model.Reconcile, edit *flow.Effect) *wiring.Watch {
	role := wiring.Owned
	if edit.Own {
		role = wiring.Primary
	}
	for _, watch := range pass.WatchesOn(edit.Kinds()[0]) {
		if watch.Role == role && watch.Admits(wiring.Updated(flow.PartOf(edit.Path))) == paths.Yes {
			return watch
		}
	}
	return nil
}

// search looks for a path that saves one stamp and that the next pass can take again.
type search struct {
	pass   *model.Reconcile
	stamp  *paths.Event
	checks map[*paths.Event]bool
}

type progress struct {
	stamped bool
	write   *paths.Event
}

func (s *search) repeatedWrite() *paths.Event {
	if s.isChecked(s.stamp) {
		return nil
	}
	for _, end := range paths.Trace(s.pass.NotDeleting, progress{}, s.step) {
		switch {
		case end.State.write != nil:
			return end.State.write
		case end.State.stamped && s.pass.Framework.SavesObject() && s.stamp.Effect.Own && flow.PartOf(s.stamp.Effect.Path) == flow.Status:
			return end.Return
		}
	}
	return nil
}

func (s *search) step(st progress, event *paths.Event, next func(progress)) {
	switch {
	case model.IsUnexpectedFailure(event):
		return
	case event.Does(framework.Create), event.Does(framework.Delete), event.Releases():
		// The next pass will find the cluster changed, and go another way.
		return
	case st.write != nil:
	case event == s.stamp:
		st.stamped = true
	case !st.stamped:
	case event.Does(framework.SetField) && s.isOnObject(event.Effect) && flow.Overlap(event.Effect.Path, s.stamp.Effect.Path):
		st.stamped = len(event.Effect.Path) > len(s.stamp.Effect.Path) && !isTime(event.Instr().Type)
	case event.Did(flow.Writes) && s.isOnObject(event.Effect) && event.Effect.Op != framework.KubeHelper:
		part := flow.PartOf(s.stamp.Effect.Path)
		if model.Saved(event.Effect, part)&part != 0 && !s.isChecked(event) {
			st.write = event
		}
	}
	next(st)
}

func isTime(t *ir.Type) bool { return t != nil && t.Name == framework.TimeType }

// isOnObject reports whether an effect acts on the very object in memory that was stamped.
func (s *search) isOnObject(effect *flow.Effect) bool {
	return slices.ContainsFunc(effect.Objects, func(object *flow.Object) bool {
		return slices.Contains(s.stamp.Effect.Objects, object) || effect.Op.IsWrite() && effect.Own && s.stamp.Effect.Own
	})
}
