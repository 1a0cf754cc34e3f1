package framework

import "go/types"

const (
	runtimeRoot    = "sigs.k8s.io/controller-runtime"
	runtimePkg     = runtimeRoot + "/pkg"
	clientPath     = runtimePkg + "/client"
	controllerUtil = runtimePkg + "/controller/controllerutil"
	predicatePath  = runtimePkg + "/predicate"
	handlerPath    = runtimePkg + "/handler"
	sourcePath     = runtimePkg + "/source"
	builderPath    = runtimePkg + "/builder"
)

// ResultType and its fields are how a controller-runtime pass asks for another.
const (
	ResultType        = runtimePkg + "/reconcile.Result"
	RequeueField      = "Requeue"
	RequeueAfterField = "RequeueAfter"
)

// Fields and methods of controller-runtime's structs that the wiring reads.
const (
	ReconcileMethod = "Reconcile"
	ReconcilerField = "Reconciler"
	OldObjectField  = "ObjectOld"
	NewObjectField  = "ObjectNew"
	ObjectField     = "Object"
	// SourceTypeField holds the kind of a source.Kind up to 0.14.
	SourceTypeField = "Type"
	// IsControllerField is set on an owner handler, up to 0.14, that ignores other owners.
	IsControllerField = "IsController"
	// OwnerTypeField holds an object of the kind whose references such a handler follows.
	OwnerTypeField = "OwnerType"
	// ChannelField holds the channel of a source.Channel up to 0.17.
	ChannelField    = "Source"
	SourceMethod    = "Start"
	InformerField   = "Informer"
	PredicatesField = "Predicates"
)

// PredicateFuncsType is what the stock predicates embed, in one of EmbeddedFuncsFields, for all events but updates.
const PredicateFuncsType = predicatePath + ".TypedFuncs"

// EmbeddedFuncsFields has that field's name from 0.18, and before.
var EmbeddedFuncsFields = []string{"TypedFuncs", "Funcs"}

// NoCopyOption and NoCopyField, in a read's options, make it share its maps and slices with the cache.
const (
	NoCopyOption = clientPath + ".UnsafeDisableDeepCopyOption"
	NoCopyField  = "UnsafeDisableDeepCopy"
)

var controllerRuntime = library{
	calls: builderMethods(builderMethods(table{}, builderPath+".Builder"), builderPath+".TypedBuilder").
		add(runtimeRoot, "NewControllerManagedBy", wire(NewBuilder)).
		add(builderPath, "ControllerManagedBy TypedControllerManagedBy", wire(NewBuilder)).
		add(builderPath, "WithPredicates", term(Options)).
		add(runtimeRoot, "NewManager", wire(NewManager)).
		add(runtimePkg+"/manager", "New", wire(NewManager)).
		add(runtimePkg+"/cache", "New BuilderWithOptions MultiNamespacedCacheBuilder", term(NewCache)).
		add(runtimePkg+"/cluster.Cluster", "GetAPIReader", term(UncachedReader)).
		add(clientPath, "New NewWithWatch", term(UncachedReader)).
		add(runtimePkg+"/controller", "New NewTyped NewUnmanaged NewTypedUnmanaged", wire(NewController)).
		add(runtimePkg+"/reconcile.Reconciler", ReconcileMethod, delegated).
		add(runtimePkg+"/reconcile.TypedReconciler", ReconcileMethod, delegated).
		add(handlerPath+".EventHandler", "*", delegated).
		add(handlerPath+".TypedEventHandler", "*", delegated).
		add(runtimePkg+"/reconcile", "AsReconciler", term(AdaptObject)).
		add(runtimePkg+"/reconcile", "TerminalError", does(TerminalError)).
		add(ResultType, "IsZero", does(IsZero)).
		add(runtimeRoot, "LoggerFrom LoggerInto", does(Log)).
		add(sourcePath, "Kind TypedKind NewKindWithCache", term(KindSource)).
		add(sourcePath, "Channel TypedChannel", term(ChannelSource)).
		add(sourcePath, "WithPredicates", term(Options)).
		add(handlerPath, "EnqueueRequestForOwner TypedEnqueueRequestForOwner", term(EnqueueOwner)).
		add(handlerPath, "EnqueueRequestsFromMapFunc TypedEnqueueRequestsFromMapFunc", term(EnqueueMapped)).
		add(handlerPath, "WithLowPriorityWhenUnchanged", does(Identity)).
		add(predicatePath, "And", term(AllOf)).
		add(predicatePath, "Or", term(AnyOf)).
		add(predicatePath, "Not", term(Negation)).
		add(predicatePath, "NewPredicateFuncs NewTypedPredicateFuncs", term(ObjectFilter)).
		add(predicatePath, "LabelSelectorPredicate", term(LabelFilter)).
		add(clientPath, "IgnoreNotFound", about(IgnoreReason, NotFound)).
		add(clientPath, "IgnoreAlreadyExists", about(IgnoreReason, AlreadyExists)).
		add(clientPath, "MergeFrom MergeFromWithOptions StrategicMergeFrom", term(PatchBase)).
		add(clientPath, "ObjectKeyFromObject", about(GetField, NameField)).
		add(clientPath+".StatusClient", "Status", does(Identity)).
		add(clientPath+".SubResourceClientConstructor", "SubResource", Meaning{Op: Term, Role: SubresourceClient, Arg: 1}).
		add(clientPath, "ApplyConfigurationFromUnstructured", does(Identity)).
		add(clientPath, "NewDryRunClient", term(DryRunClient)).
		add(controllerUtil, "AddFinalizer", does(AddFinalizer)).
		add(controllerUtil, "RemoveFinalizer", does(RemoveFinalizer)).
		add(controllerUtil, "ContainsFinalizer", about(GetField, FinalizersField)).
		add(controllerUtil, "SetOwnerReference", Meaning{Op: SetOwner, Arg: 1}).
		add(controllerUtil, "SetControllerReference", Meaning{Op: SetOwner, Arg: 1, Traits: Controlling}).
		add(runtimeRoot, "SetControllerReference", Meaning{Op: SetOwner, Arg: 1, Traits: Controlling}).
		add(controllerUtil, "CreateOrUpdate", Meaning{Op: Upsert, Arg: 2, Key: None}).
		add(runtimeRoot, "CreateOrUpdate", Meaning{Op: Upsert, Arg: 2, Key: None}).
		add(runtimeRoot, "CreateOrPatch", Meaning{Op: Upsert, Arg: 2, Key: None, Traits: WithStatus}).
		add(controllerUtil, "CreateOrPatch", Meaning{Op: Upsert, Arg: 2, Key: None, Traits: WithStatus}),
	shape: func(callee Callee) (Meaning, bool) {
		// A project's own interface for the controller counts too.
		if callee.Name() == "Watch" && callee.Receiver != nil && types.IsInterface(callee.Receiver) &&
			findParam(callee.Func, isNamed(sourcePath+".Source", sourcePath+".TypedSource")) == 1 {
			return wire(AddWatch), true
		}
		return clientMethod(callee)
	},
	roles: map[string]Role{
		predicatePath + ".GenerationChangedPredicate":           GenerationChanged,
		predicatePath + ".TypedGenerationChangedPredicate":      GenerationChanged,
		predicatePath + ".LabelChangedPredicate":                LabelsChanged,
		predicatePath + ".TypedLabelChangedPredicate":           LabelsChanged,
		predicatePath + ".AnnotationChangedPredicate":           AnnotationsChanged,
		predicatePath + ".TypedAnnotationChangedPredicate":      AnnotationsChanged,
		predicatePath + ".ResourceVersionChangedPredicate":      VersionChanged,
		predicatePath + ".TypedResourceVersionChangedPredicate": VersionChanged,
		predicatePath + ".Funcs":                                PredicateFuncs,
		predicatePath + ".TypedFuncs":                           PredicateFuncs,
		handlerPath + ".Funcs":                                  HandlerFuncs,
		handlerPath + ".TypedFuncs":                             HandlerFuncs,
		handlerPath + ".EnqueueRequestForObject":                EnqueueSelf,
		handlerPath + ".TypedEnqueueRequestForObject":           EnqueueSelf,
		handlerPath + ".EnqueueRequestForOwner":                 EnqueueOwner,
		handlerPath + ".EnqueueRequestsFromMapFunc":             EnqueueMapped,
		runtimePkg + "/event.UpdateEvent":                       UpdateEventType,
		runtimePkg + "/event.TypedUpdateEvent":                  UpdateEventType,
		runtimePkg + "/event.GenericEvent":                      ChannelEvent,
		runtimePkg + "/event.TypedGenericEvent":                 ChannelEvent,
		sourcePath + ".Kind":                                    KindSource,
		sourcePath + ".Channel":                                 ChannelSource,
		sourcePath + ".Informer":                                InformerSource,
		sourcePath + ".TypedInformer":                           InformerSource,
		builderPath + ".OnlyMetadata":                           OnlyMetadata,
		builderPath + ".MatchEveryOwner":                        EveryOwner,
		runtimePkg + "/cache.Cache":                             Plumbing,
		clientPath + ".Apply":                                   ApplyPatch,
		clientPath + ".DryRunAll":                               DryRunOption,
	},
}

// delegated is the call of a wrapper on the reconciler or the handler in it, which may do anything
// if that is out of view.
var delegated = Meaning{Op: OutOfView, Traits: Guessed}

// The Detail of a watch that a library's own builder adds.
const (
	// DropsResync watches pass only real changes.
	DropsResync = "changes"
	// Unshared watches are out of reach of the builder's event filters.
	Unshared = "unshared"
)

func builderMethods(t table, builder string) table {
	return t.
		add(builder, "For", chain(For)).
		add(builder, "Owns", chain(Owns)).
		add(builder, "Watches", chain(Watches)).
		add(builder, "WatchesMetadata", chain(WatchesMetadata)).
		add(builder, "WatchesRawSource", chain(WatchesSource)).
		add(builder, "WithEventFilter", chain(EventFilter)).
		add(builder, "Named", chain(Named)).
		add(builder, "WithOptions", chain(BuilderOptions)).
		add(builder, "Complete Build", chain(Complete)).
		add(builder, "*", chain(NoRole))
}

// The option that makes a builder's Owns follow any owner reference.
const (
	EveryOwnerPath    = builderPath
	EveryOwnerPackage = "builder"
	EveryOwnerOption  = "MatchEveryOwner"
)

// TakesEveryOwner reports whether a builder's Owns has that option. It goes by a method of the same release:
// of a package that the code does not import, stored types hold whole types but not every name.
func TakesEveryOwner(owns *types.Func) bool {
	receiver := owns.Signature().Recv()
	if packagePath(owns) != builderPath || receiver == nil {
		return false
	}
	method, _, _ := types.LookupFieldOrMethod(receiver.Type(), true, nil, "WatchesRawSource")
	return method != nil
}

// clientMethod recognises the methods of client.Client by their signatures, so that a project's
// own interface with the same methods counts too.
func clientMethod(callee Callee) (Meaning, bool) {
	if callee.Receiver == nil || !returnsError(callee.Func) {
		return Meaning{}, false
	}
	ops := map[string]Op{
		"Get": Get, "List": List, "Create": Create, "Update": Update, "Patch": Patch, "Apply": Patch,
		"Delete": Delete, "DeleteAllOf": Delete,
	}
	name := callee.Name()
	op, ok := ops[name]
	if !ok {
		return Meaning{}, false
	}
	meaning := Meaning{Op: op, Arg: 2, Key: None}
	if callee.FirstParty && !types.IsInterface(callee.Receiver) {
		meaning.Traits |= Guessed
	}
	if name == "Apply" {
		meaning.Traits |= Upserts
	}
	switch {
	case op == Get:
		meaning.Key, meaning.Arg = 2, 3
		ok = findParam(callee.Func, isNamed(machinery+"/types.NamespacedName")) == 2 &&
			findParam(callee.Func, isNamed(clientPath+".Object", runtimePath+".Object")) == 3
	case takes(callee.Func, clientPath+".SubResource"+name+"Option"):
		if op != Create {
			meaning.Traits |= StatusOnly
		}
	case TypeName(callee.Receiver) == clientPath+".StatusWriter":
		meaning.Traits |= StatusOnly
	default:
		ok = takes(callee.Func, clientPath+"."+name+"Option") && findParam(callee.Func, isContext) == 1 &&
			findParam(callee.Func, isClientArgument) == 2
	}
	return meaning, ok
}

var isClientArgument = isNamed(clientPath+".Object", clientPath+".ObjectList", runtimePath+".Object", runtimePath+".ApplyConfiguration")

// reconcilerEntry recognises Reconcile(ctx, request) (Result, error), and its form for objects.
func reconcilerEntry(fn *types.Func) (Entry, bool) {
	params := fn.Signature().Params()
	if fn.Name() != ReconcileMethod || params.Len() != 2 || !isContext(params.At(0).Type()) ||
		fn.Signature().Results().Len() != 2 || TypeName(result(fn, 0)) != ResultType || !returnsError(fn) {
		return Entry{}, false
	}
	// Helpers that take an object are often named Reconcile; only their wiring makes them entries.
	return Entry{Framework: ControllerRuntime}, isNamed(runtimePkg+"/reconcile.Request", multiclusterRequest)(params.At(1).Type())
}

// RequestKeyField is the namespace and the name in a request.
const RequestKeyField = "NamespacedName"
