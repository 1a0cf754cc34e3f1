package framework

import (
	"go/types"
	"regexp"
	"strings"
	"time"
)

const (
	toolsCache = "k8s.io/client-go/tools/cache"
	workqueue  = "k8s.io/client-go/util/workqueue"
)

// Fields of a filtering handler and of an informer's options.
const (
	HandlerField    = "Handler"
	ObjectTypeField = "ObjectType"
)

var clientGo = library{
	calls: table{}.
		add(retryPath, "RetryOnConflict", about(Run, Conflict)).
		add(retryPath, "OnError", does(Run)).
		add(toolsCache, "NewSharedInformer NewSharedIndexInformer NewSharedIndexInformerWithOptions", term(NewInformer)).
		add(toolsCache, "NewInformer NewIndexerInformer NewInformerWithOptions NewTransformingInformer NewTransformingIndexerInformer", wire(NewInformer)).
		add(toolsCache, "NewReflector NewNamedReflector NewReflectorWithOptions", term(Reflector)).
		add(toolsCache, "MetaNamespaceKeyFunc ObjectToName", term(KeyFunc)).
		add(toolsCache, "DeletionHandlingMetaNamespaceKeyFunc DeletionHandlingObjectToName", term(TombstoneKeyFunc)).
		add(toolsCache, "SplitMetaNamespaceKey ParseObjectName", term(NoRole)).
		add(toolsCache+".ResourceEventHandler", "*", delegated).
		add(toolsCache+".ResourceEventHandlerFuncs", "*", term(NoRole)).
		add(toolsCache+".ResourceEventHandlerDetailedFuncs", "*", term(NoRole)).
		add(toolsCache+".FilteringResourceEventHandler", "*", term(NoRole)).
		add(toolsCache+".TypedResourceEventHandler", "*", delegated).
		add(toolsCache+".TypedResourceEventHandlerFuncs", "*", term(NoRole)).
		add(toolsCache+".TypedResourceEventHandlerDetailedFuncs", "*", term(NoRole)).
		add(toolsCache+".TypedFilteringResourceEventHandler", "*", term(NoRole)).
		add(toolsCache+".TypedIndexer", "ByTypedIndex TypedIndex", Meaning{Op: List, Arg: None, Key: None, Traits: Shared}).
		add(toolsCache, "NewTypedSharedIndexInformer", does(Identity)).
		add(toolsCache+".Store", "Get GetByKey", Meaning{Op: Get, Arg: None, Key: 1, Traits: Shared}).
		add(toolsCache+".Store", "List", Meaning{Op: List, Arg: None, Key: None, Traits: Shared}).
		add(toolsCache+".Indexer", "ByIndex Index", Meaning{Op: List, Arg: None, Key: None, Traits: Shared}).
		add(toolsCache+".SharedInformer", "GetStore", does(Identity)).
		add(toolsCache+".SharedIndexInformer", "GetIndexer", does(Identity)).
		add(runtimePkg+"/cache.Informers", "GetInformer", term(NewInformer)).
		add(workqueue, "DefaultControllerRateLimiter DefaultTypedControllerRateLimiter NewItemExponentialFailureRateLimiter NewTypedItemExponentialFailureRateLimiter", term(RateLimiter)).
		add(workqueue, "NewItemFastSlowRateLimiter NewTypedItemFastSlowRateLimiter", term(FastSlowLimiter)).
		add(workqueue, "NewMaxOfRateLimiter NewTypedMaxOfRateLimiter", term(SlowestLimiter)).
		add("k8s.io/client-go/tools/leaderelection", "RunOrDie NewLeaderElector", about(Spawn, WhenLeading)).
		add("k8s.io/client-go/tools/remotecommand.Executor", "Stream StreamWithContext", mutates).
		add(restPath+".Request", "DoRaw Stream Watch", handMadeRequest).
		add(restPath+".ResponseWrapper", "DoRaw Stream", handMadeRequest).
		add(restPath+".Result", "Error Get Into Raw", handMadeRequest),
	shape: func(callee Callee) (Meaning, bool) {
		shapes := []func(Callee) (Meaning, bool){discoveryCall, informerFunction, configurationFunction}
		if callee.Receiver != nil {
			shapes = []func(Callee) (Meaning, bool){
				queueMethod, limiterMethod, clientsetMethod, subresourceRequest, discoveryCall, listerMethod, informerMethod, configurationMethod,
			}
		}
		for _, recognise := range shapes {
			if meaning, ok := recognise(callee); ok {
				return meaning, true
			}
		}
		return Meaning{}, false
	},
	roles: map[string]Role{
		toolsCache + ".ResourceEventHandlerFuncs":              HandlerFuncs,
		toolsCache + ".ResourceEventHandlerDetailedFuncs":      HandlerFuncs,
		toolsCache + ".FilteringResourceEventHandler":          FilteredHandler,
		toolsCache + ".TypedResourceEventHandlerFuncs":         HandlerFuncs,
		toolsCache + ".TypedResourceEventHandlerDetailedFuncs": HandlerFuncs,
		toolsCache + ".TypedFilteringResourceEventHandler":     FilteredHandler,
		toolsCache + ".DeletedObject":                          TypedDeletion,
		toolsCache + ".DeletedFinalStateUnknown":               Tombstone,
	},
}

// IsQueue reports whether t is a work queue: client-go's, or a project's own with the same methods.
func IsQueue(t types.Type) bool {
	return hasMethods(t, "Done", "Forget", "AddRateLimited") || hasMethods(t, "Done", "Add", "ShuttingDown")
}

func queueMethod(callee Callee) (Meaning, bool) {
	signature := callee.Signature()
	op, ok := queueOps[callee.Name()]
	if !ok && signature.Params().Len() == 0 && (signature.Results().Len() == 2 || signature.Results().Len() == 3) {
		// A queue may call Get by another name. It returns what Done takes, perhaps a priority, and whether to stop.
		done := method(callee.Receiver, "Done")
		op, ok = QueueGet, done != nil && done.Signature().Params().Len() == 1 &&
			types.Identical(done.Signature().Params().At(0).Type(), result(callee.Func, 0)) &&
			types.Identical(result(callee.Func, -1), types.Typ[types.Bool])
	}
	return Meaning{Op: op, Key: 1}, ok && IsQueue(callee.Receiver)
}

// clientsetMethod recognises generated clientsets and the dynamic client by their options.
func clientsetMethod(callee Callee) (Meaning, bool) {
	ops := map[string]Op{
		"Get": Get, "List": List, "Create": Create, "Update": Update, "UpdateStatus": Update, "Patch": Patch,
		"Apply": Patch, "ApplyStatus": Patch, "Delete": Delete, "DeleteCollection": Delete,
	}
	name := callee.Name()
	op, isListed := ops[name]
	isListed = isListed && (findParam(callee.Func, isRequestOptions) != None || isOldClientset(callee.Receiver))
	if !isListed {
		op = subresourceWrite(callee)
	}
	if op == Pure || !returnsError(callee.Func) {
		return Meaning{}, false
	}
	meaning := Meaning{Op: op, Arg: None, Key: None, Traits: Uncached}
	if get := method(callee.Receiver, "Get"); get != nil {
		meaning.Kind, _ = KindOf(result(get, 0))
	}
	if strings.HasSuffix(name, "Status") {
		meaning.Traits |= StatusOnly
	} else if !isListed {
		meaning.Traits |= OtherSubresource
	}
	if isListed && strings.HasPrefix(name, "Apply") {
		meaning.Traits |= Upserts
	}
	meaning.Arg = findParam(callee.Func, func(t types.Type) bool { return isObject(t) || IsConfiguration(t) })
	if meaning.Arg == None && op != List {
		meaning.Key = findParam(callee.Func, func(t types.Type) bool { return types.Identical(t, types.Typ[types.String]) })
	}
	return meaning, true
}

// isOldClientset recognises a client that was generated up to client-go 0.17, whose writes take no context and no options.
func isOldClientset(t types.Type) bool {
	get := method(t, "Get")
	return get != nil && get.Signature().Params().Len() == 2 && takes(get, metaV1+".GetOptions") && hasMethods(t, "Watch") && !isWranglerClient(t)
}

// subresourceWrite recognises the writes that a clientset has for one kind only, such as
// Finalize, UpdateScale and PatchStatus. It returns Pure for any other method.
func subresourceWrite(callee Callee) Op {
	get := method(callee.Receiver, "Get")
	switch {
	case get == nil || !takes(get, metaV1+".GetOptions") || !types.IsInterface(callee.Receiver):
		return Pure
	case callee.Name() == "PatchStatus", callee.Name() == "UpdateScale", takes(callee.Func, metaV1+".PatchOptions", metaV1+".ApplyOptions"):
		return Patch
	case takes(callee.Func, metaV1+".UpdateOptions"):
		return Update
	}
	return Pure
}

var isRequestOptions = isNamed(metaV1+".GetOptions", metaV1+".ListOptions", metaV1+".CreateOptions",
	metaV1+".UpdateOptions", metaV1+".PatchOptions", metaV1+".ApplyOptions", metaV1+".DeleteOptions")

// listedKind returns the kind that a lister lists.
func listedKind(lister types.Type) (Kind, bool) {
	list := method(lister, "List")
	if list == nil || list.Signature().Params().Len() != 1 || !takes(list, machinery+"/labels.Selector") {
		return "", false
	}
	items, ok := result(list, 0).Underlying().(*types.Slice)
	if !ok {
		return "", false
	}
	kind, _ := KindOf(items.Elem())
	return kind, true
}

func listerMethod(callee Callee) (Meaning, bool) {
	op, key := Get, int8(1)
	switch callee.Name() {
	case "Get":
	case "List":
		op, key = List, None
	default:
		if meaning, ok := listerExpansion(callee); ok {
			return meaning, true
		}
		// A namespace's lister reads from the same informer.
		_, narrows := listedKind(result(callee.Func, 0))
		_, isLister := listedKind(callee.Receiver)
		return does(Identity), narrows && isLister
	}
	kind, ok := listedKind(callee.Receiver)
	return Meaning{Op: op, Arg: None, Key: key, Kind: kind, Traits: Shared}, ok
}

// listerExpansion recognises the searches that client-go adds to some listers, such as GetPodReplicaSets.
// They fail when they find nothing.
func listerExpansion(callee Callee) (Meaning, bool) {
	items, isList := result(callee.Func, 0).Underlying().(*types.Slice)
	if !isList || !hasPathPrefix(packagePath(callee.Func), "k8s.io/client-go/listers") {
		return Meaning{}, false
	}
	kind, _ := KindOf(items.Elem())
	return Meaning{Op: List, Arg: None, Key: None, Kind: kind, Traits: Shared, Detail: OtherReason}, kind != ""
}

func informerMethod(callee Callee) (Meaning, bool) {
	switch name := callee.Name(); {
	case strings.HasPrefix(name, "AddEventHandler"), name == "AddTypedEventHandler":
		handler := findParam(callee.Func, isNamed(toolsCache+".ResourceEventHandler", toolsCache+".TypedResourceEventHandler"))
		meaning := Meaning{Op: Wire, Role: AddHandler, Arg: handler}
		if callee.FirstParty && !types.IsInterface(callee.Receiver) {
			meaning.Traits = Guessed
		}
		return meaning, handler != None
	case name == typedIndexerMethod:
		// Each generated package declares the informer's interface anew.
		return does(Identity), IsStore(TypeName(result(callee.Func, 0)))
	case name == "Informer" || name == "TypedInformer" || name == "Lister":
		if lister := method(callee.Receiver, "Lister"); lister != nil && method(callee.Receiver, "Informer") != nil {
			return Meaning{Op: Term, Role: Informer, Kind: informedKind(result(lister, 0))}, true
		}
	}
	return Meaning{}, false
}

// informedKind is listedKind, also for a project's own lister that lists only by namespace.
func informedKind(lister types.Type) Kind {
	kind, ok := listedKind(lister)
	if iface, isInterface := lister.Underlying().(*types.Interface); !ok && isInterface && iface.NumMethods() == 1 {
		kind, _ = listedKind(result(iface.Method(0), 0))
	}
	return kind
}

// informerFunction recognises what informer-gen writes for every API group.
func informerFunction(callee Callee) (Meaning, bool) {
	returned := result(callee.Func, 0)
	name := TypeName(returned)
	switch {
	case strings.HasPrefix(callee.Name(), "New") && hasMethods(returned, "Start", "WaitForCacheSync", "ForResource"):
		return term(InformerFactory), true
	case strings.HasSuffix(name, ".SharedInformerOption") && callee.Name() == "WithNamespace":
		return term(ScopeOption), true
	case strings.HasSuffix(name, ".SharedInformerOption") && callee.Name() == "WithTweakListOptions":
		return term(ListOption), true
	case strings.HasSuffix(name, ".SharedInformerOption") && callee.Name() == "WithCustomResyncConfig":
		return term(ResyncOption), true
	case strings.HasPrefix(callee.Name(), "To") && strings.HasSuffix(callee.Name(), "Informer") && callee.Signature().Params().Len() == 1:
		return Meaning{Op: Identity, Traits: Guessed}, hasMethods(returned, "TypedInformer") || hasMethods(returned, "AddTypedEventHandler")
	}
	return singleInformer(callee)
}

var singleInformerName = regexp.MustCompile(`^New(?:Typed)?(?:Filtered)?(\w+Informer)(?:WithOptions)?$`)

// singleInformer recognises NewPodInformer and its like, by the interface PodInformer beside them.
func singleInformer(callee Callee) (Meaning, bool) {
	if !hasMethods(result(callee.Func, 0), "AddEventHandler", "GetIndexer") {
		return Meaning{}, false
	}
	match := singleInformerName.FindStringSubmatch(callee.Name())
	if match == nil {
		return Meaning{}, false
	}
	accessor := callee.Pkg().Scope().Lookup(match[1])
	if accessor == nil || !hasMethods(accessor.Type(), "Lister") {
		return Meaning{}, false
	}
	kind := informedKind(result(method(accessor.Type(), "Lister"), 0))
	return Meaning{Op: Term, Role: NewInformer, Kind: kind, Traits: Guessed}, kind != ""
}

// The delays of the default rate limiter, which doubles the first up to the second.
const (
	DefaultBaseDelay = 5 * time.Millisecond
	DefaultMaxDelay  = 1000 * time.Second
)

// MakesReference reports whether a function, given its qualified name, only describes an object for an event or an owner.
func MakesReference(function string) bool {
	return strings.HasPrefix(function, "k8s.io/client-go/tools/reference.") || function == machinery+"/apis/meta/v1.NewControllerRef"
}

// WhenLeading is the detail of a call whose options hold the function to run once this process leads. These fields lead to it.
const (
	WhenLeading          = "WhenLeading"
	LeaderCallbacksField = "Callbacks"
	OnLeadingField       = "OnStartedLeading"
)
