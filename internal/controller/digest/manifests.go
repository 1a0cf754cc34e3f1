package digest

import "github.com/reconcilelint/reconcilelint/internal/engine/source"

// Manifests is what a module ships as YAML. Only the command reads it, and only when a finding rests on it.
type Manifests interface {
	Roles() []Grants
	// Definitions lists those of the custom kinds that have a name.
	Definitions(kind string) []Definition
}

// Definition is a CustomResourceDefinition.
type Definition struct {
	At                   source.Position
	HasStatusSubresource bool
}
