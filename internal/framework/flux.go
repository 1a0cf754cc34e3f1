package framework

const fluxRuntime = "github.com/fluxcd/pkg/runtime"

var flux = library{
	calls: conditionHelpers(table{}, fluxRuntime+"/conditions").
		add(fluxRuntime+"/controller", "NewControllerManagedBy", wire(NewBuilder)).
		add(fluxRuntime+"/controller.controllerBuilder", "For", Meaning{Op: Chain, Role: For, Detail: Unshared}).
		add(fluxRuntime+"/controller", "WrapReconciler", term(WrapReconciler)).
		add(fluxRuntime+"/controller.reconcilerWrapper", "EnqueueRequestsFromMapFunc", term(EnqueueMapped)).
		add(fluxRuntime+"/controller", "GetWatchConfigsPredicate", term(ObjectFilter)).
		add(fluxRuntime+"/reconcile", "ProgressiveStatus", Meaning{Op: SetCondition, Arg: 1, Key: None}).
		add(fluxRuntime+"/patch.Helper", "Patch", savesAll).
		add(fluxRuntime+"/patch.SerialPatcher", "Patch", savesAll).
		add(fluxRuntime+"/patch", "NewHelper NewSerialPatcher", does(Pure)).
		add(fluxRuntime+"/jitter", "JitteredIntervalDuration", does(Jitter)).
		add(fluxRuntime+"/jitter", "JitteredRequeueInterval", does(Identity)).
		add(fluxRuntime+"/controller.Metrics", "*", does(Log)),
	roles: map[string]Role{fluxRuntime + "/predicates.ReconcileRequestedPredicate": RequestChanged},
}
