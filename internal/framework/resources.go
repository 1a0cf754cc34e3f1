package framework

import (
	"path"
	"slices"
	"strings"

	"github.com/gobuffalo/flect"
)

// Resource is what a role calls the objects of a kind, or one of their subresources.
type Resource struct {
	Kind Kind
	// Group is the API group, if HasGroup says that it is known. That of the core kinds is empty.
	Group    string
	HasGroup bool
	Name     string
	// IsNamed says that Name is certain, and not only the plural that controller-gen would form.
	IsNamed     bool
	Subresource string
}

// Path is the resource as a role spells it.
func (r Resource) Path() string { return path.Join(r.Name, r.Subresource) }

// String is the resource with its group, as kubectl spells it.
func (r Resource) String() string {
	if r.Group == "" {
		return r.Path()
	}
	return path.Join(r.Name+"."+r.Group, r.Subresource)
}

// MayBeCalled reports whether a name in a role may be the resource's, its subresource aside.
func (r Resource) MayBeCalled(name string) bool {
	if r.IsNamed || name == r.Name {
		return name == r.Name
	}
	// A definition may be written by hand, or by a generator that knew fewer plurals.
	singular := strings.ToLower(r.Kind.Name())
	plurals := []string{r.Name, singular + "s", singular + "es", strings.ToLower(r.Kind.Plural())}
	return slices.Contains(plurals, strings.ReplaceAll(name, "-", ""))
}

// builtInGroups has the API group of each folder of built-in kinds.
var builtInGroups = map[string]string{
	"core": "", "apps": "apps", "autoscaling": "autoscaling", "batch": "batch", "extensions": "extensions", "policy": "policy",
	"admissionregistration": "admissionregistration.k8s.io", "apiextensions": "apiextensions.k8s.io",
	"apiregistration": "apiregistration.k8s.io", "apiserverinternal": "internal.apiserver.k8s.io",
	"authentication": "authentication.k8s.io", "authorization": "authorization.k8s.io", "certificates": "certificates.k8s.io",
	"coordination": "coordination.k8s.io", "discovery": "discovery.k8s.io", "events": "events.k8s.io",
	"flowcontrol": "flowcontrol.apiserver.k8s.io", "lifecycle": "lifecycle.k8s.io", "networking": "networking.k8s.io",
	"node": "node.k8s.io", "rbac": "rbac.authorization.k8s.io", "resource": "resource.k8s.io", "scheduling": "scheduling.k8s.io",
	"storage": "storage.k8s.io", "storagemigration": "storagemigration.k8s.io",
}

// IsBuiltInGroup reports whether only Kubernetes itself defines kinds in an API group.
func IsBuiltInGroup(group string) bool {
	folder, _, _ := strings.Cut(group, ".")
	listed, ok := builtInGroups[folder]
	return group == "" || ok && listed == group
}

// Resource names a kind as far as its Go type tells. The markers of a custom kind tell more.
func (k Kind) Resource() Resource {
	if !IsBuiltIn(k) {
		return Resource{Kind: k, Name: strings.ToLower(flect.Pluralize(k.Name()))}
	}
	group, ok := builtInGroups[path.Base(k.GroupPackage())]
	return Resource{Kind: k, Group: group, HasGroup: ok, Name: strings.ToLower(k.Plural()), IsNamed: true}
}

// IsOpenToAll reports whether the default roles let every user make a kind's requests.
func (k Kind) IsOpenToAll() bool { return IsBuiltIn(k) && strings.HasPrefix(k.Name(), "SelfSubject") }

// The verbs of a role.
const (
	VerbGet              = "get"
	VerbList             = "list"
	VerbWatch            = "watch"
	VerbCreate           = "create"
	VerbUpdate           = "update"
	VerbPatch            = "patch"
	VerbDelete           = "delete"
	VerbDeleteCollection = "deletecollection"
)

// SortVerbs returns each of those verbs once, in the customary order.
func SortVerbs(verbs []string) []string {
	all := []string{VerbGet, VerbList, VerbWatch, VerbCreate, VerbUpdate, VerbPatch, VerbDelete, VerbDeleteCollection}
	return slices.DeleteFunc(all, func(verb string) bool { return !slices.Contains(verbs, verb) })
}

// ListVerbs spells some verbs in a sentence.
func ListVerbs(verbs []string) string {
	if last := len(verbs) - 1; last > 0 {
		return strings.Join(verbs[:last], ", ") + " and " + verbs[last]
	}
	return strings.Join(verbs, "")
}

// InformerVerbs is what an informer needs. A read from its store needs no more.
var InformerVerbs = []string{VerbList, VerbWatch}

// RecorderVerbs is what an event recorder needs: it patches an event that repeats.
var RecorderVerbs = []string{VerbCreate, VerbPatch}

// FinalizersSubresource is what an owner reference that blocks deletion needs to update, where a cluster enforces that.
const FinalizersSubresource = "finalizers"

// Request is the verb and the subresource that a client's method asks the API server for.
type Request struct{ Verb, Subresource string }

var requests = map[string]Request{
	"Get": {Verb: VerbGet}, "List": {Verb: VerbList}, "Watch": {Verb: VerbWatch}, "Create": {Verb: VerbCreate},
	"Update": {Verb: VerbUpdate}, "Patch": {Verb: VerbPatch}, "Apply": {Verb: VerbPatch}, "Delete": {Verb: VerbDelete},
	"DeleteAllOf": {Verb: VerbDeleteCollection}, "DeleteCollection": {Verb: VerbDeleteCollection},
	"CreateOrUpdate": {Verb: VerbUpdate}, "CreateOrPatch": {Verb: VerbPatch},
	"UpdateStatus": {VerbUpdate, StatusSubresource}, "ApplyStatus": {VerbPatch, StatusSubresource}, "PatchStatus": {VerbPatch, StatusSubresource},
	"GetScale": {VerbGet, "scale"}, "UpdateScale": {VerbUpdate, "scale"}, "ApplyScale": {VerbPatch, "scale"},
	"GetLogs": {VerbGet, "log"}, "Bind": {VerbCreate, "binding"}, "CreateToken": {VerbCreate, "token"},
	"Evict": {VerbCreate, "eviction"}, "EvictV1": {VerbCreate, "eviction"}, "EvictV1beta1": {VerbCreate, "eviction"},
	"Finalize": {VerbUpdate, "finalize"}, "UpdateApproval": {VerbUpdate, "approval"},
	"UpdateResize": {VerbUpdate, "resize"}, "UpdateEphemeralContainers": {VerbUpdate, "ephemeralcontainers"},
}

// RequestOf returns what a method of a client or a clientset asks for, given its name.
func RequestOf(method string) (Request, bool) {
	request, ok := requests[method]
	return request, ok
}

// IsUpsert reports whether that is the name of a helper which reads an object, and then creates or changes it.
func IsUpsert(name string) bool { return strings.HasPrefix(name, "CreateOr") }

// KindOfClient returns the kind that an interface of client-go's clientset serves, or "".
func KindOfClient(iface string) Kind {
	typed, ok := strings.CutPrefix(iface, "k8s.io/client-go/kubernetes/typed/")
	// The client for evictions acts on pods.
	if kind, isClient := strings.CutSuffix(typed, "Interface"); ok && isClient && Kind(kind).Name() != "Eviction" {
		return Kind("k8s.io/api/" + kind)
	}
	return ""
}

// Grant returns the least grant of some verbs on the resource.
func (r Resource) Grant(verbs []string) Grant {
	return Grant{Groups: []string{r.Group}, Resources: []string{r.Path()}, Verbs: verbs}
}
