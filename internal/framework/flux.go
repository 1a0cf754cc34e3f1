package framework

const fluxRuntime = "github.com/fluxcd/pkg/runtime"

var flux = library{
	calls: conditionHelpers(table{}, fluxRuntime+"/conditions").
		add(fluxRuntime+"/patch.Helper", "Patch", savesAll).
		add(fluxRuntime+"/patch.SerialPatcher", "Patch", savesAll).
		add(fluxRuntime+"/patch", "NewHelper NewSerialPatcher", does(Pure)).
		add(fluxRuntime+"/jitter", "JitteredIntervalDuration", does(Lengthen)).
		add(fluxRuntime+"/jitter", "JitteredRequeueInterval", does(Identity)).
		add(fluxRuntime+"/controller.Metrics", "*", does(Log)),
	// It passes an update only for a new request annotation.
	roles: map[string]Role{fluxRuntime + "/predicates.ReconcileRequestedPredicate": AnnotationsChanged},
}
