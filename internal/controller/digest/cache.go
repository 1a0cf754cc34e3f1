package digest

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Place is a position with the import path of the package that it lies in.
type Place struct {
	At      source.Position
	Package string
}

// Position returns the place in the source.
func (p Place) Position() source.Position { return p.At }

// CacheType is what fills a cache.
type CacheType uint8

const (
	// ManagerCache is the cache of a controller-runtime manager.
	ManagerCache CacheType = iota
	// InformerCache is an informer factory, or an informer that was made without one.
	InformerCache
	// TopologyCache is one watch of a policy-machinery controller.
	TopologyCache
	// SeparateCache is a controller-runtime cache that is made apart from any manager, for raw sources.
	SeparateCache
)

// Cache is a store of objects, with the controllers that use it.
type Cache struct {
	Type CacheType
	// At is the call that makes it, and Place the call that leads there in the package that saw it.
	At    source.Position
	Place Place
	// Default holds for the kinds that Scopes leaves out.
	Default Scope
	Scopes  []Scope
	// Watches lists the watches that it serves, and Reads the reads that certainly go through it.
	Watches, Reads []Use
	// WriteRequests lists the writes that start one of its informers.
	WriteRequests []Use
	// Triggers lists the policy-machinery watches that take their events from it, and filter them only afterwards.
	Triggers []Use
	// OthersReads lists the reads that may go through it, and may be after objects that others make.
	OthersReads []Use
	// ClusterDefault takes the place of Default for the kinds in ClusterScoped, to which no namespace's selector applies.
	ClusterDefault Scope
	ClusterScoped  []framework.Kind
	// ReadsMayNotStart says that a read of a kind with no informer may fail, instead of starting one.
	ReadsMayNotStart bool
	// Delays holds those that the manager's controllers are given.
	Delays []Delay
}

// ScopeOf returns what the cache holds of a kind.
func (c *Cache) ScopeOf(kind framework.Kind) Scope {
	for _, scope := range c.Scopes {
		if scope.Kind.Is(kind) || scope.Unknown && scope.Kind == framework.NamedKind("", kind.Name()) {
			return scope
		}
	}
	if slices.ContainsFunc(c.ClusterScoped, kind.Is) {
		return c.ClusterDefault
	}
	return c.Default
}

// Use is a watch or a read of one controller.
type Use struct {
	Controller string
	Kind       framework.Kind
	At         source.Position
	// Place is the call that leads to an informer's watch in the package that saw the cache.
	Place Place
}

// Reach is which namespaces a cache holds.
type Reach uint8

const (
	AllNamespaces Reach = iota
	// ConfiguredNamespaces are all of them on some way to the cache, and only some on another.
	ConfiguredNamespaces
	SomeNamespaces
)

// Scope is the objects of one kind that a cache holds.
type Scope struct {
	// Kind is empty for a cache's default.
	Kind  framework.Kind
	Place Place
	Reach Reach
	// Labels lists the label selectors of which one may apply.
	Labels []Selector
	// Fields says that a field selector may apply, and Unknown that any other selector may.
	Fields, Unknown bool
	// Inherited says that the kind has options of its own and takes Labels from the default,
	// which controller-runtime does only from 0.16.
	Inherited bool
	// ByNamespace says that Labels are set for single namespaces, and Uneven that some of those have none.
	ByNamespace, Uneven bool
}

// Selects reports whether a selector is seen to be set on some way to the cache.
func (s Scope) Selects() bool { return len(s.Labels) > 0 || s.Fields }

// IsWide reports whether the cache can hold every object of the kind in the cluster, whatever its labels.
func (s Scope) IsWide() bool { return !s.Selects() && !s.Unknown && s.Reach != SomeNamespaces }

// Selector is the requirements of a label selector, as far as they are known. All must hold.
type Selector []Requirement

// Requirement is one test of one label.
type Requirement struct {
	Key      string
	Operator framework.Operator
	Values   []string
}

// Read is a Get or a List through a controller-runtime client.
type Read struct {
	Kind framework.Kind
	// Verb is the method's name.
	Verb string
	At   source.Position
	// Field is the reconciler's field that holds the client, for whoever fills it in to look at.
	// It is empty if the client is known to be the manager's, or to be Uncached.
	Field    string
	Uncached bool
	// Foreign says that another module defines the kind.
	Foreign bool
	// OfOthers says whether it is after objects that others make. It is set only in Controller.OthersReads.
	OfOthers framework.Truth
}

// Write is an object that a controller creates, or one that it puts labels on.
type Write struct {
	Kind framework.Kind
	// Built is where the object is made or fetched, and Saved where it is sent.
	Built, Saved Place
	Creates      bool
	// Owned says that it has an owner reference.
	Owned bool
	// Namespaced says whether it lies in a namespace.
	Namespaced framework.Truth
	Labels     Labels
}

// Labels is the labels that an object may have.
type Labels struct {
	// Known is sorted by key.
	Known []Label
	// Complete says that there can be no others.
	Complete bool
}

// Label is one key with the values that it may have.
type Label struct {
	Key string
	// Values is empty if the value is unknown.
	Values []string
	// Certain says that the key is always set.
	Certain bool
}
