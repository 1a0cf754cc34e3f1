package framework

import "go/types"

const policyController = "github.com/kuadrant/policy-machinery/controller"

var policyMachinery = library{
	calls: table{}.
		add(policyController, "NewController", wire(TopologyController)).
		add(policyController, "Watch IncrementalInformer StateReconciler", wire(TopologyWatch)).
		add(policyController, "ManagedBy", wire(TopologyManager)).
		add(policyController, "FilterResourcesByLabel", Meaning{Op: Term, Role: TopologyFilter, Detail: LabelsField}).
		add(policyController, "FilterResourcesByField", term(TopologyFilter)).
		add(policyController, "WithPredicates", term(Options)).
		add(policyController, "WithRunnable WithReconcile", term(NoRole)).
		add(policyController, "Destruct", does(Identity)).
		add(policyController, "LoggerFromContext LoggerIntoContext TracerFromContext", does(Log)).
		// Tasks are entry points of their own, so running a workflow is not followed.
		add(policyController+".Workflow", "Run", does(Pure)).
		add(policyController+".Subscription", "Reconcile", does(Pure)),
	roles: map[string]Role{policyController + ".Subscription": Subscription},
}

// MayBypassManager reports whether a watch, or one of its options, may give it an informer of its own, given its qualified name.
// Any other takes its events from the manager's cache.
func MayBypassManager(callee string) bool {
	return callee == policyController+".IncrementalInformer" || callee == policyController+".Builder"
}

// topologyEntry recognises a ReconcileFunc.
func topologyEntry(fn *types.Func) (Entry, bool) {
	params := fn.Signature().Params()
	if params.Len() != 5 || !returnsError(fn) {
		return Entry{}, false
	}
	events, ok := params.At(1).Type().Underlying().(*types.Slice)
	return Entry{Framework: PolicyMachinery}, ok && TypeName(events.Elem()) == policyController+".ResourceEvent"
}
