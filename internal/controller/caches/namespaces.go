package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// confinement is how one option keeps a cache to some namespaces.
type confinement struct {
	// sites are where it is given a namespace.
	sites []flow.Site
	// least is the reach that it has whichever of those are run.
	least digest.Reach
}

// reach says how far some options limit the cache together.
func (m *manager) reach(options ...confinement) (reach digest.Reach) {
	var sites []flow.Site
	for _, option := range options {
		sites, reach = append(sites, option.sites...), max(reach, option.least)
	}
	switch {
	case precedes(sites, m.call.Site):
		return digest.SomeNamespaces
	case len(sites) > 0:
		return max(reach, digest.ConfiguredNamespaces)
	}
	return reach
}

// confinementTo reads a map or a list of namespaces. An empty one does not limit the cache.
func (m *manager) confinementTo(namespaces *flow.Value) (c confinement) {
	if !isSet(namespaces) {
		return c
	}
	root := rootOf(m.call.Site)
	isMadeElsewhere := func(object *flow.Object) bool { return !object.Site.IsValid() || rootOf(object.Site) != root }
	if namespaces.Open || slices.ContainsFunc(namespaces.Refs, isMadeElsewhere) {
		return confinement{least: digest.SomeNamespaces}
	}
	for _, object := range namespaces.Refs {
		if object.IsOpen() || object.Site.Instr().Op != ir.Alloc {
			c.sites = append(c.sites, object.Site)
		}
	}
	for store := range root.Sites(ir.MapStore) {
		if store.Operand(0).Meets(namespaces) && !store.Operand(1).IsZero() {
			c.sites = append(c.sites, store)
		}
	}
	return c
}

// confinementToOne reads the option that names a single namespace.
func (m *manager) confinementToOne(options *flow.Value) (c confinement) {
	if reach := reachOfName(m.World.Field(options, framework.NamespaceField)); reach != digest.SomeNamespaces {
		return confinement{least: reach}
	}
	isOption := func(field *flow.Object) bool {
		return field.Field == framework.NamespaceField && options.MayBe(field.Parent)
	}
	for store := range rootOf(m.call.Site).Sites(ir.Store) {
		if slices.ContainsFunc(store.Operand(0).Objects(), isOption) {
			c.sites = append(c.sites, store)
		}
	}
	if len(c.sites) == 0 {
		c.least = digest.SomeNamespaces
	}
	return c
}

// reachOfName says how far the name of one namespace limits a cache that is given it.
func reachOfName(name *flow.Value) digest.Reach {
	switch {
	case name == nil || name.IsZero():
		return digest.AllNamespaces
	case slices.Contains(name.Consts, ""):
		return digest.ConfiguredNamespaces
	}
	return digest.SomeNamespaces
}
