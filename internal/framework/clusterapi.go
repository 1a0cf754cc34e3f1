package framework

const (
	capiRoot = "sigs.k8s.io/cluster-api"
	capiUtil = capiRoot + "/util"
)

// capiLaterFields are set by a bootstrap or an infrastructure provider.
var capiLaterFields = words(`Machine.Spec.Bootstrap.DataSecretName Machine.Spec.ProviderID
	MachinePool.Spec.Template.Spec.Bootstrap.DataSecretName Cluster.Spec.ControlPlaneEndpoint.Host`)

// clusterAPI covers the helpers that Cluster API publishes for its providers.
var clusterAPI = library{
	calls: conditionHelpers(builderMethods(table{}, capiUtil+"/controller.Builder"),
		capiUtil+"/conditions", capiUtil+"/conditions/v1beta2", capiUtil+"/conditions/deprecated/v1beta1",
		capiUtil+"/deprecated/v1beta1/conditions", capiUtil+"/deprecated/v1beta1/conditions/v1beta2").
		add(capiUtil+"/controller", "NewControllerManagedBy", wire(NewBuilder)).
		add(capiUtil+"/controller.Builder", "Owns", Meaning{Op: Chain, Role: Owns, Detail: DropsResync}).
		add(capiUtil+"/controller.Builder", "Watches", Meaning{Op: Chain, Role: Watches, Detail: DropsResync}).
		add(capiUtil+"/controller.Builder", "WatchesMetadata", Meaning{Op: Chain, Role: WatchesMetadata, Detail: DropsResync}).
		add(capiRoot+"/controllers/external.ObjectTracker", "Watch", Meaning{Op: Wire, Role: AddWatch, Traits: Guessed}).
		add(capiUtil+"/finalizers", "EnsureFinalizer", Meaning{Op: Patch, Arg: 2, Key: None, Detail: AddsFinalizer, Traits: Guessed}).
		add(capiUtil+"/patch.Helper", "Patch", savesAll).
		add(capiUtil+"/deprecated/v1beta1/patch.Helper", "Patch", savesAll).
		add(capiUtil+"/patch", "NewHelper", does(Pure)).
		add(capiUtil+"/deprecated/v1beta1/patch", "NewHelper", does(Pure)).
		add(capiUtil, "LowestNonZeroResult", does(MergeResults)).
		add(capiUtil+"/predicates", "ResourceHasFilterLabel ResourceNotPaused ResourceNotPausedAndHasFilterLabel ResourceIsNotExternallyManaged",
			Meaning{Op: Term, Role: ObjectFilter, Detail: KeepsManaged}).
		add(capiUtil+"/predicates", "ResourceIsTopologyOwned", term(ObjectFilter)).
		add(capiUtil+"/predicates", "ResourceIsChanged TypedResourceIsChanged", term(VersionChanged)).
		add(capiUtil+"/predicates", "All TypedAll", term(AllOf)).
		add(capiUtil+"/predicates", "Any", term(AnyOf)),
	roles: map[string]Role{
		capiRoot + "/controllers/external.ObjectTracker":           WatchKeeper,
		capiRoot + "/controllers/clustercache.TypedWatcherOptions": WatchKeeper,
	},
}

// clusterOfMember fetches the Cluster that an object is labelled with, which owns it by way of others.
const clusterOfMember = "GetClusterFromMetadata"

// KeepsManaged is the Detail of a filter that drops only the objects which a user has told the controller to leave alone.
const KeepsManaged = "keeps managed"

// Denies is the Detail of a call that sets a condition to anything but true.
const Denies = "denies"

// savesAll is a patch helper's Patch(ctx, object), which sends whatever changed, status included.
var savesAll = Meaning{Op: Patch, Arg: 2, Key: None, Traits: WithStatus}

// conditionHelpers adds packages whose functions take an object, then a condition or its type.
func conditionHelpers(t table, paths ...string) table {
	for _, path := range paths {
		t.add(path, "Set MarkTrue Delete SetMirror SetAggregate", Meaning{Op: SetCondition, Key: 1}).
			add(path, "MarkFalse MarkUnknown", Meaning{Op: SetCondition, Key: 1, Detail: Denies}).
			add(path, "SetSummaryCondition SetMirrorCondition SetAggregateCondition SetMirrorConditionFromUnstructured", Meaning{Op: SetCondition, Arg: 1, Key: 2}).
			add(path, "MarkReconciling MarkStalled SetSummary", Meaning{Op: SetCondition, Key: None}).
			add(path, `Get Has HasAny HasAnyReason IsTrue IsFalse IsUnknown GetReason GetMessage GetSeverity GetLastTransitionTime
				GetObservedGeneration IsReady IsStalled IsReconciling`, Meaning{Op: GetCondition, Key: 1})
	}
	return t
}
