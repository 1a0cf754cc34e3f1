package model

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// settleReads gives each request of the pass its kind, and each read its source. A client that comes from out of view is
// taken to be the manager's, with its default options.
func (p *Reconcile) settleReads(managers []digest.Manager) {
	for _, effect := range p.Run.Effects {
		p.nameUnstructured(effect)
		if effect.Action&^flow.Reads == 0 && effect.Action != 0 {
			effect.Source = p.sourceOf(cmp.Or(effect.Like, effect), managers)
		}
	}
}

// nameUnstructured gives a request the kind that the code spells out for its unstructured objects, if they all have the same.
func (p *Reconcile) nameUnstructured(request *flow.Effect) {
	if request.Action&flow.Remote == 0 || len(request.Objects) == 0 || len(request.Kinds()) > 0 {
		return
	}
	kind := p.pkg.KindOf(request.Objects[0])
	if framework.IsKnown(kind) && !slices.ContainsFunc(request.Objects[1:], func(other *flow.Object) bool { return p.pkg.KindOf(other) != kind }) {
		request.Kind = kind
		if request.Objects[0].API.List {
			request.Kind = kind.OfItems()
		}
	}
}

func (p *Reconcile) sourceOf(read *flow.Effect, managers []digest.Manager) flow.ReadSource {
	switch {
	case read.Has(framework.Shared):
		return flow.SyncedCache
	case read.Has(framework.Uncached), !p.isCachingClient(clientOf(read)):
		return flow.APIServer
	}
	isUntyped := slices.ContainsFunc(read.Objects, func(object *flow.Object) bool { return object.API.Kind == framework.Dynamic })
	kinds := read.Kinds()
	switch {
	case isUntyped && !slices.ContainsFunc(read.Objects, func(object *flow.Object) bool { return framework.IsKnown(object.API.Kind) }):
		return flow.APIServer
	case len(kinds) == 0 || read.Op == framework.KubeHelper:
		return flow.UnknownSource
	case slices.ContainsFunc(kinds, func(kind framework.Kind) bool { return isUncached(managers, kind) }):
		return flow.APIServer
	case slices.ContainsFunc(kinds, func(kind framework.Kind) bool { return !p.waitsFor(kind) }):
		return flow.UnsyncedCache
	}
	return flow.SyncedCache
}

func isUncached(managers []digest.Manager, kind framework.Kind) bool {
	return len(managers) > 0 && !slices.ContainsFunc(managers, func(m digest.Manager) bool { return !slices.ContainsFunc(m.Uncached, kind.Is) })
}

// clientOf returns the client that a read goes through: its receiver, or the argument of a library's helper.
func clientOf(read *flow.Effect) *flow.Value {
	for _, arg := range read.Args {
		if slices.ContainsFunc(arg.Objects(), func(object *flow.Object) bool { return object.Type != nil && framework.IsClientType(object.Type.Name) }) {
			return arg
		}
	}
	return read.Argument(0)
}

// isCachingClient reports whether a client may be the manager's, or another that reads from a cache.
func (p *Reconcile) isCachingClient(client *flow.Value) bool {
	return len(client.Objects()) == 0 || slices.ContainsFunc(client.Objects(), func(object *flow.Object) bool {
		if object.Made == nil {
			return !IsAssumedUncached(object) && (object.Type == nil || !framework.IsClientset(object.Type.Name))
		}
		return p.Run.World().ReadsFromCache(object)
	})
}

// IsAssumedUncached reports whether a client from out of view has the type that a manager gives its API reader.
func IsAssumedUncached(client *flow.Object) bool {
	return client != nil && client.Made == nil && client.Type != nil && client.Type.Name == framework.ReaderType
}

// waitsFor reports whether the controller's workers start only once the informer of a kind has synced.
func (p *Reconcile) waitsFor(kind framework.Kind) bool {
	if !p.Framework.UsesManager() {
		return false
	}
	if len(p.Watches) == 0 {
		return kind.Is(p.Primary)
	}
	return slices.ContainsFunc(p.WatchesOn(kind), func(watch *wiring.Watch) bool { return !watch.MetadataOnly && !watch.Untyped && !watch.IsLate })
}
