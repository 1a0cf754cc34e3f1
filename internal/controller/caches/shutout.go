package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// ShutOut is a write whose labels keep the object from the controller that expects it back.
type ShutOut struct {
	Gate       Gate
	Controller *digest.Controller
	Write      digest.Write
	Failed     digest.Requirement
	// Expected is the watch or the read that waits for the object. Verb is the method of a read.
	Expected source.Position
	Verb     string
	// Applies is unknown if the selector may not be the one that holds for this object.
	Applies framework.Truth
}

// Repeats reports whether other is about the same object, and at least as certain.
func (s ShutOut) Repeats(other ShutOut) bool {
	return s.Write.Built == other.Write.Built && s.Write.Kind == other.Write.Kind && other.Applies >= s.Applies
}

// ShutOuts lists the writes that a cache or a predicate keeps from their controllers.
func (v View) ShutOuts() []ShutOut {
	s := &shutOutSearch{View: v}
	for i := range v.Caches {
		s.checkCache(&v.Caches[i])
	}
	for i := range v.Controllers {
		s.checkPredicates(WatchesOf(&v.Controllers[i]))
	}
	return s.found
}

type shutOutSearch struct {
	View
	found []ShutOut
}

func (s *shutOutSearch) checkCache(cache *digest.Cache) {
	for _, watch := range s.Watches(cache) {
		gate := gateOf(cache, watch.Kind)
		for _, write := range s.Writes(watch.Controller, watch.Kind) {
			if _, rejects := gate.rejects(write); rejects != framework.No && watch.awaits(write) && !s.arrivesOtherwise(cache, watch, write) {
				s.try(ShutOut{Gate: gate, Controller: watch.Controller, Write: write, Expected: watch.Interest.Place.At})
			}
		}
	}
	for _, read := range s.Reads(cache) {
		if readsLive(read.Controller, read.Kind) {
			continue
		}
		for _, write := range s.Writes(read.Controller, read.Kind) {
			s.try(ShutOut{Gate: gateOf(cache, read.Kind), Controller: read.Controller, Write: write, Expected: read.At, Verb: read.Verb})
		}
	}
}

// arrivesOtherwise reports whether the controller has a watch on the kind that another cache serves
// and that may let the object through.
func (s *shutOutSearch) arrivesOtherwise(cache *digest.Cache, watch Watch, write digest.Write) bool {
	return slices.ContainsFunc(WatchesOf(watch.Controller), func(other Watch) bool {
		if !other.Kind.Is(watch.Kind) || s.serves(cache, other) {
			return false
		}
		return !slices.ContainsFunc(s.Caches, func(second digest.Cache) bool {
			return gateOf(&second, other.Kind).surelyRejects(write) && s.serves(&second, other)
		})
	})
}

func (v View) serves(cache *digest.Cache, watch Watch) bool {
	return slices.ContainsFunc(v.Watches(cache), func(served Watch) bool { return served.Watch == watch.Watch })
}

// checkPredicates looks for a write that the predicates of all a controller's watches on its kind drop.
func (s *shutOutSearch) checkPredicates(watches []Watch) {
	for _, watch := range watches {
		if len(watch.Interest.Required) == 0 {
			continue
		}
		for _, write := range s.Writes(watch.Controller, watch.Kind) {
			mayAdmit := func(other Watch) bool { return other.Kind.Is(watch.Kind) && !predicateOf(other).surelyRejects(write) }
			if write.Creates && watch.awaits(write) && !slices.ContainsFunc(watches, mayAdmit) {
				s.try(ShutOut{Gate: predicateOf(watch), Controller: watch.Controller, Write: write, Expected: watch.Interest.Place.At})
			}
		}
	}
}

func (s *shutOutSearch) try(candidate ShutOut) {
	candidate.Failed, candidate.Applies = candidate.Gate.rejects(candidate.Write)
	if candidate.Applies != framework.No && !s.movesStateOn(candidate) && !slices.ContainsFunc(s.found, candidate.Repeats) {
		s.found = append(s.found, candidate)
	}
}

// movesStateOn reports whether a change of label is meant to take the object out of the cache:
// the controller reconciles that kind, or gives the label its selected value elsewhere.
func (s *shutOutSearch) movesStateOn(change ShutOut) bool {
	if change.Write.Creates {
		return false
	}
	return change.Controller.Primary.Is(change.Write.Kind) || slices.ContainsFunc(s.Writes(change.Controller, change.Write.Kind), func(other digest.Write) bool {
		_, sets := Find(other.Labels, change.Failed.Key)
		return (sets || other.Creates) && !Fails(other.Labels, change.Failed)
	})
}

// awaits reports whether a watch is there for objects such as the one written.
func (w Watch) awaits(write digest.Write) bool {
	// All policy-machinery tasks share all watches, so there too only an owner ties an object to one.
	if w.IsOwns() || w.Controller.Framework == framework.PolicyMachinery.String() {
		return write.Owned
	}
	return !w.Interest.Unowned && !readsLive(w.Controller, w.Kind)
}

// readsLive reports whether a controller has a way round the cache, which shows that its author
// knows of objects that the cache lacks.
func readsLive(c *digest.Controller, kind framework.Kind) bool {
	return slices.ContainsFunc(c.Reads, func(read digest.Read) bool { return read.Uncached && read.Kind.Is(kind) })
}
