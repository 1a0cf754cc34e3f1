package missingrbac

import (
	"slices"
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
