// Package selectormismatch reports objects whose labels keep them from the controller that wrote them.
package selectormismatch

import (
	_ "embed"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "selectormismatch", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(check)})

// gate is a cache or a predicate that selects on labels.
type gate struct {
	name string
	// place is where the selector is set, and fallback a call that leads there.
	place, fallback digest.Place
	// selectors lists those of which one applies.
	selectors []digest.Selector
}

// mismatch is a write that a gate shuts out.
type mismatch struct {
	gate
	controller *digest.Controller
	write      digest.Write
	failed     digest.Requirement
	// expected is the watch or the read that waits for the object.
	expected report.Step
}

func (m mismatch) repeats(other mismatch) bool {
	return m.write.Built == other.write.Built && m.write.Kind == other.write.Kind
}

type search struct {
	caches.View
	found []mismatch
}

func check(c *rule.ModelContext) (findings []report.Finding) {
	found := find(c.Caching.Own)
	if len(found) == 0 {
		return nil
	}
	reported := find(c.Caching.Imported)
	for _, m := range found {
		places := []digest.Place{m.write.Built, m.write.Saved, m.place, m.fallback}
		i := slices.IndexFunc(places, func(place digest.Place) bool { return place.Package == c.Path })
		if i >= 0 && !slices.ContainsFunc(reported, m.repeats) {
			findings = append(findings, m.finding(places[i]))
		}
	}
	return findings
}

func find(view caches.View) []mismatch {
	s := &search{View: view}
	for i := range s.Caches {
		s.checkCache(&s.Caches[i])
	}
	for i := range s.Controllers {
		s.checkPredicates(caches.WatchesOf(&s.Controllers[i]))
	}
	return s.found
}

var cacheNames = map[digest.CacheType]string{
	digest.ManagerCache: "the manager's cache", digest.InformerCache: "the informer", digest.TopologyCache: "the watch",
}

func gateOf(cache *digest.Cache, kind framework.Kind) gate {
	scope := cache.ScopeOf(kind)
	if scope.Unknown || scope.Inherited {
		return gate{}
	}
	return gate{cacheNames[cache.Type], scope.Place, cache.Place, scope.Labels}
}

func (s *search) checkCache(cache *digest.Cache) {
	for _, watch := range s.Watches(cache) {
		for _, write := range s.Writes(watch.Controller, watch.Kind) {
			g := gateOf(cache, watch.Kind)
			if _, isShutOut := g.rejects(write); isShutOut && awaits(watch, write) && !s.arrivesOtherwise(cache, watch, write) {
				s.try(g, watch.Controller, write, watchStep(watch))
			}
		}
	}
	for _, read := range s.Reads(cache) {
		if readsLive(read.Controller, read.Kind) {
			continue
		}
		for _, write := range s.Writes(read.Controller, read.Kind) {
			s.try(gateOf(cache, read.Kind), read.Controller, write, report.Step{At: read.At, Message: "this " + read.Verb + " goes through the cache"})
		}
	}
}

// arrivesOtherwise reports whether the controller has a watch on the kind that another cache serves
// and that may let the object through.
func (s *search) arrivesOtherwise(cache *digest.Cache, watch caches.Watch, write digest.Write) bool {
	return slices.ContainsFunc(caches.WatchesOf(watch.Controller), func(other caches.Watch) bool {
		isOther := func(served caches.Watch) bool { return served.Watch == other.Watch }
		if !other.Kind.Is(watch.Kind) || slices.ContainsFunc(s.Watches(cache), isOther) {
			return false
		}
		return !slices.ContainsFunc(s.Caches, func(second digest.Cache) bool {
			_, fails := gateOf(&second, other.Kind).rejects(write)
			return fails && slices.ContainsFunc(s.Watches(&second), isOther)
		})
	})
}

// checkPredicates looks for a write that the predicates of all a controller's watches on its kind drop.
func (s *search) checkPredicates(watches []caches.Watch) {
	predicateOf := func(watch caches.Watch) gate {
		return gate{name: "the watch's predicate", place: watch.Place, selectors: []digest.Selector{watch.Interest.Required}}
	}
	for _, watch := range watches {
		if len(watch.Interest.Required) == 0 {
			continue
		}
		for _, write := range s.Writes(watch.Controller, watch.Kind) {
			if write.Creates && awaits(watch, write) && !slices.ContainsFunc(watches, func(other caches.Watch) bool {
				_, fails := predicateOf(other).rejects(write)
				return other.Kind.Is(watch.Kind) && !fails
			}) {
				s.try(predicateOf(watch), watch.Controller, write, watchStep(watch))
			}
		}
	}
}

// awaits reports whether a watch is there for objects such as the one written.
func awaits(watch caches.Watch, write digest.Write) bool {
	// All policy-machinery tasks share all watches, so there too only an owner ties an object to one.
	if watch.IsOwns() || watch.Controller.Framework == framework.PolicyMachinery.String() {
		return write.Owned
	}
	return !watch.Interest.Unowned && !readsLive(watch.Controller, watch.Kind)
}

// readsLive reports whether a controller has a way round the cache, which shows that its author
// knows of objects that the cache lacks.
func readsLive(c *digest.Controller, kind framework.Kind) bool {
	return slices.ContainsFunc(c.Reads, func(read digest.Read) bool { return read.Uncached && read.Kind.Is(kind) })
}

func watchStep(watch caches.Watch) report.Step {
	return report.Step{At: watch.Interest.Place.At, Message: "this watch gets no event for it"}
}

// rejects returns a requirement that the write fails, if it fails every selector.
func (g gate) rejects(write digest.Write) (failed digest.Requirement, ok bool) {
	for _, selector := range slices.Backward(g.selectors) {
		i := slices.IndexFunc(selector, func(r digest.Requirement) bool {
			// An excluding label on an existing object is there to hide it.
			return (write.Creates || r.Operator == framework.In) && caches.Fails(write.Labels, r)
		})
		if i < 0 {
			return failed, false
		}
		failed, ok = selector[i], true
	}
	return failed, ok
}

func (s *search) try(g gate, c *digest.Controller, write digest.Write, expected report.Step) {
	failed, ok := g.rejects(write)
	m := mismatch{g, c, write, failed, expected}
	if ok && (write.Creates || !s.isStateLabel(m)) && !slices.ContainsFunc(s.found, m.repeats) {
		s.found = append(s.found, m)
	}
}

// isStateLabel reports whether a change of label is meant to take the object out of the cache:
// the controller reconciles that kind, or gives the label its selected value elsewhere.
func (s *search) isStateLabel(m mismatch) bool {
	return m.controller.Primary.Is(m.write.Kind) || slices.ContainsFunc(s.Writes(m.controller, m.write.Kind), func(other digest.Write) bool {
		_, sets := caches.Find(other.Labels, m.failed.Key)
		return (sets || other.Creates) && !caches.Fails(other.Labels, m.failed)
	})
}
