package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// OverlookedFields are those of the reconciled object's spec that the pass reads, and that are not among the ones which its watches compare.
type OverlookedFields struct {
	MissedUpdate
	Fields []string
}

// findOverlookedFields leaves out built-in kinds, much of whose spec cannot change.
func (r *review) findOverlookedFields() *OverlookedFields {
	kind, watches := r.model.Primary, r.model.WatchesOn(r.model.Primary)
	if !framework.IsKnown(kind) || framework.IsBuiltIn(kind) || len(watches) == 0 || r.admitsOwn(wiring.Updated(flow.Spec)) != Unknown {
		return nil
	}
	found, isAnyCompared := &OverlookedFields{MissedUpdate: MissedUpdate{Kind: kind}}, false
	for _, read := range r.specReads() {
		if r.admitsOwn(wiring.Edited(read.field)) != No {
			isAnyCompared = true
			continue
		}
		found.Fields = append(found.Fields, read.field)
		found.Trace = append(found.Trace, stepAt(read.Site, "the pass reads %s here", read.field))
	}
	if !isAnyCompared || len(found.Fields) == 0 {
		return nil
	}
	change := wiring.Edited(found.Fields[0])
	dropper := watches[0].Dropper(change)
	at, isPlaced := placeIn(r.pkg, dropper)
	if !isPlaced || r.model.IsWiringJudged(dropper) {
		return nil
	}
	found.At, found.Wakes = at, r.wakesWhenFinished(Need{changes: []awaited{{kind: kind, change: change, whose: itself}}})
	return found
}

// specRead is where a pass reads a field of its object's spec.
type specRead struct {
	flow.Site
	field string
}

// specReads lists the first read, by a live object's pass, of each field that the pass does not set itself.
func (r *review) specReads() (reads []specRead) {
	isLive := r.model.NotDeleting.FramesWith(func(*paths.Event) bool { return true })
	for site := range r.model.Run.Root.Sites(ir.Field) {
		fn, place := site.Frame.Func, site.Value().Only()
		isOnTheWay := func(user ir.Reg) bool { return fn.Instrs[user].Op == ir.Field }
		if place == nil || !isOwnSpec(place) || !isLive[site.Frame] || slices.ContainsFunc(fn.Users(site.Reg), isOnTheWay) {
			continue
		}
		field := wholeList(place.Path())
		isListed := func(read specRead) bool { return flow.Overlap(read.field, field) }
		isSet := func(edit *flow.Effect) bool { return edit.Action == flow.Edits && edit.Own && edit.Path == field }
		if field != framework.SpecField && !slices.ContainsFunc(reads, isListed) && !slices.ContainsFunc(r.model.Run.Effects, isSet) {
			reads = append(reads, specRead{site, field})
		}
	}
	return reads
}
