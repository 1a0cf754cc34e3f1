// Package unlabeledwatch reports caches that hold every object of a kind for the sake of a few.
package unlabeledwatch

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "unlabeledwatch", Severity: rule.Warning, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(check), CheckModule: checkModule})

const caution = "label the existing ones first, since a new selector hides those without the label"

// waste is a kind that one cache holds in full.
type waste struct {
	cache   source.Position
	kind    framework.Kind
	place   digest.Place
	finding report.Finding
}

func (w waste) repeats(other waste) bool { return w.cache == other.cache && w.kind.Is(other.kind) }

type search struct {
	caches.View
	strict bool
}

func check(c *rule.ModelContext) (findings []report.Finding) {
	own := search{c.Caching.Own, c.Strict}
	if c.Strict {
		findings = own.atWatches(c.Path)
	}
	if len(own.Caches) == 0 {
		return findings
	}
	reported := search{c.Caching.Imported, c.Strict}.wastes()
	for _, found := range own.wastes() {
		if found.place.Package == c.Path && !slices.ContainsFunc(reported, found.repeats) {
			found.finding.At = found.place.At
			findings = append(findings, found.finding)
		}
	}
	return findings
}

func (s search) wastes() (all []waste) {
	for i := range s.Caches {
		cache := &s.Caches[i]
		watches := s.Watches(cache)
		var kinds []framework.Kind
		for _, watch := range watches {
			if watch.MetadataOnly || slices.ContainsFunc(kinds, watch.Kind.Is) {
				continue
			}
			kinds = append(kinds, watch.Kind)
			if owning := s.owning(watches, watch.Kind); len(owning) > 0 && cache.ScopeOf(watch.Kind).IsWide() && !s.leavesToWatches(owning) {
				all = append(all, s.watched(cache, owning))
			}
		}
		for _, read := range s.Reads(cache) {
			if !slices.ContainsFunc(kinds, read.Kind.Is) && s.isWastefulRead(cache, read) {
				kinds = append(kinds, read.Kind)
				all = append(all, readInFull(cache, read))
			}
		}
	}
	return all
}

// owning returns the watches on a kind whose controllers own it, or none if another watch needs
// the objects that nobody here labels.
func (s search) owning(watches []caches.Watch, kind framework.Kind) (owning []caches.Watch) {
	for _, watch := range watches {
		switch {
		case !watch.Kind.Is(kind) || watch.MetadataOnly:
		case watch.Interest.Unowned:
			return nil
		case s.owns(watch):
			owning = append(owning, watch)
		}
	}
	return owning
}

func (s search) owns(watch caches.Watch) bool {
	_, creates := s.ownedCreation(watch)
	return watch.Interest.Foreign && !watch.MetadataOnly && !watch.Interest.Unowned && (watch.IsOwns() || creates)
}

func (s search) ownedCreation(watch caches.Watch) (digest.Write, bool) {
	for _, write := range s.Writes(watch.Controller, watch.Kind) {
		if write.Creates && write.Owned {
			return write, true
		}
	}
	return digest.Write{}, false
}

// leavesToWatches reports whether the strict form speaks at one of the watches instead.
func (s search) leavesToWatches(owning []caches.Watch) bool {
	return s.strict && slices.ContainsFunc(owning, lacksPredicate)
}

func lacksPredicate(watch caches.Watch) bool {
	return watch.Controller.Framework == framework.ControllerRuntime.String() && !watch.Interest.TestsLabels
}

func (s search) watched(cache *digest.Cache, owning []caches.Watch) waste {
	watch := owning[0]
	name, scope := watch.Kind.Name(), cache.ScopeOf(watch.Kind)
	found := waste{cache: cache.At, kind: watch.Kind, place: watch.Place}
	switch cache.Type {
	case digest.ManagerCache:
		found.place = placeOf(cache, scope)
		found.finding.Message = fmt.Sprintf("the manager caches every %s %s, although %s watches only for those that it owns; give %s a label selector in Cache.ByObject, and %s",
			name, extent(scope), caches.Subject(watch.Controller), name, caution)
	case digest.InformerCache:
		found.finding.Message = fmt.Sprintf("this informer caches and delivers every %s %s, although %s watches only for those that it owns; set a label selector in its list options, and %s",
			name, extent(scope), caches.Subject(watch.Controller), caution)
	case digest.TopologyCache:
		found.finding.Message = fmt.Sprintf("watches every %s %s, although the controller owns only those that it creates; add FilterResourcesByLabel, and %s",
			name, extent(scope), caution)
	}
	for _, watch := range owning {
		s.explain(&found.finding, watch)
	}
	if cache.Type != digest.TopologyCache {
		found.finding.Add(cache.Place, "this cache has no selector for %s", framework.Kind(name).Plural())
	}
	return found
}

func (s search) explain(finding *report.Finding, watch caches.Watch) {
	kinds := watch.Kind.Plural()
	if watch.Interest.TestsLabels {
		finding.Add(watch.Interest.Place, "%s are watched here; the predicate drops events but does not shrink the cache", kinds)
	} else {
		finding.Add(watch.Interest.Place, "%s are watched here", kinds)
	}
	if write, ok := s.ownedCreation(watch); ok {
		finding.Add(write.Saved, "one is created here with an owner reference")
	}
}

// placeOf prefers the kind's own entry in the options to the call that takes them.
func placeOf(cache *digest.Cache, scope digest.Scope) digest.Place {
	if scope.Place.Package == cache.Place.Package {
		return scope.Place
	}
	return cache.Place
}

func extent(scope digest.Scope) string {
	if scope.Reach == digest.ConfiguredNamespaces {
		return "in the cluster or the configured namespaces"
	}
	return "in the cluster"
}

// isWastefulRead reports whether a read starts an informer that the author has most likely overlooked.
// An entry with no selector shows that the kind was thought of.
func (s search) isWastefulRead(cache *digest.Cache, read caches.Read) bool {
	scope := cache.ScopeOf(read.Kind)
	if !read.Foreign || !scope.IsWide() {
		return false
	}
	return s.strict || scope.Kind == "" && read.Kind.Facts().Has(framework.Numerous) && slices.ContainsFunc(cache.Scopes, savesMemory)
}

// savesMemory reports whether the author narrowed a built-in kind. A label selector that the code
// does not spell out is the user's, and more often divides the work between instances.
func savesMemory(scope digest.Scope) bool {
	isSpelledOut := func(selector digest.Selector) bool { return len(selector) > 0 }
	return framework.IsBuiltIn(scope.Kind) && (scope.Fields || slices.ContainsFunc(scope.Labels, isSpelledOut))
}

func readInFull(cache *digest.Cache, read caches.Read) waste {
	name := read.Kind.Name()
	found := waste{cache: cache.At, kind: read.Kind, place: cache.Place}
	found.finding.Message = fmt.Sprintf("the manager has no selector for %s, so a cached %s in %s starts an informer on every %s %s; read through the API reader, or give %s a label selector in Cache.ByObject and %s",
		framework.Kind(name).Plural(), read.Verb, caches.Subject(read.Controller), name, extent(cache.ScopeOf(read.Kind)), name, caution)
	found.finding.Add(digest.Place{At: read.At}, "this %s goes through the cache, which its own options do not narrow", read.Verb)
	return found
}

// atWatches is the strict form, for the watches of one package. It needs no manager in view.
func (s search) atWatches(path string) (findings []report.Finding) {
	for i := range s.Controllers {
		for _, watch := range caches.WatchesOf(&s.Controllers[i]) {
			if watch.Place.Package == path && lacksPredicate(watch) && s.owns(watch) && !s.isNarrowed(watch) {
				finding := report.Finding{At: watch.Place.At, Message: fmt.Sprintf(
					"%s watches the %s that it owns with no label predicate, so it is handed every one that the manager caches; select them by label here and in Cache.ByObject, and %s",
					caches.Subject(watch.Controller), watch.Kind.Plural(), caution)}
				s.explain(&finding, watch)
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

func (s search) isNarrowed(watch caches.Watch) bool {
	return slices.ContainsFunc(s.Caches, func(cache digest.Cache) bool {
		return !cache.ScopeOf(watch.Kind).IsWide() && slices.ContainsFunc(s.Watches(&cache), func(served caches.Watch) bool { return served.Watch == watch.Watch })
	})
}
