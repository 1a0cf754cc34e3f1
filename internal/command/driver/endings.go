package driver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// EndingsQuestion asks how passes end: after a line, or anywhere if Line is nil.
type EndingsQuestion struct{ Line *query.Line }

// String is the question's part in a cache key.
func (q *EndingsQuestion) String() string {
	if q == nil {
		return ""
	}
	return fmt.Sprintf("endings %+v", q.Line)
}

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

func (r *run) askEndings(p *passes) {
	u := p.unit
	pkg, err := resultOf[*query.Package](p, query.Analyzer)
	if err != nil {
		u.result.Problems = append(u.result.Problems, outcome.Problem{Package: u.Path, Message: err.Error()})
		return
	}
	var problems model.Problems
	problems.Contain("the endings of package "+u.Name, source.Position{}, func() {
		if line := r.Endings.Line; line != nil {
			u.result.Endings = pkg.EndingsAfter(*line)
		} else {
			u.result.Endings = pkg.Endings()
		}
	})
	u.addProblems(slices.Concat(pkg.Problems(), problems))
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
