package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// WideCache is a cache that no selector is seen to narrow for one kind.
type WideCache struct {
	caches.Surplus
	// At is where a selector would go.
	At   Position
	view caches.View
}

// WideCaches lists those that first show in this package.
func (p *Package) WideCaches() (wide []WideCache) {
	own := p.model.Caching.Own
	if len(own.Caches) == 0 {
		return nil
	}
	imported := p.model.Caching.Imported.Surpluses()
	for _, surplus := range own.Surpluses() {
		if place := selectorPlace(surplus); place.Package == p.Path() && !slices.ContainsFunc(imported, surplus.Repeats) {
			wide = append(wide, WideCache{surplus, place.At, own})
		}
	}
	return wide
}

// WideDefaultCaches lists those of a manager with no options, for a module that leaves it to others to build one.
func WideDefaultCaches(module caches.View) (wide []WideCache) {
	view, ok := module.WithDefaultManager()
	if !ok {
		return nil
	}
	for _, surplus := range view.Surpluses() {
		wide = append(wide, WideCache{surplus, surplus.Owning[0].Place.At, view})
	}
	return wide
}

// selectorPlace prefers the kind's own entry in a manager's options to the call that takes them.
func selectorPlace(s caches.Surplus) digest.Place {
	switch entry := s.Scope().Place; {
	case s.Cache.Type != digest.ManagerCache && s.Cache.Type != digest.SeparateCache:
		return s.Owning[0].Place
	case len(s.Owning) > 0 && entry.Package == s.Cache.Place.Package:
		return entry
	}
	return s.Cache.Place
}

// HoldsAll says whether the cache holds every object of the kind, whatever its labels.
func (w WideCache) HoldsAll() Answer {
	switch {
	case w.Scope().Unknown:
		return answer(Unknown, w.Cache.Place, "some of this cache's options are out of view")
	case w.Reason == caches.ForWrite:
		return answer(Yes, w.Read.At, "this %s waits for an informer of the cache, which its own options do not narrow", w.Read.Verb)
	case len(w.Owning) == 0:
		return answer(Yes, w.Read.At, "this %s goes through the cache, which its own options do not narrow", w.Read.Verb)
	}
	holds := Answer{Truth: Yes}
	for _, watch := range w.Owning {
		holds.Why = append(holds.Why, explainOwningWatch(w.view, watch)...)
	}
	if w.Cache.Type != digest.TopologyCache && w.Cache.At.IsValid() {
		holds.Why = append(holds.Why, stepAt(w.Cache.Place, "this cache has no selector for %s", w.Kind.Plural()))
	}
	return holds
}

// ServesOthers says whether the controllers also read, through the cache, objects of the kind that others make.
func (w WideCache) ServesOthers() Answer {
	read, ok := w.view.OthersRead(w.Cache, w.Kind)
	switch {
	case !ok:
		return Answer{Truth: No}
	case read.OfOthers == Yes:
		return answer(Yes, read.At, "this %s is not confined to the controller's own %s", read.Verb, w.Kind.Plural())
	}
	return answer(Unknown, read.At, "this %s may be after %s that others make", read.Verb, w.Kind.Plural())
}

// UnfilteredWatch is a controller-runtime watch on an owned kind that has no predicate on labels.
type UnfilteredWatch struct {
	caches.Watch
	Why []Step
}

// UnfilteredWatches lists those of this package that no cache in view narrows either.
func (p *Package) UnfilteredWatches() (watches []UnfilteredWatch) {
	view := p.model.Caching.Own
	for i := range view.Controllers {
		for _, watch := range caches.WatchesOf(&view.Controllers[i]) {
			if watch.Place.Package == p.Path() && lacksLabelPredicate(watch) && view.Owns(watch) && !view.IsNarrowed(watch) {
				watches = append(watches, UnfilteredWatch{watch, explainOwningWatch(view, watch)})
			}
		}
	}
	return watches
}

// HasUnfilteredWatch reports whether one of the owning watches is an UnfilteredWatch.
func (w WideCache) HasUnfilteredWatch() bool {
	return w.Reason == caches.ForOwned && slices.ContainsFunc(w.Owning, lacksLabelPredicate)
}

func lacksLabelPredicate(watch caches.Watch) bool {
	return watch.Controller.Framework == framework.ControllerRuntime.String() && !watch.Interest.TestsLabels
}

func explainOwningWatch(view caches.View, watch caches.Watch) []Step {
	steps := []Step{stepAt(watch.Interest.Place, "%s are watched here", watch.Kind.Plural())}
	if watch.Interest.TestsLabels || watch.Interest.Picks.ByName && !view.Owns(watch) {
		steps[0].Message += "; the predicate drops events but does not shrink the cache"
	}
	if write, ok := view.OwnedCreation(watch); ok {
		steps = append(steps, stepAt(write.Saved, "one is created here with an owner reference"))
	}
	return steps
}
