package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// grantByHand returns a rule of a manifest that grants what premises take to be missing, in a module that ships no role
// made of its markers. Which account is bound to that rule is not known.
func (v View) grantByHand(premises []digest.Premise) (rule digest.Grant, ok bool) {
	lacking := slices.DeleteFunc(slices.Clone(premises), func(premise digest.Premise) bool {
		allows, _ := v.UnlinkedGrants.Allow(premise.Resource, premise.Verb)
		return premise.Claim != digest.NotGrantedElsewhere || allows == framework.Yes
	})
	isGenerated := func(role digest.Grants) bool { return v.isGenerated(role, lacking[0].Resource) }
	if len(lacking) == 0 || v.Manifests == nil || slices.ContainsFunc(v.Manifests.Roles(), isGenerated) {
		return rule, false
	}
	shipped := slices.Concat(v.Manifests.Roles()...)
	for _, premise := range lacking {
		var allows framework.Truth
		if allows, rule = shipped.Allow(premise.Resource, premise.Verb); allows != framework.Yes {
			return rule, false
		}
	}
	return rule, true
}

// isGenerated reports whether a role holds most of some binary's markers, and names no resource that the module's do not.
// It may name the one in question, whose marker can have gone since the role was made.
func (v View) isGenerated(role digest.Grants, inQuestion framework.Resource) bool {
	held, named := verbsByResource(role), verbsByResource(v.Grants)
	for resource := range held {
		stray := framework.Grant{Groups: []string{resource.group}, Resources: []string{resource.name}}
		if _, isNamed := named[resource]; !isNamed && stray.Names(inQuestion) != framework.Yes {
			return false
		}
	}
	return slices.ContainsFunc(v.Binaries, func(binary digest.Binary) bool {
		marked := verbsByResource(binary.Grants)
		return 2*countBeyond(marked, held) < len(marked)
	})
}

// countBeyond counts the resources on which some has a verb that others lacks.
func countBeyond(some, others map[spelledResource][]string) (count int) {
	for resource, verbs := range some {
		isLacking := func(verb string) bool { return !slices.Contains(others[resource], verb) }
		if isLacking(framework.Wildcard) && slices.ContainsFunc(verbs, isLacking) {
			count++
		}
	}
	return count
}

// spelledResource is a resource as a marker or a rule writes it.
type spelledResource struct{ group, name string }

func verbsByResource(grants digest.Grants) map[spelledResource][]string {
	verbs := map[spelledResource][]string{}
	for _, grant := range grants {
		for _, group := range grant.Groups {
			for _, name := range grant.Resources {
				resource := spelledResource{group, name}
				verbs[resource] = append(verbs[resource], grant.Verbs...)
			}
		}
	}
	return verbs
}
