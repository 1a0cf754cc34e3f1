// Package filteredwakeup reports passes that count on an event which their own watches drop.
package filteredwakeup

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "filteredwakeup", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

// stop is a pass that has written its own object, or failed to, and has nothing else to wake it.
type stop struct {
	// edited holds the parts changed in memory so far.
	edited flow.Part
	// edit is the change under suspicion, and write the call that saved it or met a conflict.
	edit, write *paths.Event
	// last is the first return after that.
	last *paths.Event
}

func check(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	if len(pass.Gaps) > 0 || pass.Periodic || len(pass.WatchesOn(pass.Primary)) == 0 || pass.Framework.SavesObject() {
		return nil
	}
	var findings []report.Finding
	for _, graph := range pass.Graphs() {
		s := &search{pass: pass, graph: graph, faultsLost: map[*flow.Effect]bool{}, left: map[*paths.Event]*workLeft{}}
		if !slices.ContainsFunc([]flow.Part{flow.Status, flow.Finalizers, flow.Labels, flow.Annotations}, s.drops) {
			continue
		}
		ends := slices.DeleteFunc(paths.Trace(graph, stop{}, s.step), func(end paths.End[stop]) bool {
			return end.State.write == nil || pass.Retry(end.Return) != paths.NoRetry || end.Return.Error != paths.No
		})
		for _, end := range ends {
			s.faultsLost[end.State.write.Effect] = s.faultsLost[end.State.write.Effect] || end.State.write.IsFault()
		}
		for _, end := range ends {
			if finding, ok := s.judge(end.State); ok {
				findings = append(findings, withFix(c, pass, end.State, finding))
			}
		}
	}
	return findings
}

type search struct {
	pass  *model.Reconcile
	graph *paths.Graph
	// faultsLost holds the writes whose every error is dropped, which is forgottenerror's concern.
	faultsLost map[*flow.Effect]bool
	left       map[*paths.Event]*workLeft
}

func (s *search) change(parts flow.Part) wiring.Change {
	change := wiring.Updated(parts)
	change.Deleting = s.graph.Deleting
	return change
}

func (s *search) drops(parts flow.Part) bool {
	return s.pass.Admits(s.pass.Primary, s.change(parts)) == paths.No
}

func (s *search) step(st stop, event *paths.Event, next func(stop)) {
	switch {
	case event.Did(flow.Enqueues), event.Kind == paths.Unfollowed, event.Releases(), event.IsGone(), event.TestsTries():
		return
	case event.Kind == paths.Failed && event.Effect.Own && event.Effect.Op.IsWrite():
		if st.write == nil && st.edit == nil && event.Reason != framework.OtherReason {
			next(stop{edited: st.edited, write: event})
		}
		return
	case event.IsFault(), event.Did(flow.CallsOutOfView) && (st.edit != nil || st.write != nil):
		return
	case event.EditsOwn():
		st.edited |= flow.PartOf(event.Effect.Path)
		if st.edit == nil && st.write == nil && flow.PartOf(event.Effect.Path)&flow.Spec == 0 && s.isTested(event) {
			next(stop{edited: st.edited, edit: event})
		}
	case event.Did(flow.Changes) && event.Effect.Own:
		saved := model.Saved(event.Effect, st.edited)
		if saved != 0 && !s.drops(saved) || st.write != nil && st.write.Kind == paths.Failed {
			return
		}
		if st.edit != nil && st.write == nil && saved&flow.PartOf(st.edit.Effect.Path) != 0 {
			st.write = event
		}
	case event.ChangesOthers() && (st.edit != nil || s.isWatched(event.Effect)):
		return
	case event.Kind == paths.Returned && st.last == nil && s.leaves(st, event):
		st.last = event
	}
	next(st)
}

// leaves reports whether a return is the one that gives up, in the function that holds the work left.
func (s *search) leaves(st stop, returned *paths.Event) bool {
	if st.edit != nil {
		return returned.Frame == s.workLeftBy(st.edit).frame && returned.Error == paths.No
	}
	if st.write == nil {
		return false
	}
	_, onStack := st.write.In(returned.Frame)
	return onStack && returned.Error == paths.No
}

func (s *search) isWatched(write *flow.Effect) bool {
	kinds := write.Kinds()
	return write.Op != framework.External && (len(kinds) == 0 || slices.ContainsFunc(kinds, func(kind framework.Kind) bool { return len(s.pass.WatchesOn(kind)) > 0 }))
}

var partNames = map[flow.Part]string{flow.Status: "status", flow.Finalizers: "finalizers", flow.Labels: "labels", flow.Annotations: "annotations", flow.Owners: "owners"}

func (s *search) judge(st stop) (report.Finding, bool) {
	if st.last == nil || st.write.IsFault() || st.write.Kind == paths.Failed && s.faultsLost[st.write.Effect] {
		return report.Finding{}, false
	}
	at, ok := s.pass.PlaceWired(st.last.Site)
	finding := report.Finding{At: at}
	kind, parts := s.pass.Primary.Name(), flow.Finalizers
	if st.edit == nil {
		// A conflict on adding a finalizer mostly means that a stale pass is adding it again.
		if model.Saved(st.write.Effect, st.edited) != flow.Finalizers && s.drops(flow.Status) {
			parts = flow.Status
		}
		ok = ok && s.drops(parts)
		finding.Message = fmt.Sprintf("ignores a conflict on the %s, but every watch on %s drops changes to %s, so the write may never be made again; requeue or return the error",
			kind, framework.Kind(kind).Plural(), partNames[parts])
		finding.Add(st.write, "%s can meet a conflict", model.Describe(st.write.Effect))
	} else {
		parts = flow.PartOf(st.edit.Effect.Path)
		finding.Message = fmt.Sprintf("stops after writing the %s's %s, but every watch on %s drops that update, so the rest of the work never starts; carry on after the write, or requeue",
			kind, partNames[parts], framework.Kind(kind).Plural())
		finding.Add(st.edit, "the %s change here", partNames[parts])
		finding.Add(st.write, "this write leaves the generation as it is")
		finding.Add(s.workLeftBy(st.edit).site, "this work is left for the next pass")
	}
	for _, watch := range s.pass.WatchesOn(s.pass.Primary) {
		finding.Add(watch.Dropper(s.change(parts)), "this drops the update")
	}
	return finding, ok
}
