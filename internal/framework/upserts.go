package framework

import "strings"

var upsertVerbs = words(`Apply Upsert`)

// NamesUpsert reports whether a library's helper, known only by its name, makes the object that it is given if that is missing.
func NamesUpsert(name string) bool {
	return upsertVerbs[leadingVerb(name)] || strings.HasPrefix(name, "CreateOr") || name == "ReconcileResource"
}

// Unstructures reports whether a library call turns a typed object into unstructured content.
func Unstructures(name string, meaning Meaning) bool {
	return meaning.Op == Identity && name == "ToUnstructured"
}
