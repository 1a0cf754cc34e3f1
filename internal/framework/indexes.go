package framework

import "strings"

// The ways in which a List asks a field index.
const (
	MatchingFieldsType = clientPath + ".MatchingFields"
	FieldSelectorField = "FieldSelector"
	OneTermSelector    = "OneTermEqualSelector"
)

// AddsIndex recognises the call whose last arguments are an object, the name of an index and the function that fills it.
func AddsIndex(callee string) bool {
	return LinkOf(callee) == StartInformer && strings.HasSuffix(callee, ".IndexField")
}

// PrintsKey recognises the call that joins a namespace and a name with a slash.
func PrintsKey(callee string) bool {
	return callee == "(k8s.io/apimachinery/pkg/types.NamespacedName).String"
}
