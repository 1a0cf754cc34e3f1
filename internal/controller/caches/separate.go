package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// separateCaches describes the caches that raw sources are given in place of the manager's.
func (r *Reader) separateCaches(wired []Wired) (caches []digest.Cache) {
	var calls []*flow.Effect
	for _, c := range wired {
		for _, watch := range c.Watches {
			call := separateCacheOf(watch)
			if call == nil || watchAt(c.Digest, watch.Position(), watch.Kind) == nil {
				continue
			}
			if !slices.Contains(calls, call) {
				options := call.Argument(1)
				m := &manager{Reader: r, call: call}
				calls, caches = append(calls, call), append(caches, m.describe(digest.SeparateCache, options, nil, !isOpen(options)))
			}
			cache := &caches[slices.Index(calls, call)]
			cache.Watches = appendNew(cache.Watches, digest.Use{Controller: c.Digest.ID, Kind: watch.Kind, At: watch.Position()})
			if r.isClusterScoped(watch.Kind) && !slices.Contains(cache.ClusterScoped, watch.Kind) {
				cache.ClusterScoped = append(cache.ClusterScoped, watch.Kind)
			}
		}
	}
	return caches
}

// separateCacheOf returns the one call that makes the cache of a watch's raw source, or nil.
func separateCacheOf(watch *wiring.Watch) *flow.Effect {
	call := watch.Step().Effect
	if call == nil {
		return nil
	}
	source := call.Argument(1).Only()
	if source == nil || source.Made == nil || source.Role() != framework.KindSource {
		return nil
	}
	for _, arg := range source.Made.Args {
		if cache := arg.Only(); cache != nil && cache.Made != nil && cache.Role() == framework.NewCache && len(cache.Made.Args) == 2 {
			return cache.Made
		}
	}
	return nil
}
