package framework

const capiUtil = "sigs.k8s.io/cluster-api/util"

// clusterAPI covers the helpers that Cluster API publishes for its providers.
var clusterAPI = library{
	calls: conditionHelpers(builderMethods(table{}, capiUtil+"/controller.Builder"),
		capiUtil+"/conditions", capiUtil+"/conditions/v1beta2", capiUtil+"/conditions/deprecated/v1beta1",
		capiUtil+"/deprecated/v1beta1/conditions", capiUtil+"/deprecated/v1beta1/conditions/v1beta2").
		add(capiUtil+"/controller", "NewControllerManagedBy", wire(NewBuilder)).
		add(capiUtil+"/patch.Helper", "Patch", savesAll).
		add(capiUtil+"/deprecated/v1beta1/patch.Helper", "Patch", savesAll).
		add(capiUtil+"/patch", "NewHelper", does(Pure)).
		add(capiUtil+"/deprecated/v1beta1/patch", "NewHelper", does(Pure)).
		add(capiUtil, "LowestNonZeroResult", does(MergeResults)).
		add(capiUtil+"/predicates", `ResourceHasFilterLabel ResourceNotPaused ResourceNotPausedAndHasFilterLabel
			ResourceIsNotExternallyManaged ResourceIsTopologyOwned`, term(ObjectFilter)).
		add(capiUtil+"/predicates", "ResourceIsChanged", term(VersionChanged)).
		add(capiUtil+"/predicates", "All", term(AllOf)).
		add(capiUtil+"/predicates", "Any", term(AnyOf)),
}

// savesAll is a patch helper's Patch(ctx, object), which sends whatever changed, status included.
var savesAll = Meaning{Op: Patch, Arg: 2, Key: None, Traits: WithStatus}

// conditionHelpers adds packages whose functions take an object, then a condition or its type.
func conditionHelpers(t table, paths ...string) table {
	for _, path := range paths {
		t.add(path, "Set MarkTrue MarkFalse MarkUnknown Delete SetSummary SetMirror SetAggregate MarkReconciling MarkStalled", Meaning{Op: SetCondition, Key: 1}).
			add(path, "Get Has IsTrue IsFalse IsUnknown GetReason GetMessage GetSeverity GetLastTransitionTime IsReady IsStalled IsReconciling", Meaning{Op: GetCondition, Key: 1})
	}
	return t
}
