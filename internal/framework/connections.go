package framework

import (
	"go/types"
	"slices"
	"strings"
)

// Link is the part that a library's function plays in leading from a cluster's address to a client.
type Link uint8

const (
	NoLink Link = iota

	// OwnConfig returns the address of the cluster that the binary runs in, with its own credentials.
	OwnConfig
	// FlagConfig returns that of a kubeconfig file, or else that of its own cluster.
	FlagConfig
	// SameConfig returns its first argument, or a copy. ManagerConfig returns that of its receiver.
	SameConfig
	ManagerConfig

	// MakeManager, MakeCluster, MakeClient, MakeCache and MakeClientset take an address first.
	MakeManager
	MakeCluster
	MakeClient
	MakeCache
	MakeClientset

	// ManagerClient, ManagerCache and ManagerReader return what their receiver reads through.
	ManagerClient
	ManagerCache
	ManagerReader
	// SameClient makes a client, or a factory of informers, that sends its requests through the first argument.
	SameClient

	// StartInformer takes a cache, a context and an object.
	StartInformer
	// CoreRecorder and EventsRecorder return a recorder that writes to the group of that name.
	CoreRecorder
	EventsRecorder

	// MakeScheme returns an empty scheme, and GetScheme that of a manager or a client.
	MakeScheme
	GetScheme
	// ListTypes puts the objects among its arguments in a scheme, or in the builder of one.
	ListTypes
	// ApplyBuilder takes a builder, and then the scheme that it fills.
	ApplyBuilder
)

var links = func() map[string]Link {
	all := map[string]Link{}
	add := func(link Link, owner, names string) {
		for name := range strings.FieldsSeq(names) {
			all[owner+"."+name] = link
		}
	}
	const cluster = runtimePkg + "/cluster.Cluster"
	add(OwnConfig, runtimeRoot, "GetConfig GetConfigOrDie")
	add(OwnConfig, clientPath+"/config", "GetConfig GetConfigOrDie")
	add(OwnConfig, restPath, "InClusterConfig")
	add(FlagConfig, "k8s.io/client-go/tools/clientcmd", "BuildConfigFromFlags")
	add(SameConfig, restPath, "CopyConfig AddUserAgent")
	add(ManagerConfig, cluster, "GetConfig")
	add(MakeManager, runtimeRoot, "NewManager")
	add(MakeManager, runtimePkg+"/manager", "New")
	add(MakeCluster, runtimePkg+"/cluster", "New")
	add(MakeClient, clientPath, "New NewWithWatch")
	add(MakeCache, runtimePkg+"/cache", "New")
	add(ManagerClient, cluster, "GetClient")
	add(ManagerCache, cluster, "GetCache GetFieldIndexer")
	add(ManagerReader, cluster, "GetAPIReader")
	add(SameClient, clientPath, "WithFieldOwner WithFieldValidation NewNamespacedClient NewDryRunClient")
	add(SameClient, clientPath+".SubResourceClientConstructor", "SubResource")
	for _, owner := range []string{clientPath + ".FieldIndexer", runtimePkg + "/cache/cacheapi.FieldIndexer"} {
		add(StartInformer, owner, "IndexField")
	}
	for _, owner := range []string{runtimePkg + "/cache.Informers", runtimePkg + "/cache/cacheapi.Informers"} {
		add(StartInformer, owner, "GetInformer")
	}
	for _, owner := range []string{cluster, runtimePkg + "/recorder.Provider"} {
		add(CoreRecorder, owner, "GetEventRecorderFor")
		add(EventsRecorder, owner, "GetEventRecorder")
	}
	add(MakeScheme, runtimePath, "NewScheme")
	add(GetScheme, cluster, "GetScheme")
	add(GetScheme, clientPath+".Client", "Scheme")
	add(ListTypes, SchemeType, "AddKnownTypes AddKnownTypeWithName AddUnversionedTypes")
	add(ListTypes, runtimePkg+"/scheme.Builder", "Register")
	add(ApplyBuilder, runtimePkg+"/scheme.Builder", "AddToScheme")
	add(ApplyBuilder, runtimePath+".SchemeBuilder", "AddToScheme")
	return all
}()

// LinkOf takes the qualified name of a library's function.
func LinkOf(callee string) Link {
	if owner, method, ok := strings.Cut(strings.TrimLeft(callee, "(*"), ")."); ok {
		return links[owner+"."+method]
	}
	// Every generated clientset has these, and so have the dynamic and the metadata client.
	if slices.Contains([]string{"NewForConfig", "NewForConfigOrDie", "NewForConfigAndClient"}, Kind(callee).Name()) {
		return MakeClientset
	}
	return links[callee]
}

// The types of the options and the addresses that lead to a client.
const (
	ConfigType         = restPath + ".Config"
	ManagerType        = runtimePkg + "/manager.Manager"
	ManagerOptionsType = runtimePkg + "/manager.Options"
	ClientOptionsType  = clientPath + ".Options"
	CacheOptionsType   = clientPath + ".CacheOptions"
	// OldKindSourceType holds an object in its SourceTypeField, up to controller-runtime 0.14.
	OldKindSourceType = sourcePath + ".Kind"
)

// ImpersonateField and IdentityFields make an address stand for another user or another cluster.
const ImpersonateField = "Impersonate"

// IdentityFields are also read for harmless ends, so only a store to one counts.
var IdentityFields = []string{"Host", "BearerToken", "BearerTokenFile"}

// Callbacks lists the methods that the Kubernetes libraries and the standard one call on a value that they are given.
var Callbacks = strings.Fields(`Reconcile Start Create Update Delete Generic OnAdd OnUpdate OnDelete
	Handle Default ValidateCreate ValidateUpdate ValidateDelete ServeHTTP`)

// RecorderOf says which recorder a method records an event with. It returns NoLink for any other function.
func RecorderOf(method *types.Func) Link {
	if name := method.Name(); name != "Event" && name != "Eventf" && name != "AnnotatedEventf" {
		return NoLink
	}
	switch packagePath(method) {
	case "k8s.io/client-go/tools/record":
		return CoreRecorder
	case "k8s.io/client-go/tools/events", "k8s.io/client-go/tools/internal/events", runtimePkg + "/recorder":
		return EventsRecorder
	}
	return NoLink
}

// EventKind returns the kind that a recorder writes, or "" for any other link.
func (l Link) EventKind() Kind {
	switch l {
	case CoreRecorder:
		return "k8s.io/api/core/v1.Event"
	case EventsRecorder:
		return "k8s.io/api/events/v1.Event"
	}
	return ""
}

// IsSource and IsCache tell the arguments of a watch by their types, since their order differs from version to version.
func IsSource(typeName string) bool { return Kind(typeName).Package() == sourcePath }
func IsCache(typeName string) bool  { return typeName == runtimePkg+"/cache.Cache" }

// IsDiscovery reports whether a function asks the API server about itself, which every user may.
func IsDiscovery(callee string) bool { return strings.Contains(callee, "k8s.io/client-go/discovery.") }

// LeadsToCluster reports whether code that is given a value of the named type can make requests with it.
func LeadsToCluster(typeName string) bool {
	return typeName == ManagerType || typeName == ConfigType || IsClientType(typeName)
}

// IsObjectClient reports whether a named type is one of controller-runtime's interfaces for a whole client.
func IsObjectClient(typeName string) bool {
	return typeName == clientPath+".Client" || typeName == clientPath+".WithWatch" || typeName == ReaderType
}

// CompletesOptions reports whether a method returns its receiver, with some settings from a file that bear on no client.
func CompletesOptions(callee string) bool {
	return strings.HasPrefix(callee, "("+ManagerOptionsType+").AndFrom")
}
