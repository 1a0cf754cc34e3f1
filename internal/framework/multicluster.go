package framework

import "strings"

const (
	multiclusterRoot = "sigs.k8s.io/multicluster-runtime"
	multiclusterPkg  = multiclusterRoot + "/pkg"
	// multiclusterRequest embeds controller-runtime's request.
	multiclusterRequest = multiclusterPkg + "/reconcile.Request"
)

// WatchesOtherClusters reports whether a call adds a watch that the local manager's cache need not serve.
func WatchesOtherClusters(callee string) bool { return strings.Contains(callee, multiclusterPkg+"/") }

// multicluster has a builder, handlers and sources of its own around controller-runtime's controller.
var multicluster = library{
	calls: builderMethods(table{}, multiclusterPkg+"/builder.TypedBuilder").
		add(multiclusterRoot, "NewControllerManagedBy", wire(NewBuilder)).
		add(multiclusterPkg+"/builder", "ControllerManagedBy TypedControllerManagedBy", wire(NewBuilder)).
		add(multiclusterPkg+"/builder", "WithPredicates", term(Options)).
		add(multiclusterPkg+"/builder", "WithEngageWithLocalCluster WithEngageWithProviderClusters WithClusterFilter WithClustersFromProvider", term(Plumbing)).
		add(multiclusterPkg+"/controller", "New NewTyped NewUnmanaged NewTypedUnmanaged", wire(NewController)).
		add(multiclusterPkg+"/controller.TypedController", "MultiClusterWatch", wire(AddWatch)).
		add(multiclusterPkg+"/source", "Kind TypedKind", term(KindSource)).
		add(multiclusterPkg+"/handler", "EnqueueRequestForObject TypedEnqueueRequestForObject", term(EnqueueSelf)).
		add(multiclusterPkg+"/handler", "EnqueueRequestForOwner TypedEnqueueRequestForOwner", term(EnqueueOwner)).
		add(multiclusterPkg+"/handler", "EnqueueRequestsFromMapFunc TypedEnqueueRequestsFromMapFunc", term(EnqueueMapped)).
		add(multiclusterPkg+"/handler", "Lift TypedLift TypedInjectCluster WithLowPriorityWhenUnchanged", term(Options)).
		add(multiclusterPkg+"/reconcile", "NewClusterNotFoundWrapper", term(WrapReconciler)).
		add(multiclusterPkg+"/context", "ReconcilerWithClusterInContext", term(WrapReconciler)).
		// These fail when the cluster has gone, which the framework itself does not retry.
		add(multiclusterPkg+"/manager.Manager", "GetCluster ClusterFromContext GetManager", does(Pure)).
		add(multiclusterRoot, "LoggerFrom LoggerInto", does(Log)).
		add(multiclusterRoot, "SetControllerReference", Meaning{Op: SetOwner, Arg: 1, Traits: Controlling}).
		add(multiclusterRoot, "CreateOrUpdate", Meaning{Op: Upsert, Arg: 2, Key: None}),
	roles: map[string]Role{
		multiclusterPkg + "/builder.OnlyMetadata":    OnlyMetadata,
		multiclusterPkg + "/builder.MatchEveryOwner": EveryOwner,
	},
}
