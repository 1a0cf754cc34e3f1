package model

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/binaries"
	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
)

// Fact is what importers need to know of a package's controllers. It holds no maps, so its encoding is fixed.
type Fact struct {
	// Controllers lists, by ID, those of the package and of all that it imports.
	Controllers []digest.Controller
	// Caches lists those that the package and all that it imports make.
	Caches []digest.Cache
	// Managers and Informers hold what they set up that a controller's own package cannot see.
	Managers  []digest.Manager
	Informers []digest.Informer
	// Declared holds the markers and the like of the package and of all that it imports.
	Declared []binaries.Declared
	// Binary is set for a main package that runs controllers.
	Binary *digest.Binary
}

// AFact marks Fact as an analysis fact.
func (*Fact) AFact() {}

// Survey lists each controller of the given packages once, without its Writes, which are many and serve only the rules.
func Survey(facts []*Fact) []digest.Controller {
	view := ModuleView(facts)
	all := view.ShowSelectors()
	for i := range all {
		all[i].Periods, all[i].Writes = append(view.PeriodsOf(&all[i]), requeuesOf(&all[i], view)...), nil
	}
	return slices.DeleteFunc(slices.Clone(all), func(c digest.Controller) bool {
		// A generic wrapper is no controller until some package fills it in. A worker that none fills in still runs something.
		return c.Partial && !c.LacksWork || !c.Resolved() && slices.ContainsFunc(all, func(other digest.Controller) bool { return fillsIn(other, c) })
	})
}

// requeuesOf fills in the delays that importers set, where they all agree.
func requeuesOf(c *digest.Controller, view caches.View) []digest.Period {
	requeues := slices.Clone(c.Requeues)
	for i, period := range requeues {
		var given []digest.Interval
		for _, cache := range view.Caches {
			for _, delay := range cache.Delays {
				if delay.Controller == c.ID && delay.Field == period.Field {
					given = append(given, delay.Interval)
				}
			}
		}
		if given = slices.Compact(given); len(given) == 1 {
			requeues[i].Interval = given[0]
		}
	}
	return requeues
}

// fillsIn reports whether a controller is an importer's use of an unresolved one.
func fillsIn(use, generic digest.Controller) bool {
	if generic.LacksWork {
		return use.Worker == generic.Worker && !use.LacksWork
	}
	if len(generic.Wiring) == 0 {
		return !use.Partial && slices.Contains(use.Delegates, generic.ReconcileAt)
	}
	return !use.Partial && use.ReconcileAt == generic.ReconcileAt && len(use.Wiring) > len(generic.Wiring) && generic.IsWiredBy(use.Wiring)
}

// merge keeps, of the descriptions of one controller, the one that knows most.
func merge(lists ...[]digest.Controller) []digest.Controller {
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, func(x, y digest.Controller) int {
		return cmp.Or(cmp.Compare(x.ID, y.ID), digest.ByKnowledge(x, y))
	})
	for i := len(all) - 1; i > 0; i-- {
		// An importer that injects a service sees what that calls.
		if best, other := &all[i-1], all[i]; best.ID == other.ID && len(other.Externals) > len(best.Externals) {
			best.Externals = other.Externals
		}
	}
	return slices.CompactFunc(all, func(x, y digest.Controller) bool { return x.ID == y.ID })
}

// addTo joins a fact's caches, managers and informers to those of a view.
func (f *Fact) addTo(view *caches.View) {
	view.Caches = appendNew(view.Caches, f.Caches...)
	view.Managers, view.Informers = appendNew(view.Managers, f.Managers...), appendNew(view.Informers, f.Informers...)
}

// appendNew keeps each description once.
func appendNew[T digest.Cache | digest.Manager | digest.Informer](all []T, more ...T) []T {
	all = slices.Clip(all)
	for _, item := range more {
		if !slices.ContainsFunc(all, func(other T) bool { return reflect.DeepEqual(other, item) }) {
			all = append(all, item)
		}
	}
	return all
}
