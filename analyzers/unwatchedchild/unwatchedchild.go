// Package unwatchedchild reports children whose changes never wake the controller that owns them.
package unwatchedchild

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
var Analyzer = rule.New(&rule.Rule{Name: "unwatchedchild", Severity: rule.Warning, Forms: []rule.Form{{Name: "any", Off: true}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

func check(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	if len(pass.Gaps) > 0 || !framework.IsKnown(pass.Primary) {
		return nil
	}
	children := childrenOf(c.Setup, pass)
	return append(unfollowedOwners(c, pass, children), unwatched(pass, children)...)
}

// unfollowedOwners reports each watch that follows only a controller reference, which no child of its kind gets.
func unfollowedOwners(c *rule.ModelContext, pass *model.Reconcile, children []child) []report.Finding {
	var findings []report.Finding
	for _, watch := range pass.Watches {
		if watch.Role != wiring.Owned || watch.EveryOwner || len(pass.WatchesOn(watch.Kind)) > 1 {
			continue
		}
		ofKind := slices.DeleteFunc(slices.Clone(children), func(c child) bool { return !framework.SameKind(c.kind, watch.Kind) })
		owned := slices.IndexFunc(ofKind, func(c child) bool { return c.owner.IsValid() })
		at, ok := c.Place(watch.Site)
		if !ok || owned < 0 || slices.ContainsFunc(ofKind, func(c child) bool { return c.controlled != paths.No }) {
			continue
		}
		kinds := watch.Kind.Plural()
		finding := report.Finding{At: at.Position(), Message: fmt.Sprintf(
			"this watch follows only controller references, but %s is a plain owner of its %s, so their changes never wake it; make it their controller, or match every owner",
			pass.Subject(), kinds)}
		finding.Add(ofKind[owned].owner, "this owner reference is no controller reference")
		finding.Add(ofKind[owned].write, "the %s is written here", watch.Kind.Name())
		if at == watch.Site {
			finding.Fixes = matchEveryOwner(c.Pass, watch)
		}
		findings = append(findings, finding)
	}
	return findings
}

// unwatched reports the writes of controlled children that the pass looks after and nothing watches.
func unwatched(pass *model.Reconcile, children []child) []report.Finding {
	if !pass.KnowsAllWakeups() || pass.Framework == framework.PolicyMachinery ||
		pass.Framework == framework.ClientGo && pass.Admits(pass.Primary, wiring.Resynced) != paths.No {
		return nil
	}
	var findings []report.Finding
	var kinds [][]string
	var reported []string
	// What a run needs is made again before the next one, and is not missed in between.
	startsRuns := slices.ContainsFunc(children, func(c child) bool { return c.write.Op == framework.Create && c.kind.Facts().Has(framework.RunsOnce) })
	for _, child := range children {
		if child.controlled != paths.Yes || !child.owner.IsValid() || slices.Contains(reported, child.kind.Name()) ||
			framework.SameKind(child.kind, pass.Primary) || len(pass.WatchesOn(child.kind)) > 0 || startsRuns && child.kind.Facts().Has(framework.EquipsPods) {
			continue
		}
		at, ok := pass.PlaceWired(child.write.Site)
		if !ok || !isLookedAfter(pass, child) {
			continue
		}
		// One helper may write children of several kinds.
		i := slices.IndexFunc(findings, func(finding report.Finding) bool { return finding.At == at })
		if i < 0 {
			i, findings, kinds = len(findings), append(findings, report.Finding{At: at}), append(kinds, nil)
		}
		reported, kinds[i] = append(reported, child.kind.Name()), append(kinds[i], child.kind.Plural())
		findings[i].Add(child.owner, "%s becomes the controller here", pass.Subject())
		findings[i].Add(child.write, "the child is written here")
	}
	if len(findings) == 0 || pass.IsPeriodic() {
		return nil
	}
	for i := range findings {
		findings[i].Message = fmt.Sprintf(
			"%s controls %s that nothing watches, and a finished pass sets no timer, so one that is changed or deleted stays so until an unrelated event; watch them by their owner",
			pass.Subject(), model.Enumerate(kinds[i]))
		findings[i].Add(pass.Watches[0], "the controller's watches are set up here")
	}
	return findings
}

// isLookedAfter reports whether the pass keeps a child in shape, or makes it whenever it finds none.
func isLookedAfter(pass *model.Reconcile, child child) bool {
	if slices.ContainsFunc(pass.NotDeleting.Events(), func(guard *paths.Event) bool { return isStage(guard, child.write) }) {
		return false
	}
	step := func(state search, event *paths.Event, next func(search)) {
		switch {
		case event.IsFault():
			return
		case state == written:
		case event.Kind == paths.Acted && event.Effect == child.write && (state == missed || child.write.Op != framework.Create):
			state = written
		case finds(event, child.kind):
			state = missed
		}
		next(state)
	}
	return slices.ContainsFunc(paths.Trace(pass.NotDeleting, start, step), func(end paths.End[search]) bool { return end.State == written })
}

// isStage reports whether a branch makes a write only at some stage of the object's life, as its status
// records it. No event would then bring the child back.
func isStage(guard *paths.Event, write *flow.Effect) bool {
	if guard.Kind != paths.Branched || guard.TestsError() || guard.Frame.Func.IsLoopTest(guard.Reg) ||
		!slices.ContainsFunc(guard.OwnFields(), func(field string) bool { return flow.PartOf(field) == flow.Status }) || !guard.Guards(write.Site) {
		return false
	}
	if _, equal, compares := guard.Equates(); compares {
		return equal
	}
	// A test in a loop picks among the children, at any stage.
	fn := guard.Frame.Func
	return guard.Rejoins() && !fn.Blocks[fn.BlockOf(guard.Reg)].InLoop
}

type search uint8

const (
	start search = iota
	missed
	written
)

// finds reports whether an event is a search for objects of kind that may have come up empty.
func finds(event *paths.Event, kind framework.Kind) bool {
	if event.Kind == paths.Failed {
		return event.Effect.Op == framework.Get && event.Reason == framework.NotFound && slices.Contains(event.Effect.Kinds(), kind)
	}
	return event.Kind == paths.Branched && slices.ContainsFunc(event.Condition().Origins(), func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && holder.API.List && holder.API.Kind == kind
	})
}
