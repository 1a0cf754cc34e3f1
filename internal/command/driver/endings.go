package driver

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
)

// markAsked picks the packages whose passes can hold the answer. A line is reached only from its
// package and from those that import it.
func (r *run) markAsked() {
	if r.Endings == nil {
		return
	}
	for _, u := range r.units {
		line := r.Endings.Line
		u.isAsked = u.FirstParty && (line == nil || slices.Contains(u.Files, line.File) ||
			slices.ContainsFunc(u.imports, func(imported *unit) bool { return imported.isAsked }))
	}
}

// account is what one package says of one controller.
type account struct {
	controller digest.Controller
	endings    []digest.Ending
}

func (u *unit) accounts() map[string]account {
	accounts := map[string]account{}
	for _, ending := range u.result.Endings {
		own, isKnown := accounts[ending.Controller]
		if !isKnown {
			own.controller = u.describe(ending.Controller)
		}
		own.endings = append(own.endings, ending)
		accounts[ending.Controller] = own
	}
	return accounts
}

func (u *unit) describe(id string) digest.Controller {
	if u.fact != nil {
		if i := slices.IndexFunc(u.fact.Controllers, func(c digest.Controller) bool { return c.ID == id }); i >= 0 {
			return u.fact.Controllers[i]
		}
	}
	return digest.Controller{ID: id, Name: id}
}

// mergedEndings keeps, for each controller, the endings of the package that knows most of it.
// Of two that know as much it is the later one, which may import the other.
func (r *run) mergedEndings(check premiseCheck) (endings []outcome.Ending) {
	best := map[string]account{}
	for _, u := range r.units {
		for id, own := range u.accounts() {
			if earlier, isKnown := best[id]; !isKnown || digest.ByKnowledge(own.controller, earlier.controller) <= 0 {
				best[id] = own
			}
		}
	}
	for _, own := range best {
		for _, ending := range own.endings {
			endings = append(endings, outcome.Ending{Ending: corrected(ending, check), ControllerName: own.controller.Name})
		}
	}
	slices.SortStableFunc(endings, compareEndings)
	return slices.CompactFunc(endings, func(a, b outcome.Ending) bool { return compareEndings(a, b) == 0 })
}

func compareEndings(a, b outcome.Ending) int {
	return cmp.Or(cmp.Compare(a.ControllerName, b.ControllerName), cmp.Compare(a.Controller, b.Controller),
		a.At.Compare(b.At), cmp.Compare(a.Wakes, b.Wakes), cmp.Compare(a.Reason, b.Reason))
}
