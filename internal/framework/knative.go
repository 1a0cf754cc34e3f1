package framework

import "go/types"

const (
	knativeController = "knative.dev/pkg/controller"
	knativeReconciler = "knative.dev/pkg/reconciler"
)

// Methods that knative's generated reconcilers call.
const (
	ReconcileKindMethod = "ReconcileKind"
	FinalizeKindMethod  = "FinalizeKind"
)

// WhileBare is the Detail of a terminal error that is retried once it is wrapped.
const WhileBare = "bare"

// UnwrapsTombstone is the Detail of a wrapper that gives a handler the object inside a tombstone.
const UnwrapsTombstone = "unwraps"

var knative = library{
	calls: table{}.
		add(knativeController, "NewRequeueAfter NewRequeueImmediately", does(RequeueError)).
		add(knativeController, "NewPermanentError", does(TerminalError)).
		// A skipped key, and a bare event of either type, end the pass without a retry.
		add(knativeController, "NewSkipKey", does(TerminalError)).
		add(knativeReconciler, "NewEvent", about(TerminalError, WhileBare)).
		add(knativeReconciler, "RetryUpdateConflicts RetryErrors", does(Run)).
		add(knativeController, "HandleAll", term(EnqueueAll)).
		add(knativeController, "PassNew", does(Identity)).
		add(knativeController, "EnsureTypeMeta", about(Identity, UnwrapsTombstone)).
		add(knativeController, "NewContext", wire(InjectedController)).
		add(knativeController+".Impl", "WorkQueue", does(Identity)).
		add(knativeController+".Impl", "EnqueueSentinel EnqueueLabelOfNamespaceScopedResource EnqueueLabelOfClusterScopedResource", term(EnqueueFunc)).
		add(knativeController, "GetEventRecorder", does(Log)).
		add(knativeController+".Impl", `Enqueue EnqueueKey EnqueueSlow EnqueueSlowKey EnqueueControllerOf
			EnqueueNamespaceOf GlobalResync FilteredGlobalResync MaybeEnqueueBucketKey`, Meaning{Op: QueueAdd, Key: 1}).
		add(knativeController+".Impl", "EnqueueAfter EnqueueKeyAfter", Meaning{Op: QueueAddAfter, Key: 1}).
		// The tracker wakes the caller when the object that it names changes.
		add("knative.dev/pkg/tracker.Interface", "Track TrackReference", wire(AddWatch)).
		add("knative.dev/pkg/resolver.URIResolver", "*", wire(AddWatch)).
		add("knative.dev/pkg/apis.ConditionManager", "MarkTrue MarkTrueWithReason SetCondition ClearCondition", Meaning{Op: SetCondition, Key: 1}).
		add("knative.dev/pkg/apis.ConditionManager", "MarkFalse MarkUnknown", Meaning{Op: SetCondition, Key: 1, Detail: Denies}).
		add("knative.dev/pkg/apis.ConditionManager", "IsHappy GetTopLevelCondition", Meaning{Op: GetCondition, Key: None}).
		add("knative.dev/pkg/apis.ConditionAccessor", "GetCondition", Meaning{Op: GetCondition, Key: 1}).
		add("knative.dev/pkg/apis.ConditionSet", "Manage", on(Identity, 1)).
		add("knative.dev/pkg/kmeta", "NewControllerRef", term(ControllerRef)),
	shape: func(callee Callee) (Meaning, bool) {
		// genreconciler writes one NewImpl for each kind.
		isImpl := callee.Name() == "NewImpl" && TypeName(result(callee.Func, 0)) == knativeController+".Impl"
		return wire(InjectedController), isImpl
	},
}

func knativeEntry(fn *types.Func) (Entry, bool) {
	name := fn.Name()
	if name != ReconcileKindMethod && name != FinalizeKindMethod || fn.Signature().Params().Len() != 2 {
		return Entry{}, false
	}
	entry := Entry{Framework: Knative, TakesObject: true, Deleting: name == FinalizeKindMethod}
	return entry, findParam(fn, isObject) == 2 && returnsError(fn)
}
