package framework

import (
	"cmp"
	"regexp"
	"strings"
)

// Kind is the qualified name of an API object's Go type, such as "k8s.io/api/core/v1.Pod".
// It is empty when the kind is unknown.
type Kind string

// Dynamic is the kind of an object whose Go type does not tell.
const Dynamic Kind = metaV1 + "/unstructured.Unstructured"

// NamedKind returns the kind of an unstructured object, given its name and the package that
// declares its group, which may be unknown.
func NamedKind(groupPackage, name string) Kind {
	return Kind(cmp.Or(groupPackage, Dynamic.Package()) + "." + name)
}

// Name is the kind as kubectl spells it.
func (k Kind) Name() string { return Unqualified(string(k)) }

// OfItems returns the kind of the items of an unstructured list, which may be named with or without its suffix.
func (k Kind) OfItems() Kind { return Kind(strings.TrimSuffix(string(k), "List")) }

// Package is the import path of the Go type.
func (k Kind) Package() string { return string(k[:max(strings.LastIndexByte(string(k), '.'), 0)]) }

// WithArticle is the name of some object of the kind, as in "an Ingress".
func (k Kind) WithArticle() string {
	if strings.IndexAny(k.Name(), "AEIO") == 0 {
		return "an " + k.Name()
	}
	return "a " + k.Name()
}

// Plural is the name of several objects of the kind.
func (k Kind) Plural() string {
	name := k.Name()
	switch {
	case sibilant.MatchString(name):
		return name + "es"
	case strings.HasSuffix(name, "s"):
		return name
	case consonantY.MatchString(name):
		return name[:len(name)-1] + "ies"
	}
	return name + "s"
}

// Is reports whether k and other are certainly versions of one kind: their names and API groups agree.
func (k Kind) Is(other Kind) bool {
	return k != "" && (k == other || k.Name() == other.Name() && k.GroupPackage() == other.GroupPackage())
}

// GroupPackage is Package without the API version.
func (k Kind) GroupPackage() string { return apiVersion.ReplaceAllString(k.Package(), "") }

// SameKind reports whether a and b may be versions of one kind. A project can keep one group in
// several packages, so two of its kinds are told apart by their names alone.
func SameKind(a, b Kind) bool {
	if !IsKnown(a) || a.Name() != b.Name() {
		return false
	}
	return IsBuiltIn(a) == IsBuiltIn(b) || a.Package() == Dynamic.Package() || b.Package() == Dynamic.Package()
}

// IsKnown reports whether kind names a Go type of its own.
func IsKnown(kind Kind) bool { return kind != "" && kind != Dynamic }

// IsBuiltIn reports whether Kubernetes itself defines kind.
func IsBuiltIn(kind Kind) bool {
	return hasPathPrefix(kind.Package(), "k8s.io/api", "k8s.io/apiextensions-apiserver/pkg/apis", "k8s.io/kube-aggregator/pkg/apis")
}

// IsOfModule reports whether a kind is defined under a module's path, at any major version.
func IsOfModule(kind Kind, module string) bool {
	return hasPathPrefix(kind.Package(), unversioned(module))
}

var (
	apiVersion = regexp.MustCompile(`/v[0-9]+((alpha|beta)[0-9]*)?$`)
	sibilant   = regexp.MustCompile(`(ss|x|ch|sh)$`)
	consonantY = regexp.MustCompile(`[^aeiou]y$`)
)
