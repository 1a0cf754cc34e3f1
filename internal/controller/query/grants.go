package query

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// MissingGrant is the verbs that a binary needs on one resource, and that its markers do not give it.
type MissingGrant struct {
	// Resource has the group of the marker that names it, if nothing else tells.
	Resource framework.Resource
	Verbs    []string
	// First is the need nearest to main.
	First digest.Need
	// Marker grants other verbs on the resource, and Ignored would grant these if it stood free. Either may have no place.
	Marker, Ignored digest.Grant
	// IsWidespread says that the markers lack so much that the role is likely to have another source.
	IsWidespread bool
	// IsMissing has the calls as its evidence.
	IsMissing Answer
}

// maxCallsShown bounds the calls in the evidence for one resource or type.
const maxCallsShown = 12

// MissingGrants lists what the role of a main package lacks. A binary with no markers gets its role from elsewhere.
func (p *Package) MissingGrants() []MissingGrant { return missingGrants(p.model.Binary) }

// SiblingsGrants lists what the module's binaries lack, though the markers of another binary grant it.
// Their own packages report that too, on a premise that the view refutes.
func SiblingsGrants(module caches.View) (missing []MissingGrant) {
	for _, binary := range module.Binaries {
		for _, m := range missingGrants(&binary) {
			holds, why := module.Check(m.IsMissing.Premises)
			if m.IsMissing.Truth == Yes && holds == No && len(module.UnlinkedGrants.Lack(m.Resource, m.Verbs)) > 0 {
				m.IsMissing.Why = append(m.IsMissing.Why, why)
				missing = append(missing, m)
			}
		}
	}
	return missing
}

func missingGrants(binary *digest.Binary) (missing []MissingGrant) {
	if binary == nil || len(binary.Grants) == 0 {
		return nil
	}
	resources := digest.ByResource(binary.Needs)
	for _, needs := range resources {
		var certain, doubtful []digest.Need
		for _, need := range needs {
			switch isMet(binary.Grants, need) {
			case No:
				certain = append(certain, need)
			case Unknown:
				doubtful = append(doubtful, need)
			}
		}
		if len(certain) > 0 {
			missing = append(missing, missingGrant(binary, certain))
		} else if len(doubtful) > 0 {
			grant := missingGrant(binary, doubtful[:1])
			grant.IsMissing = Answer{Why: []Step{doubtAbout(binary.Grants, doubtful[0])}}
			missing = append(missing, grant)
		}
	}
	markWidespread(missing, len(resources))
	return missing
}

// Markers that fall short for this many resources, and for this share of those in use, are seldom the whole role.
const (
	widespreadCount = 3
	widespreadShare = 0.2
)

func markWidespread(missing []MissingGrant, resources int) {
	count := 0
	for _, m := range missing {
		if m.IsMissing.Truth == Yes && m.First.Purpose != digest.BlockingOwner && !m.Ignored.At.IsValid() {
			count++
		}
	}
	for i := range missing {
		missing[i].IsWidespread = count >= widespreadCount && float64(count) >= widespreadShare*float64(resources)
	}
}

func isMet(grants digest.Grants, need digest.Need) Truth {
	allow := func(verbs []string) Truth {
		all := framework.TruthOf(len(verbs) > 0)
		for _, verb := range verbs {
			allows, _ := grants.Allow(need.Resource, verb)
			all = min(all, allows)
		}
		return all
	}
	met := max(allow(need.Verbs), allow(need.OrVerbs))
	switch {
	case need.Purpose == digest.Occasional:
		return Yes
	case need.Doubt != "":
		return max(met, Unknown)
	}
	return met
}

func doubtAbout(grants digest.Grants, need digest.Need) Step {
	if need.Doubt != "" {
		return Step{At: need.At, Message: "this call may not need it: " + need.Doubt}
	}
	_, wildcard := grants.Name(need.Resource)
	return stepAt(wildcard.At, "this marker may grant it: the API group of %s is out of view", need.Resource.Kind.Name())
}

func missingGrant(binary *digest.Binary, needs []digest.Need) MissingGrant {
	m := MissingGrant{Resource: needs[0].Resource, First: needs[0], IsMissing: Answer{Truth: Yes}}
	for i, need := range needs {
		lacked := binary.Grants.Lack(need.Resource, need.Verbs)
		m.Verbs = append(m.Verbs, lacked...)
		if i < maxCallsShown {
			m.IsMissing.Why = append(m.IsMissing.Why, callSteps(need.Call, describeNeed(need, lacked))...)
		}
	}
	m.Verbs = framework.SortVerbs(m.Verbs)
	for _, verb := range m.Verbs {
		m.IsMissing.Premises = append(m.IsMissing.Premises, digest.Premise{Claim: digest.NotGrantedElsewhere, Resource: m.Resource, Verb: verb})
	}
	if len(binary.Ignored.Lack(m.Resource, m.Verbs)) == 0 {
		_, m.Ignored = binary.Ignored.Allow(m.Resource, m.Verbs[0])
		m.IsMissing.Why = append(m.IsMissing.Why, stepAt(m.Ignored.At, "controller-gen ignores this marker, because it is a part of a declaration"))
	}
	if names, marker := binary.Grants.Name(m.Resource); names == Yes {
		m.Marker = marker
		m.IsMissing.Why = append(m.IsMissing.Why, stepAt(marker.At, "this marker grants only %s", framework.ListVerbs(marker.Verbs)))
	}
	m.Resource = binary.Grants.Spell(m.Resource)
	return m
}

func describeNeed(need digest.Need, lacked []string) string {
	verbs := framework.ListVerbs(lacked)
	switch {
	case len(need.OrVerbs) > 0:
		return fmt.Sprintf("this read needs %s, or %s if it is not cached", framework.ListVerbs(need.Verbs), framework.ListVerbs(need.OrVerbs))
	case need.Purpose == digest.CachedRead:
		return "the informer behind this needs " + verbs
	case need.Purpose == digest.Events:
		return "this recorder needs " + verbs
	case need.Purpose == digest.BlockingOwner:
		return "this owner reference blocks its owner's deletion"
	}
	return "this call needs " + verbs
}

// callSteps leads from the call that picks an object to the one that uses it.
func callSteps(call digest.Call, message string) (steps []Step) {
	for _, caller := range slices.Backward(call.Callers) {
		steps = append(steps, Step{At: caller, Message: "the object is passed on here"})
	}
	return append(steps, Step{At: call.At, Message: message})
}
