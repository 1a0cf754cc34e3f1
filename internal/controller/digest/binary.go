package digest

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Binary is what a main package, with all that it links, asks of its cluster and is granted.
type Binary struct {
	Package string
	// Linked lists the import paths of its packages that have grants.
	Linked []string
	Grants Grants
	// Ignored lists the markers that controller-gen passes over for where they stand.
	Ignored Grants
	Needs   []Need
	// Gaps lists the calls that may need more.
	Gaps         []Gap
	Unregistered []Unregistered
}

// Grant is an RBAC marker.
type Grant struct {
	framework.Grant
	At source.Position
}

// Grants is the markers that make up a role.
type Grants []Grant

// Allow says whether some grant covers a verb on a resource, and which one is nearest to it.
func (grants Grants) Allow(resource framework.Resource, verb string) (framework.Truth, Grant) {
	return grants.best(func(grant Grant) framework.Truth { return grant.Allows(resource, verb) })
}

// Name is Allow for any verb.
func (grants Grants) Name(resource framework.Resource) (framework.Truth, Grant) {
	return grants.best(func(grant Grant) framework.Truth { return grant.Names(resource) })
}

func (grants Grants) best(ask func(Grant) framework.Truth) (best framework.Truth, by Grant) {
	best = framework.No
	for _, grant := range grants {
		if truth := ask(grant); truth > best {
			best, by = truth, grant
		}
	}
	return best, by
}

// Lack lists those of some verbs that no grant certainly covers.
func (grants Grants) Lack(resource framework.Resource, verbs []string) []string {
	return slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool {
		allows, _ := grants.Allow(resource, verb)
		return allows == framework.Yes
	})
}

// Call is a call that a binary can make.
type Call struct {
	Name string
	At   source.Position
	// Callers lists the calls that hand it its object, innermost first.
	Callers []source.Position
	// InMain is the place in the main package that leads there.
	InMain source.Position
}

// Need is the verbs that one call needs on one resource.
type Need struct {
	Call
	Resource framework.Resource
	Verbs    []string
	// OrVerbs will do as well, where it is not known whether a read is cached.
	OrVerbs []string
	Purpose Purpose
	// Doubt says why the call may not need them. It is empty if it certainly does.
	Doubt string
}

// Purpose is why a call needs its verbs.
type Purpose uint8

const (
	// DirectRequest calls go to the API server themselves.
	DirectRequest Purpose = iota
	// CachedRead calls start an informer or read from one.
	CachedRead
	Events
	// BlockingOwner is an owner reference that holds up its owner's deletion.
	BlockingOwner
	// Occasional verbs are used only in some states, as an apply creates only what is missing.
	Occasional
)

// Unregistered is a call that gives a client an object whose type its scheme lacks.
type Unregistered struct {
	Call
	Kind framework.Kind
	// Type is the Go type's name, which for a list is not the kind's.
	Type string
	// Scheme is where the scheme is made, or where its client is if that is given none.
	Scheme    source.Position
	IsDefault bool
	// IsUnlisted says that the scheme has the kind's package, whose list of types leaves this one out.
	IsUnlisted bool
	// Doubt says why it may be registered after all.
	Doubt Step
}

// ByResource groups needs in the order of their first. The API versions of a kind are one resource.
func ByResource(needs []Need) (groups [][]Need) {
	index := map[string]int{}
	for _, need := range needs {
		key := need.Resource.String()
		if !need.Resource.HasGroup {
			key += " " + need.Resource.Kind.GroupPackage()
		}
		if _, seen := index[key]; !seen {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], need)
	}
	return groups
}

// Spell takes a resource's group and name from the markers, where only they tell and they agree.
func (grants Grants) Spell(resource framework.Resource) framework.Resource {
	whole := resource
	whole.Subresource = ""
	var groups []string
	for _, grant := range grants {
		if i := slices.IndexFunc(grant.Resources, resource.MayBeCalled); i >= 0 && grant.Names(whole) == framework.Yes {
			resource.Name, groups = grant.Resources[i], append(groups, grant.Groups...)
		}
	}
	if groups = slices.Compact(groups); !resource.HasGroup && len(groups) == 1 {
		resource.Group, resource.HasGroup = groups[0], true
	}
	return resource
}
