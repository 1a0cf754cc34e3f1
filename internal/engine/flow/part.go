package flow

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Part is a set of top-level parts of an API object.
type Part uint16

const (
	Spec Part = 1 << iota
	Status
	Labels
	Annotations
	Finalizers
	Owners
	Generation
	Version
	Deletion
	// Identity is the name, the namespace and what else never changes.
	Identity
	// AnyPart stands for the whole object, or an unknown part of it.
	AnyPart = Identity<<1 - 1
	// Metadata is what a controller may change without a new generation, status aside.
	Metadata = Labels | Annotations | Finalizers | Owners
)

var partsByField = map[string]Part{
	"": AnyPart, framework.ItemsField: AnyPart, framework.ObjectField: AnyPart, "TypeMeta": Identity,
	framework.StatusField: Status, framework.LabelsField: Labels, framework.AnnotationsField: Annotations,
	framework.FinalizersField: Finalizers, framework.OwnersField: Owners, framework.GenerationField: Generation,
	framework.VersionField: Version, framework.DeletionField: Deletion,
}

// PartOf returns the part that a path lies in. Data fields count as spec.
func PartOf(path string) Part {
	if end := strings.IndexAny(path, ".["); end >= 0 {
		path = path[:end]
	}
	if part, ok := partsByField[path]; ok {
		return part
	}
	if framework.IsMetaField(path) {
		return Identity
	}
	return Spec
}

// Part returns the part of its holder that o lies in.
func (o *Object) Part() Part {
	outermost := ""
	for ; o != nil && o.API == nil; o = o.Parent {
		if o.Field != "" && (o.Field != framework.MetaField || o.Parent.API == nil) {
			outermost = o.Field
		}
	}
	return PartOf(outermost)
}

// Overlap reports whether one path lies within the other.
func Overlap(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	a = strings.TrimSuffix(a, elements)
	rest, ok := strings.CutPrefix(b, a)
	return ok && (a == "" || rest == "" || rest[0] == '.' || rest[0] == '[')
}

// IsWholePart reports whether a path names all of one part, so that any change to the part changes it.
func IsWholePart(path string) bool {
	part, ok := partsByField[path]
	return ok && part != AnyPart || path == framework.SpecField
}
