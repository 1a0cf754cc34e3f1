package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// GuardsOf lists the branches, in site's frame and its callers, that decide whether site is reached.
func (g *Graph) GuardsOf(site flow.Site) []*Event {
	if !site.IsValid() {
		return nil
	}
	if g.guards == nil {
		g.guards, g.branches = map[flow.Site][]*Event{}, map[*flow.Frame][]*Event{}
		for _, event := range g.Events() {
			if event.Kind == Branched && !event.TestsError() {
				g.branches[event.Frame] = append(g.branches[event.Frame], event)
			}
		}
	}
	guards, ok := g.guards[site]
	if !ok {
		guards = slices.Clip(g.GuardsOf(site.Frame.Caller))
		block := site.Frame.Func.BlockOf(site.Reg)
		for _, branch := range g.branches[site.Frame] {
			if branch.Reg < site.Reg && site.Frame.Func.Guarded(branch.Reg, branch.Taken, block) {
				guards = append(guards, branch)
			}
		}
		g.guards[site] = guards
	}
	return guards
}

// BarsLaterPasses reports whether an edit of the reconciled object may keep later passes away from site,
// as recording a final state does.
func (g *Graph) BarsLaterPasses(edit *Event, site flow.Site) bool {
	stored, isConst := edit.Effect.Stored.Const()
	if !edit.SetsOwn() || edit.Effect.Op != framework.SetCondition && !isConst {
		return false
	}
	return slices.ContainsFunc(g.GuardsOf(site), func(guard *Event) bool {
		if !guard.TestsOwn(edit.Effect.Path) {
			return false
		}
		constant, equal, compares := guard.Equates()
		return !isConst || !compares || equal != (constant == stored)
	})
}

// Contradicts reports whether a branch skips a retry in one state of the reconciled object, although site
// runs only in another and nothing beside it changes that state.
func (g *Graph) Contradicts(branch *Event, site flow.Site) bool {
	field, state := branch.OwnState()
	if field == "" || !g.SkipsRetry(branch) {
		return false
	}
	return slices.ContainsFunc(g.GuardsOf(site), func(guard *Event) bool {
		guardField, guardState := guard.OwnState()
		return guardField == field && guardState != state && guard.Encloses(site) &&
			!slices.ContainsFunc(g.Events(), func(edit *Event) bool {
				return edit.EditsOwn() && guard.TestsOwn(edit.Effect.Path) && guard.Encloses(edit.Site)
			})
	})
}

// OwnState returns the one field of the reconciled object that e finds equal to a constant, and that constant.
func (e *Event) OwnState() (field, constant string) {
	constant, isEqual, _ := e.Equates()
	if !isEqual {
		return "", ""
	}
	fields := slices.Compact(slices.Clone(e.OwnFields()))
	if len(fields) != 1 {
		return "", ""
	}
	return fields[0], constant
}
