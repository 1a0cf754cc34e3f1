package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Gate is a cache or a predicate that selects on labels.
type Gate struct {
	// Cache is nil for a predicate.
	Cache *digest.Cache
	Scope digest.Scope
}

func gateOf(cache *digest.Cache, kind framework.Kind) Gate { return Gate{cache, cache.ScopeOf(kind)} }

func predicateOf(watch Watch) Gate {
	return Gate{Scope: digest.Scope{Place: watch.Place, Labels: []digest.Selector{watch.Interest.Required}}}
}

// rejects says whether a write fails every selector, and returns a requirement that it fails.
func (g Gate) rejects(write digest.Write) (failed digest.Requirement, rejects framework.Truth) {
	rejects = framework.No
	for _, selector := range slices.Backward(g.Scope.Labels) {
		i := slices.IndexFunc(selector, func(r digest.Requirement) bool {
			// An excluding label on an existing object is there to hide it.
			isMeantToPass := write.Creates || r.Operator == framework.In
			return isMeantToPass && Fails(write.Labels, r)
		})
		if i < 0 {
			return failed, framework.No
		}
		failed, rejects = selector[i], framework.Yes
	}
	mayNotApply := g.Scope.ByNamespace && write.Namespaced != framework.Yes
	if mayNotApply || g.Scope.Unknown || g.Scope.Inherited || g.Scope.Uneven {
		rejects = min(rejects, framework.Unknown)
	}
	return failed, rejects
}

func (g Gate) surelyRejects(write digest.Write) bool {
	_, rejects := g.rejects(write)
	return rejects == framework.Yes
}
