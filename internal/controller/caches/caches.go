package caches

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Wired is a controller as this package sets it up, with its description, which may come from an import.
type Wired struct {
	*wiring.Controller
	Digest *digest.Controller
}

// Caches describes the caches that the package's wiring makes, given all the controllers in view.
func (r *Reader) Caches(wired []Wired, all []digest.Controller) []digest.Cache {
	var managers []*manager
	var caches []digest.Cache
	for _, call := range r.Effects {
		switch call.Role {
		case framework.NewManager:
			managers = append(managers, &manager{Reader: r, call: call, options: call.Args[len(call.Args)-1]})
		case framework.TopologyWatch:
			if example := call.Argument(0).Only(); example != nil && example.API != nil {
				cache := digest.Cache{Type: digest.TopologyCache, At: call.Position(), Place: r.place(call.Site), Default: r.topologyScope(call)}
				cache.Watches = r.usesAt(call.Site, example.API.Kind, all)
				caches = append(caches, cache)
			}
		}
	}
	for _, m := range managers {
		cache := m.cache()
		for _, c := range wired {
			if slices.Contains(c.Manager.Objects(), m.call.Result) {
				m.join(&cache, c)
			}
		}
		cache.Triggers = m.triggers(all)
		if len(managers) == 1 {
			m.joinRegistered(&cache, wired, all)
		}
		caches = append(caches, cache)
	}
	return slices.Concat(caches, r.separateCaches(wired), r.informerCaches(all))
}

// clientDepth is how deep in a reconciler's fields its client is looked for.
const clientDepth = 3

func (m *manager) join(cache *digest.Cache, c Wired) {
	for _, watch := range c.Digest.Watches {
		if framework.IsKnown(watch.Kind) && !watch.Interest.OtherCache {
			cache.Watches = appendNew(cache.Watches, digest.Use{Controller: c.Digest.ID, Kind: watch.Kind, At: watch.At})
		}
	}
	for _, read := range c.Digest.Reads {
		isOwnClient := read.Field == "" || m.fieldHolds(c.Controller, read.Field, m.isClient)
		isGivenCache := m.fieldHolds(c.Controller, read.Field, func(client *flow.Object) bool { return m.isGivenCacheOf(client, flow.Ref(m.call.Result), read.Kind) })
		if !read.Uncached && (m.readsFromCache(read.Kind) == framework.Yes && isOwnClient || isGivenCache) {
			cache.Reads = appendNew(cache.Reads, digest.Use{Controller: c.Digest.ID, Kind: read.Kind, At: read.At})
		}
	}
	for _, write := range c.Digest.WriteRequests {
		if m.readsOwnWrites() && (write.Field == "" || m.fieldHolds(c.Controller, write.Field, m.isClient)) {
			cache.WriteRequests = appendNew(cache.WriteRequests, digest.Use{Controller: c.Digest.ID, Kind: write.Kind, At: write.At})
		}
	}
	for _, read := range c.Digest.OthersReads {
		isLiveReader := func(client *flow.Object) bool { return m.World.ReadsLive(client, read.Kind) }
		if m.readsFromCache(read.Kind) != framework.No && !m.fieldHolds(c.Controller, read.Field, isLiveReader) {
			cache.OthersReads = appendNew(cache.OthersReads, digest.Use{Controller: c.Digest.ID, Kind: read.Kind, At: read.At})
		}
	}
	cache.Delays = append(cache.Delays, m.delaysOf(c)...)
	for _, use := range slices.Concat(cache.Watches, cache.Reads, cache.WriteRequests) {
		if m.isClusterScoped(use.Kind) && !slices.Contains(cache.ClusterScoped, use.Kind) {
			cache.ClusterScoped = append(cache.ClusterScoped, use.Kind)
		}
	}
}

// delaysOf reads the fields from which a controller's finished passes take their delay.
func (m *manager) delaysOf(c Wired) (delays []digest.Delay) {
	if c.Controller == nil || len(c.Entries) != 1 {
		return nil
	}
	for _, period := range c.Digest.Requeues {
		if period.Field == "" {
			continue
		}
		if set := m.World.FieldsNamed(c.Entries[0].Receiver, period.Field, clientDepth); set != nil {
			delays = append(delays, digest.Delay{Controller: c.Digest.ID, Field: period.Field, Interval: wiring.IntervalOf(set, period.At)})
		}
	}
	return delays
}

func (r *Reader) isClusterScoped(kind framework.Kind) bool {
	return r.World.Program.KindFacts(kind).Namespaced == framework.No
}

func (m *manager) isClient(client *flow.Object) bool {
	return isOfManager(client, flow.Ref(m.call.Result))
}

// fieldHolds reports whether a field of a controller's reconciler holds only clients that match.
func (m *manager) fieldHolds(c *wiring.Controller, field string, matches func(*flow.Object) bool) bool {
	return c != nil && field != "" && slices.ContainsFunc(c.Entries, func(entry wiring.Entry) bool {
		clients := m.clientsIn(entry.Receiver, field)
		return len(clients) > 0 && !slices.ContainsFunc(clients, func(client *flow.Object) bool { return !matches(client) })
	})
}

// joinRegistered gives the only manager the reconcilers that are made on the way to it, but that
// reach it through code out of view, such as a library's list of controllers.
func (m *manager) joinRegistered(cache *digest.Cache, wired []Wired, all []digest.Controller) {
	for i := range all {
		d := &all[i]
		receiver, _, _ := strings.Cut(d.Reconcile, ".")
		if d.Framework == framework.ControllerRuntime.String() && d.Package != m.Path && m.World.IsConstructed(d.Package+"."+receiver) &&
			!slices.ContainsFunc(wired, func(c Wired) bool { return c.Digest.ID == d.ID && slices.Contains(c.Manager.Objects(), m.call.Result) }) {
			m.join(cache, Wired{Digest: d})
		}
	}
}

func (r *Reader) informerCaches(all []digest.Controller) []digest.Cache {
	var caches []digest.Cache
	index := map[*flow.Effect]int{}
	for _, added := range r.Registrations() {
		factory := wiring.Factory(added.Informer.Only())
		if factory == nil || added.Informer.Only().Role() == framework.CustomInformer {
			continue
		}
		if _, seen := index[factory]; !seen {
			index[factory] = len(caches)
			caches = append(caches, digest.Cache{
				Type: digest.InformerCache, At: factory.Position(), Place: r.place(factory.Site), Default: r.informerScope(factory),
			})
		}
		cache := &caches[index[factory]]
		for _, use := range r.usesAt(added.Site, added.Kind, all) {
			cache.Watches = appendNew(cache.Watches, use)
		}
	}
	return caches
}

// usesAt lists the controllers that have a watch on kind at a call.
func (r *Reader) usesAt(site flow.Site, kind framework.Kind, all []digest.Controller) (uses []digest.Use) {
	for i := range all {
		if watchAt(&all[i], site.Position(), kind) != nil {
			uses = append(uses, digest.Use{Controller: all[i].ID, Kind: kind, At: site.Position(), Place: r.place(site)})
		}
	}
	return uses
}

func watchAt(c *digest.Controller, at source.Position, kind framework.Kind) *digest.Watch {
	for i := range c.Watches {
		if watch := &c.Watches[i]; watch.At == at && watch.Kind == kind && framework.IsKnown(kind) {
			return watch
		}
	}
	return nil
}

func appendNew(uses []digest.Use, use digest.Use) []digest.Use {
	if slices.Contains(uses, use) {
		return uses
	}
	return append(uses, use)
}
