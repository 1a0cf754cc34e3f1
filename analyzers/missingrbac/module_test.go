package missingrbac

import (
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func TestMarkersOutsideTheBinary(t *testing.T) {
	secrets := framework.Kind("k8s.io/api/core/v1.Secret").Resource()
	grant := func(verb string) digest.Grants {
		return digest.Grants{{Grant: secrets.Grant([]string{verb}), At: source.Position{File: verb + ".go", Line: 1}}}
	}
	own := grant(framework.VerbGet)
	binary := digest.Binary{Grants: own, Needs: []digest.Need{{Resource: secrets, Verbs: []string{framework.VerbCreate}}}}
	premises := []digest.Premise{{Claim: digest.NotGrantedElsewhere, Resource: secrets, Verb: framework.VerbCreate}}
	for name, test := range map[string]struct {
		siblings, unlinked digest.Grants
		// stands says whether the main package's own finding does.
		stands   framework.Truth
		findings int
	}{
		"none grants it":           {siblings: grant(framework.VerbDelete), stands: framework.Yes},
		"another binary's does":    {siblings: grant(framework.VerbCreate), stands: framework.No, findings: 1},
		"one that none links does": {unlinked: grant(framework.VerbCreate), stands: framework.No},
	} {
		module := caches.View{Binaries: []digest.Binary{binary}, Grants: slices.Concat(own, test.siblings, test.unlinked), UnlinkedGrants: test.unlinked}
		stands, _ := module.Check(premises)
		if findings := checkModule(module, false); stands != test.stands || len(findings) != test.findings {
			t.Errorf("%s: the premise holds: %s; the module has %+v", name, stands, findings)
		}
	}
}

type roleFiles []digest.Grants

func (files roleFiles) Roles() []digest.Grants { return files }

func (roleFiles) Definitions(string) []digest.Definition { return nil }

func TestRolesWrittenByHand(t *testing.T) {
	secrets := framework.Kind("k8s.io/api/core/v1.Secret").Resource()
	role := func(verbs string, resources ...string) digest.Grants {
		return digest.Grants{{Grant: framework.Grant{Groups: []string{""}, Resources: resources, Verbs: strings.Fields(verbs)}}}
	}
	markers := role("get list", "secrets", "pods")
	binary := digest.Binary{Grants: markers, Needs: []digest.Need{{Resource: secrets, Verbs: []string{"create", "delete"}}}}
	premises := []digest.Premise{
		{Claim: digest.NotGrantedElsewhere, Resource: secrets, Verb: "create"}, {Claim: digest.NotGrantedElsewhere, Resource: secrets, Verb: "delete"},
	}
	byHand := role("*", "secrets", "pods", "nodes", "services", "events")
	for name, test := range map[string]struct {
		roles    []digest.Grants
		siblings digest.Grants
		stands   framework.Truth
	}{
		"no manifests":                        {stands: framework.Yes},
		"only a hand-written role":            {roles: []digest.Grants{byHand}, stands: framework.Unknown},
		"beside a role for viewers":           {roles: []digest.Grants{role("get list", "pods"), byHand}, stands: framework.Unknown},
		"and another binary's marker":         {roles: []digest.Grants{byHand}, siblings: role("create", "secrets"), stands: framework.Unknown},
		"one that lacks a verb too":           {roles: []digest.Grants{role("create", "secrets", "nodes", "services", "events")}, stands: framework.Yes},
		"beside a generated one":              {roles: []digest.Grants{markers, byHand}, stands: framework.Yes},
		"a generated one that is out of date": {roles: []digest.Grants{slices.Concat(markers, role("create delete", "secrets"))}, stands: framework.Yes},
	} {
		module := caches.View{Binaries: []digest.Binary{binary}, Grants: slices.Concat(markers, test.siblings), Manifests: roleFiles(test.roles)}
		stands, _ := module.Check(premises)
		if findings := checkModule(module, false); stands != test.stands || len(findings) > 0 {
			t.Errorf("%s: the premise holds: %s; the module has %+v", name, stands, findings)
		}
	}
}
