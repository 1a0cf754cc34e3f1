package framework

import (
	"slices"
	"strings"
)

// Fields of a controller-runtime manager's options and of the structs within them.
const (
	CacheField             = "Cache"
	ClientField            = "Client"
	NewCacheField          = "NewCache"
	NewClientField         = "NewClient"
	DisableForField        = "DisableFor"
	ByObjectField          = "ByObject"
	DefaultNamespacesField = "DefaultNamespaces"
	// FailOnMissingField keeps a read from starting an informer.
	FailOnMissingField = "ReaderFailOnMissingInformer"
	// CacheReaderField is what a client reads from in place of the manager's cache.
	CacheReaderField = "Reader"
	// NamespacesField is a map in a kind's options, and in 0.15 a slice in the cache's.
	NamespacesField = "Namespaces"

	// These three are gone by 0.16.
	OldDisableForField = "ClientDisableCacheFor"
	OldByObjectField   = "SelectorsByObject"
	OldDefaultField    = "DefaultSelector"
)

// TweakField, in the options of a generated informer, is the function that edits its list options.
const TweakField = "TweakListOptions"

// SelectorFields names the two selectors of a struct.
type SelectorFields struct{ Label, Field string }

// The selectors of a cache's options, of one kind's, and of one namespace's or of list options.
var (
	DefaultSelectors = SelectorFields{"DefaultLabelSelector", "DefaultFieldSelector"}
	KindSelectors    = SelectorFields{"Label", "Field"}
	ListSelectors    = SelectorFields{"LabelSelector", "FieldSelector"}
)

// Fields of metav1.LabelSelector and of its expressions.
const (
	MatchLabelsField      = "MatchLabels"
	MatchExpressionsField = "MatchExpressions"
	KeyField              = "Key"
	OperatorField         = "Operator"
	ValuesField           = "Values"
)

// Operator is how a selector's requirement tests its label.
type Operator uint8

const (
	In Operator = iota
	NotIn
	Exists
	DoesNotExist
)

// SelectorOperator reads an operator as a requirement or a LabelSelector spells it.
// An order between numbers says no more here than that the label exists.
func SelectorOperator(text string) (Operator, bool) {
	switch strings.ToLower(text) {
	case "=", "==", "in":
		return In, true
	case "!=", "notin":
		return NotIn, true
	case "exists", "gt", "lt":
		return Exists, true
	case "!", "doesnotexist":
		return DoesNotExist, true
	}
	return 0, false
}

// The functions below take a callee's qualified name.

// IsManagerAccessor reports whether a method returns a manager's cache, or the client that reads from it.
func IsManagerAccessor(callee string) bool {
	return strings.Contains(callee, runtimePkg) && (strings.HasSuffix(callee, ").GetClient") || strings.HasSuffix(callee, ").GetCache"))
}

// IsNamespacedCacheBuilder tells the builder that takes namespaces from the one that takes options.
func IsNamespacedCacheBuilder(callee string) bool {
	return callee == runtimePkg+"/cache.MultiNamespacedCacheBuilder"
}

// MakesListWatch reports whether a function takes a client, a resource, a namespace and then
// a field selector or a function that edits list options.
func MakesListWatch(callee string) bool {
	return callee == toolsCache+".NewListWatchFromClient" || callee == toolsCache+".NewFilteredListWatchFromClient"
}

// PrintsSelector reports whether a function returns its first argument as a label selector's text.
func PrintsSelector(callee string) bool {
	return slices.Contains([]string{
		"(" + machinery + "/labels.Selector).String", "(" + machinery + "/labels.Set).String",
		machinery + "/labels.FormatLabels", metaV1 + ".FormatLabelSelector",
	}, callee)
}

// MatchesSelector reports whether a method tests labels against its receiver.
func MatchesSelector(callee string) bool { return callee == "("+machinery+"/labels.Selector).Matches" }

// TestsMembership reports whether a function looks for its second argument in its first, a list.
func TestsMembership(callee string) bool {
	return callee == "slices.Contains" || callee == "golang.org/x/exp/slices.Contains" || callee == "github.com/samber/lo.Contains"
}

// LabelTemplate returns the path of the template whose labels an object gets if it has none, or nil.
func LabelTemplate(kind Kind) []string {
	if kind.isBuiltIn("Job") {
		return []string{SpecField, "Template"}
	}
	return nil
}

// TemplateLabels lists the labels that the API server adds to such a template.
var TemplateLabels = []string{"batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-name", "controller-uid", "job-name"}

// ServerLabels lists the labels that the API server puts on every object of a kind.
func ServerLabels(kind Kind) []string {
	if kind.IsNamespace() {
		return []string{"kubernetes.io/metadata.name"}
	}
	return nil
}

// IsListOptions reports whether a type is the struct in which a controller-runtime client takes the options of a list.
func IsListOptions(name string) bool { return name == clientPath+".ListOptions" }

// CountsReplicas reports whether the path of a field names a number of replicas, by the API's conventions.
func CountsReplicas(path string) bool { return strings.HasSuffix(path, "Replicas") }

// MayBeCommonLabel reports whether the key of a label has no domain, or one that Kubernetes and its tools put on all sorts of objects.
func MayBeCommonLabel(key string) bool {
	domain, _, hasDomain := strings.Cut(key, "/")
	return !hasDomain || strings.HasSuffix(domain, "kubernetes.io") || strings.HasSuffix(domain, "k8s.io") || domain == "helm.sh"
}
