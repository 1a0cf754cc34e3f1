package manifests

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
)

// customDefinition has the subresources of a version, and those of all versions as v1beta1 puts them.
type customDefinition struct {
	Kind string
	Spec struct {
		Names        struct{ Kind string }
		Subresources subresources
		Versions     []version
	}
}

type version struct{ Subresources subresources }

type subresources struct{ Status *struct{} }

// Definitions lists the CustomResourceDefinitions of the kinds that have a name.
func (files Files) Definitions(kind string) (found []digest.Definition) {
	const definitionKind = "CustomResourceDefinition"
	for _, file := range files {
		for document, before := range documents(file, definitionKind) {
			var d customDefinition
			if !strings.Contains(document, "kind: "+kind) || yaml.Unmarshal([]byte(document), &d) != nil || d.Kind != definitionKind || d.Spec.Names.Kind != kind {
				continue
			}
			before.Line, before.Column = before.Line+1, 1
			hasStatus := d.Spec.Subresources.Status != nil || slices.ContainsFunc(d.Spec.Versions, func(v version) bool { return v.Subresources.Status != nil })
			found = append(found, digest.Definition{At: before, HasStatusSubresource: hasStatus})
		}
	}
	return found
}
