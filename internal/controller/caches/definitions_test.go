package caches

import (
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

type definitionFiles []digest.Definition

func (definitionFiles) Roles() []digest.Grants { return nil }

func (files definitionFiles) Definitions(string) []digest.Definition { return files }

func TestDefinedAsMarked(t *testing.T) {
	premises := []digest.Premise{{Claim: digest.DefinedAsMarked, Kind: "example.com/api.Widget"}}
	for name, test := range map[string]struct {
		manifests digest.Manifests
		holds     framework.Truth
	}{
		"another driver":  {nil, framework.Yes},
		"none ships":      {definitionFiles{}, framework.Yes},
		"one of two has":  {definitionFiles{{}, {HasStatusSubresource: true}}, framework.Yes},
		"none has status": {definitionFiles{{}}, framework.Unknown},
	} {
		if holds, _ := (View{Manifests: test.manifests}).Check(premises); holds != test.holds {
			t.Errorf("%s: the premise holds: %s", name, holds)
		}
	}
}

func TestDefinedWithoutStatus(t *testing.T) {
	premises := []digest.Premise{{Claim: digest.DefinedWithoutStatus, Kind: "example.com/api.Widget"}}
	for name, test := range map[string]struct {
		manifests digest.Manifests
		holds     framework.Truth
	}{
		"another driver":  {nil, framework.Yes},
		"none has status": {definitionFiles{{}}, framework.Yes},
		"one of two has":  {definitionFiles{{}, {HasStatusSubresource: true}}, framework.Unknown},
	} {
		if holds, _ := (View{Manifests: test.manifests}).Check(premises); holds != test.holds {
			t.Errorf("%s: the premise holds: %s", name, holds)
		}
	}
}
