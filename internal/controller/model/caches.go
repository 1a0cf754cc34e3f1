package model

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
)

// Caching is what a package knows of caches. A rule reports what it finds in Own and not in
// Imported, since the rest has been reported in an import.
type Caching struct {
	// Own holds the caches that the package makes, and every controller in view.
	Own caches.View
	// Imported holds what the package's imports knew.
	Imported caches.View
}

func (p *Package) reader() *caches.Reader {
	return &caches.Reader{Setup: p.Setup, Path: p.Path, Module: p.Module}
}

// findCaches joins the package's caches to the controllers that it wires, its imports' too.
func (p *Package) findCaches(controllers []*wiring.Controller, all []digest.Controller) {
	var wired []caches.Wired
	for _, c := range controllers {
		if len(c.Manager.Objects()) == 0 {
			continue
		}
		for _, d := range descriptionsOf(c, all) {
			wired = append(wired, caches.Wired{Controller: c, Digest: d})
		}
	}
	p.Caching.Own = caches.View{Caches: appendNew(nil, p.reader().Caches(wired, all)...), Controllers: all}
}

// descriptionsOf finds a controller by its wiring. One that is wired from several callers is
// described once, so failing all its calls, its first watch and its completion must do.
func descriptionsOf(c *wiring.Controller, all []digest.Controller) []*digest.Controller {
	stack := wiringStack(c)
	var exact, alike []*digest.Controller
	for i := range all {
		d := &all[i]
		switch n := len(d.Wiring); {
		case n == 0 || d.Primary != c.Primary && c.Primary != "":
		case n <= len(stack) && slices.Equal(d.Wiring, stack[:n]):
			exact = append(exact, d)
		case min(n, len(stack)) >= 2 && slices.Equal(d.Wiring[:2], stack[:2]):
			alike = append(alike, d)
		}
	}
	if len(exact) == 0 && len(alike) == 1 {
		return alike
	}
	return exact
}

// ModuleView joins what the given packages know.
func ModuleView(facts []*Fact) (view caches.View) {
	controllers := make([][]digest.Controller, len(facts))
	view.LinkedWith = map[string][]digest.Manager{}
	for i, fact := range facts {
		controllers[i] = fact.Controllers
		fact.addTo(&view)
		var ids []string
		for _, controller := range fact.Controllers {
			ids = append(ids, controller.ID)
			view.LinkedWith[controller.ID] = appendNew(view.LinkedWith[controller.ID], fact.Managers...)
		}
		view.Together = append(view.Together, ids)
	}
	view.Binaries = Binaries(facts)
	view.Grants, view.UnlinkedGrants = moduleGrants(facts, view.Binaries)
	view.Packages, view.Controllers = len(facts), merge(controllers...)
	slices.SortStableFunc(view.Caches, func(a, b digest.Cache) int { return cmp.Or(a.At.Compare(b.At), a.Place.At.Compare(b.Place.At)) })
	return view
}
