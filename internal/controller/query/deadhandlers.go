package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// FruitlessSearch is a map function that asks an index for a key of a shape which is never in it.
type FruitlessSearch struct {
	At    Position
	Kind  framework.Kind
	Trace []Step
	// AsksForBareName says that the key lacks the namespace. Otherwise it has one that the index lacks.
	AsksForBareName bool
}

func (r *review) listFruitlessSearches() (searches []FruitlessSearch) {
	for _, watch := range r.model.Watches {
		mismatch := watch.IndexMismatch()
		if mismatch == nil {
			continue
		}
		if at, isPlaced := placeIn(r.pkg, mismatch.List); isPlaced {
			searches = append(searches, FruitlessSearch{At: at, Kind: watch.Kind, AsksForBareName: mismatch.AsksForBareName, Trace: []Step{
				stepAt(watch, "the search serves this watch"), stepAt(mismatch.Index.At, "this function fills the index"),
			}})
		}
	}
	return searches
}

// SilencedWatch is one on another kind than the reconciled one, whose updates a filter for all watches drops.
type SilencedWatch struct {
	// At is the filter.
	At             Position
	Kind           framework.Kind
	Trace          []Step
	DropsCreations bool
}

func (r *review) listSilencedWatches() (silenced []SilencedWatch) {
	for _, watch := range r.model.Watches {
		if !framework.IsKnown(watch.Kind) || watch.Role == wiring.Primary {
			continue
		}
		dropsCreations := func(filter wiring.Filter) bool { return watch.Passes(filter, wiring.Created) == paths.No }
		isSilencing := func(filter wiring.Filter) bool {
			if !filter.Shared || watch.Passes(filter, wiring.AnyUpdate) != paths.No {
				return false
			}
			// A child may be watched only for its deletion, but what the pass depends on is watched for its changes.
			needsUpdates := watch.Role == wiring.Related && r.admitsOwn(wiring.AnyUpdate) != No && r.readsContentOf(watch.Kind).IsValid()
			return dropsCreations(filter) || needsUpdates && !r.isGenerationTest(filter)
		}
		i := slices.IndexFunc(watch.Filters, isSilencing)
		// A controller that is only for deletions lets none of its own kind through either.
		if i < 0 || r.admitsOwn(wiring.Created) == No {
			continue
		}
		filter := watch.Filters[i]
		if at, isPlaced := placeIn(r.pkg, filter.Site); isPlaced && !r.model.IsWiringJudged(filter.Site) {
			silenced = append(silenced, SilencedWatch{at, watch.Kind, []Step{stepAt(watch, "the filter applies to this watch too")}, dropsCreations(filter)})
		}
	}
	return silenced
}

// isGenerationTest goes by what a filter for all watches does to the reconciled kind, since another may have no generation.
func (r *review) isGenerationTest(filter wiring.Filter) bool {
	return slices.ContainsFunc(r.model.WatchesOn(r.model.Primary), func(watch *wiring.Watch) bool {
		return watch.Passes(filter, wiring.Updated(flow.Generation)) == paths.Yes && watch.TestsGeneration(filter)
	})
}

// MistypedWatch has a handler or a predicate that takes its objects for another kind, and so misses their changes.
type MistypedWatch struct {
	At Position
	// Culprit is "handler" or "predicate".
	Culprit        string
	Kind, Expected framework.Kind
	Trace          []Step
}

func (r *review) listMistypedWatches() (mistyped []MistypedWatch) {
	for _, watch := range r.model.Watches {
		culprit, assertion := "handler", watch.MistypedHandler()
		if !assertion.IsValid() {
			culprit, assertion = "predicate", watch.MistypedPredicate()
		}
		if !assertion.IsValid() {
			continue
		}
		if at, isPlaced := placeIn(r.pkg, watch.Site); isPlaced && !r.model.IsWiringJudged(watch.Site) {
			mistyped = append(mistyped, MistypedWatch{at, culprit, watch.Kind, assertion.Instr().Type.Kind, []Step{stepAt(assertion, "this assertion always fails")}})
		}
	}
	return mistyped
}

// BareKey is a watch whose map function leaves the namespace out of its requests, although the reconciled kind has one.
type BareKey struct {
	At    Position
	Kind  framework.Kind
	Trace []Step
}

func (r *review) listBareKeys() (bare []BareKey) {
	for _, watch := range r.model.Watches {
		if watch.KeyNamespaces() != No || r.model.IsWiringJudged(watch.Site) {
			continue
		}
		at, isPlaced := placeIn(r.pkg, watch.Site)
		if read := r.readsByWholeKey(); isPlaced && read.IsValid() && r.isNamespaced() {
			bare = append(bare, BareKey{at, watch.Kind, []Step{stepAt(read, "this read finds nothing for such a request")}})
		}
	}
	return bare
}

// isNamespaced goes by the declaration of the reconciled kind, or else by the requests of another watch.
func (r *review) isNamespaced() bool {
	if declared := r.pkg.Program.KindFacts(r.model.Primary).Namespaced; declared != Unknown {
		return declared == Yes
	}
	return slices.ContainsFunc(r.model.Watches, func(watch *wiring.Watch) bool { return watch.KeyNamespaces() == Yes })
}

// readsByWholeKey returns the pass's first read, if it is of the reconciled object by the request as it stands, and no test comes before.
func (r *review) readsByWholeKey() flow.Site {
	i := slices.IndexFunc(r.model.Run.Effects, func(effect *flow.Effect) bool { return effect.Action&flow.Remote != 0 })
	if i < 0 {
		return flow.Site{}
	}
	read := r.model.Run.Effects[i]
	isOther := func(origin *flow.Object) bool { return origin.Source != flow.Request }
	namespace := r.model.Run.World().Field(read.Argument(read.Key), framework.NamespaceField)
	isAsRequested := read.Op == framework.Get && read.Own && len(namespace.Origins()) > 0 && !slices.ContainsFunc(namespace.Origins(), isOther)
	if !isAsRequested || len(r.model.NotDeleting.GuardsOf(read.Site)) > 0 {
		return flow.Site{}
	}
	return read.Site
}
