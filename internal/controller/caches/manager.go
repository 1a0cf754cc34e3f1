package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// manager reads the options of one controller-runtime manager.
type manager struct {
	*Reader
	call    *flow.Effect
	options *flow.Value
	clients map[receiverField][]*flow.Object
}

// layer is the selectors that one level of the options sets.
type layer struct {
	label, field *flow.Value
	// byNamespace says that they are those of all the namespaces in a map.
	byNamespace bool
}

func (m *manager) layer(options *flow.Value, names framework.SelectorFields) layer {
	return layer{label: m.World.Field(options, names.Label), field: m.World.Field(options, names.Field)}
}

// namespaceLayer returns the selectors of the namespaces in a map.
func (m *manager) namespaceLayer(namespaces *flow.Value) layer {
	l := m.layer(m.World.MapValues(namespaces), framework.ListSelectors)
	l.byNamespace = true
	return l
}

func (m *manager) cache() digest.Cache {
	options, builders, known := m.cacheOptions()
	return m.describe(digest.ManagerCache, options, builders, known)
}

// describe reads what a cache holds from its options. known says that there are no others.
func (m *manager) describe(cacheType digest.CacheType, options, builders *flow.Value, known bool) digest.Cache {
	w := m.World
	cache := digest.Cache{Type: cacheType, At: m.call.Position(), Place: m.place(m.call.Site)}
	namespaces := w.Field(options, framework.DefaultNamespacesField)
	defaults := []layer{
		m.namespaceLayer(namespaces), m.layer(options, framework.DefaultSelectors),
		m.layer(w.Nested(options, framework.OldDefaultField), framework.KindSelectors),
	}
	reach := m.reach(m.confinementTo(namespaces), m.confinementTo(w.Field(options, framework.NamespacesField)), m.confinementTo(builders),
		m.confinementToOne(flow.Join(m.options, options)))
	cache.ReadsMayNotStart = !w.Field(options, framework.FailOnMissingField).IsZero()

	byObject := flow.Join(w.Field(options, framework.ByObjectField), w.Field(options, framework.OldByObjectField))
	known = known && !isOpen(byObject) && !isOpen(namespaces)
	var kinds []framework.Kind
	entries := map[framework.Kind]kindEntry{}
	for _, table := range byObject.Objects() {
		known = known && !flow.Ref(table).HasUnknownKeys()
		for _, entry := range table.Entries {
			for _, key := range entry.Key.Refs {
				if key.API != nil && key.API.Kind == framework.Dynamic && framework.IsKnown(m.KindOf(key)) {
					// Its group is not read, so it leaves every kind of that name in doubt.
					cache.Scopes = append(cache.Scopes, digest.Scope{Kind: framework.NamedKind("", m.KindOf(key).Name()), Place: m.place(entry.Site), Unknown: true})
					continue
				}
				if key.API == nil || !framework.IsKnown(key.API.Kind) {
					known = false
					continue
				}
				kind := key.API.Kind
				if _, seen := entries[kind]; !seen {
					kinds = append(kinds, kind)
				}
				merged := kindEntry{Entry: flow.Entry{Value: flow.Join(entries[kind].Value, entry.Value), Site: entry.Site}}
				if len(entry.Key.Refs) > 1 {
					var isTable bool
					merged.othersSelectors, isTable = m.othersSelectors(key, entry.Key.Refs)
					known = known && (isTable || len(entry.Value.Refs) == 1)
				}
				entries[kind] = merged
			}
		}
	}
	for _, kind := range kinds {
		inherited, inheritedReach := defaults, reach
		if m.isClusterScoped(kind) {
			inherited, inheritedReach = withoutNamespaces(defaults), digest.AllNamespaces
		}
		scope := m.kindScope(entries[kind], inherited, inheritedReach)
		scope.Kind, scope.Unknown = kind, scope.Unknown || !known
		cache.Scopes = append(cache.Scopes, scope)
	}
	defaultOf := func(layers []layer, reach digest.Reach) digest.Scope {
		scope := m.scope(layers)
		scope.Place, scope.Reach, scope.Unknown = cache.Place, reach, scope.Unknown || !known
		return scope
	}
	cache.Default, cache.ClusterDefault = defaultOf(defaults, reach), defaultOf(withoutNamespaces(defaults), digest.AllNamespaces)
	return cache
}

// withoutNamespaces returns the layers that apply to a cluster-scoped kind.
func withoutNamespaces(layers []layer) []layer {
	return slices.DeleteFunc(slices.Clone(layers), func(l layer) bool { return l.byNamespace })
}

func (m *manager) kindScope(entry kindEntry, defaults []layer, reach digest.Reach) digest.Scope {
	namespaces := m.World.Field(entry.Value, framework.NamespacesField)
	own := []layer{m.namespaceLayer(namespaces), entry.without(m.layer(entry.Value, framework.KindSelectors))}
	// A kind with no namespaces of its own takes over the default ones, whose selectors then come before its own.
	takesOver := !isSet(namespaces) && defaults[0].byNamespace
	if takesOver {
		own[0], defaults = defaults[0], defaults[1:]
	}
	scope := m.scope(slices.Concat(own, defaults))
	scope.Place, scope.Reach = m.place(entry.Site), reach
	scope.Inherited = !isSet(own[0].label) && !isSet(own[1].label)
	if takesOver && isSet(own[0].label) {
		scope.Place = m.place(m.call.Site)
	}
	if isSet(namespaces) {
		// Where it may have none, the order of the selectors is not known.
		scope.Uneven = scope.Uneven || namespaces.Zero && defaults[0].byNamespace && isSet(defaults[0].label)
		scope.Reach = m.reach(m.confinementTo(namespaces))
		if namespaces.Zero {
			scope.Reach = max(scope.Reach, reach)
		}
	}
	return scope
}

// scope takes each selector from the first layer that sets it: they are never combined.
func (m *manager) scope(layers []layer) (scope digest.Scope) {
	for _, l := range layers {
		if l.byNamespace && isSet(l.label) {
			scope.ByNamespace, scope.Uneven = true, scope.Uneven || l.label.Zero
		}
		if m.addLabels(&scope, l.label); isSet(l.label) && !l.label.Zero {
			break
		}
	}
	for _, l := range layers {
		if addFields(&scope, l.field); isSet(l.field) && !l.field.Zero {
			break
		}
	}
	return scope
}

// cacheOptions returns the options that the cache is made with, which a NewCache function may
// replace, and the builders that take namespaces.
func (m *manager) cacheOptions() (options, builders *flow.Value, known bool) {
	given := m.World.Nested(m.options, framework.CacheField)
	options, known = given, true
	for _, builder := range m.World.Field(m.options, framework.NewCacheField).Objects() {
		switch functions := flow.Callables(flow.Ref(builder)); {
		case framework.IsNamespacedCacheBuilder(callee(builder)):
			builders = flow.Join(builders, flow.Ref(builder))
		case builder.Role() == framework.NewCache:
			options = flow.Join(options, builder.Made.Argument(0))
		case len(functions) == 1:
			run := m.World.Call(functions[0], []*flow.Value{nil, given}, flow.Options{Setup: true})
			made := run.Root.Result(0).Objects()
			known = known && len(made) > 0
			for _, cache := range made {
				if known = known && cache.Role() == framework.NewCache; known {
					options = flow.Join(options, cache.Made.Argument(1))
				}
			}
		default:
			known = false
		}
	}
	return options, builders, known
}

// readsOwnWrites reports whether the manager's client certainly follows each write into the cache.
func (m *manager) readsOwnWrites() bool {
	caching := m.World.Field(m.World.Nested(m.options, framework.ClientField), framework.CacheField)
	flag, _ := m.World.Pointee(m.World.Field(caching, framework.ReadYourWritesField)).Const()
	return flag == "true" && !isSet(m.World.Field(m.options, framework.NewClientField)) && !isSet(m.World.Field(caching, framework.CacheReaderField))
}

// readsFromCache says whether the manager's client reads a kind from the cache.
func (m *manager) readsFromCache(kind framework.Kind) framework.Truth {
	w := m.World
	caching := w.Field(w.Nested(m.options, framework.ClientField), framework.CacheField)
	cached := framework.Yes
	if isSet(w.Field(m.options, framework.NewClientField)) || isSet(w.Field(caching, framework.CacheReaderField)) {
		cached = framework.Unknown
	}
	disabled := flow.Join(w.Field(caching, framework.DisableForField), w.Field(m.options, framework.OldDisableForField))
	for _, object := range w.Elements(disabled).Objects() {
		if object.API == nil || !framework.IsKnown(object.API.Kind) {
			cached = framework.Unknown
		} else if object.API.Kind.Is(kind) {
			return framework.No
		}
	}
	return cached
}

type receiverField struct {
	receiver *flow.Value
	name     string
}

// clientsIn searches a reconciler's fields once for all the reads that go through one.
func (m *manager) clientsIn(receiver *flow.Value, field string) []*flow.Object {
	key := receiverField{receiver, field}
	clients, known := m.clients[key]
	if !known {
		if m.clients == nil {
			m.clients = map[receiverField][]*flow.Object{}
		}
		clients = m.World.FieldsNamed(receiver, field, clientDepth).Objects()
		m.clients[key] = clients
	}
	return clients
}
