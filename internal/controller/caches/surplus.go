package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Surplus is a kind from another module that one cache holds in full, for the sake of a few objects.
type Surplus struct {
	Cache *digest.Cache
	Kind  framework.Kind
	// Owning lists the watches whose controllers own or pick objects of the kind. If there is none, Read starts the informer.
	Owning []Watch
	Read   Read
	Reason Reason
}

// Reason is why a cache holds a kind.
type Reason uint8

const (
	// ForOwned and ForPicked watches are after the objects that their controllers own, or pick by a name or a label.
	ForOwned Reason = iota
	ForPicked
	// ForTrigger watches are policy-machinery's, whose filters do not reach the manager's cache.
	ForTrigger
	ForRead
	// ForWrite says that Read is a write, by a client that reads its own writes.
	ForWrite
	// ForMixed watches are after owned objects, beside others that are not, in a cache that narrows other kinds.
	ForMixed
)

// Scope returns what the cache holds of the kind.
func (s Surplus) Scope() digest.Scope { return s.Cache.ScopeOf(s.Kind) }

// Repeats reports whether other is about the same cache and kind.
func (s Surplus) Repeats(other Surplus) bool {
	return s.Cache.At == other.Cache.At && s.Kind.Is(other.Kind)
}

// Surpluses lists, for each cache, the kinds that no selector is seen to narrow.
func (v View) Surpluses() (all []Surplus) {
	for i := range v.Caches {
		all = append(all, v.surplusesOf(&v.Caches[i])...)
	}
	return all
}

func (v View) surplusesOf(cache *digest.Cache) (all []Surplus) {
	var kinds []framework.Kind
	isNew := func(kind framework.Kind) bool {
		scope := cache.ScopeOf(kind)
		return !slices.ContainsFunc(kinds, kind.Is) && !scope.Selects() && scope.Reach != digest.SomeNamespaces
	}
	// Namespaces alone are narrow enough, unless the author gives other kinds a selector even there.
	isLeftOut := func(kind framework.Kind) bool {
		return !slices.ContainsFunc(kinds, kind.Is) && !cache.ScopeOf(kind).Selects() && narrowsSome(cache)
	}
	watches := v.Watches(cache)
	for _, watch := range watches {
		if watch.MetadataOnly || !isNew(watch.Kind) && (!isLeftOut(watch.Kind) || !v.Owns(watch)) {
			continue
		}
		kinds = append(kinds, watch.Kind)
		if owning := v.owning(watches, watch.Kind); len(owning) > 0 && !v.alsoWatchesOthers(cache, watches, owning) {
			all = append(all, Surplus{Cache: cache, Kind: owning[0].Kind, Owning: owning})
		} else if picking := v.picking(watches, watch.Kind); len(picking) > 0 {
			all = append(all, Surplus{Cache: cache, Kind: picking[0].Kind, Owning: picking, Reason: ForPicked})
		} else if i := slices.IndexFunc(watches, func(other Watch) bool { return other.Kind.Is(watch.Kind) && v.Owns(other) }); i >= 0 && cache.Type == digest.ManagerCache && narrowsSome(cache) {
			all = append(all, Surplus{Cache: cache, Kind: watch.Kind, Owning: watches[i : i+1], Reason: ForMixed})
		}
	}
	for _, watch := range v.watchesAt(cache.Triggers) {
		if watch.Interest.Foreign && isNew(watch.Kind) {
			kinds = append(kinds, watch.Kind)
			all = append(all, Surplus{Cache: cache, Kind: watch.Kind, Owning: []Watch{watch}, Reason: ForTrigger})
		}
	}
	for _, read := range v.Reads(cache) {
		isListedBare := cache.ScopeOf(read.Kind).Kind != "" && isLeftOut(read.Kind)
		if read.Foreign && !cache.ReadsMayNotStart && (isNew(read.Kind) || isListedBare) {
			kinds = append(kinds, read.Kind)
			all = append(all, Surplus{Cache: cache, Kind: read.Kind, Read: read, Reason: ForRead})
		}
	}
	for _, write := range v.writeRequests(cache) {
		if isNew(write.Kind) {
			kinds = append(kinds, write.Kind)
			all = append(all, Surplus{Cache: cache, Kind: write.Kind, Read: write, Reason: ForWrite})
		}
	}
	return all
}

// WithDefaultManager returns a view in which a manager with no options runs the controller-runtime controllers.
// It fails if the view has a manager already.
func (v View) WithDefaultManager() (View, bool) {
	if slices.ContainsFunc(v.Caches, func(cache digest.Cache) bool { return cache.Type == digest.ManagerCache }) {
		return v, false
	}
	cache := digest.Cache{Type: digest.ManagerCache}
	for i := range v.Controllers {
		c := &v.Controllers[i]
		if c.Framework != framework.ControllerRuntime.String() {
			continue
		}
		for _, watch := range WatchesOf(c) {
			if !watch.Interest.OtherCache {
				cache.Watches = append(cache.Watches, digest.Use{Controller: c.ID, Kind: watch.Kind, At: watch.At})
			}
		}
		for _, read := range c.OthersReads {
			cache.OthersReads = append(cache.OthersReads, digest.Use{Controller: c.ID, Kind: read.Kind, At: read.At})
		}
	}
	v.Caches = []digest.Cache{cache}
	return v, true
}

// owning returns the watches on a kind whose controllers own it, or none if another watch needs
// the objects that nobody here labels.
func (v View) owning(watches []Watch, kind framework.Kind) (owning []Watch) {
	for _, watch := range watches {
		switch {
		case !watch.Kind.Is(kind) || watch.MetadataOnly:
		case watch.Interest.Unowned:
			return nil
		case v.Owns(watch):
			owning = append(owning, watch)
		}
	}
	return owning
}

// alsoWatchesOthers recognises a controller that has a second watch beside its Owns, and certainly reads objects of others.
// The second is then there for those.
func (v View) alsoWatchesOthers(cache *digest.Cache, watches, owning []Watch) bool {
	hasSecond := slices.ContainsFunc(watches, func(second Watch) bool {
		return !second.IsOwns() && slices.ContainsFunc(owning, func(first Watch) bool {
			return first.IsOwns() && first.Controller == second.Controller && first.Kind.Is(second.Kind)
		})
	})
	if !hasSecond {
		return false
	}
	read, ok := v.OthersRead(cache, owning[0].Kind)
	return ok && read.OfOthers == framework.Yes
}

// picking returns the watches on a kind that pick a few objects, or none if another is after any at all.
func (v View) picking(watches []Watch, kind framework.Kind) (picking []Watch) {
	for _, watch := range watches {
		switch {
		case !watch.Kind.Is(kind) || watch.MetadataOnly:
		case v.picks(watch):
			picking = append(picking, watch)
		case !v.Owns(watch):
			return nil
		}
	}
	return picking
}

// picks takes the mere presence of a label for a choice only if the controller sets it, or it is a project's own on a built-in kind. Others may be on every object.
func (v View) picks(watch Watch) bool {
	setsLabel := func(key string) bool {
		return slices.ContainsFunc(v.Writes(watch.Controller, watch.Kind), func(write digest.Write) bool {
			label, sets := Find(write.Labels, key)
			return sets && (label.Certain || len(label.Values) > 0)
		})
	}
	picks := watch.Interest.Picks
	byOwnLabels := slices.ContainsFunc(picks.ByLabels, setsLabel)
	byRareLabels := len(picks.ByLabels) > 0 && framework.IsBuiltIn(watch.Kind) && !slices.ContainsFunc(picks.ByLabels, framework.MayBeCommonLabel)
	return watch.Interest.Foreign && (picks.ByName || picks.ByValue || byOwnLabels || byRareLabels)
}

// Owns reports whether a watch is on whole objects of another module's kind, and after those that its controller owns.
func (v View) Owns(watch Watch) bool {
	if !watch.Interest.Foreign || watch.MetadataOnly || watch.Interest.Unowned {
		return false
	}
	_, creates := v.OwnedCreation(watch)
	return creates || watch.IsOwns()
}

// OwnedCreation returns a write by which the watch's controller creates an object of its kind with an owner reference.
func (v View) OwnedCreation(watch Watch) (digest.Write, bool) {
	for _, write := range v.Writes(watch.Controller, watch.Kind) {
		if write.Creates && write.Owned {
			return write, true
		}
	}
	return digest.Write{}, false
}

// IsNarrowed reports whether a cache in view serves a watch with less than all objects of its kind, or may.
func (v View) IsNarrowed(watch Watch) bool {
	return slices.ContainsFunc(v.Caches, func(cache digest.Cache) bool { return !cache.ScopeOf(watch.Kind).IsWide() && v.serves(&cache, watch) })
}

// IsOverlooked reports whether a cache saves memory on another built-in kind and has no entry for this one.
// An entry with no selector shows that the kind was thought of.
func (s Surplus) IsOverlooked() bool {
	return s.Scope().Kind == "" && narrowsSome(s.Cache)
}

// IsLeftOut reports whether a cache's options go through its kinds one by one, and do not narrow this one.
func (s Surplus) IsLeftOut() bool {
	return s.Scope().Kind != "" || narrowsSome(s.Cache)
}

// IsListedBare reports whether a cache saves memory on another built-in kind, and has an entry with no selector for this one.
func (s Surplus) IsListedBare() bool { return s.Scope().Kind != "" && narrowsSome(s.Cache) }

func narrowsSome(cache *digest.Cache) bool { return slices.ContainsFunc(cache.Scopes, savesMemory) }

// savesMemory reports whether the author narrowed a built-in kind. A label selector that the code
// does not spell out is the user's, and more often divides the work between instances.
func savesMemory(scope digest.Scope) bool {
	isSpelledOut := slices.ContainsFunc(scope.Labels, func(selector digest.Selector) bool { return len(selector) > 0 })
	return framework.IsBuiltIn(scope.Kind) && (scope.Fields || isSpelledOut)
}
