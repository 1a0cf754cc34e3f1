package framework

import "go/types"

const (
	libraryGoRoot = "github.com/openshift/library-go/pkg"
	syncFactory   = libraryGoRoot + "/controller/factory"
)

// MakesKeys is the Detail of informers that add keys of their own making. A resync adds only the default key.
const MakesKeys = "keys"

var libraryGo = library{
	calls: table{}.
		add(syncFactory, "New", wire(NewBuilder)).
		add(syncFactory+".Factory", "WithSync", chain(SyncFunc)).
		add(syncFactory+".Factory", "WithInformers WithFilteredEventsInformers WithNamespaceInformer", chain(SyncInformers)).
		add(syncFactory+".Factory", `WithInformersQueueKeyFunc WithInformersQueueKeysFunc WithFilteredEventsInformersQueueKeyFunc
			WithFilteredEventsInformersQueueKeysFunc`, Meaning{Op: Chain, Role: SyncInformers, Detail: MakesKeys}).
		add(syncFactory+".Factory", "ResyncEvery ResyncSchedule", chain(SyncResync)).
		add(syncFactory+".Factory", "WithPostStartHooks WithSyncContext", chain(SyncQueueUser)).
		add(syncFactory+".Factory", "ToController", chain(SyncController)).
		add(syncFactory+".Factory", "*", chain(NoRole)).
		add(libraryGoRoot+"/operator/v1helpers", "NewMultiLineAggregate", does(JoinErrors)).
		add(libraryGoRoot+"/operator/v1helpers", "UpdateStatus UpdateStaticPodStatus UpdateSpec EnsureFinalizer RemoveFinalizer", helperWrites).
		add(libraryGoRoot+"/operator/v1helpers", "SetOperatorCondition RemoveOperatorCondition SetCondition RemoveCondition", Meaning{Op: SetCondition, Key: 1}).
		add(libraryGoRoot+"/operator/v1helpers", `FindOperatorCondition IsOperatorConditionTrue IsOperatorConditionFalse
			FindCondition IsConditionTrue IsConditionFalse`, Meaning{Op: GetCondition, Key: 1}).
		add(libraryGoRoot+"/operator/v1helpers.StaticPodOperatorClient", `UpdateStaticPodOperatorSpec UpdateStaticPodOperatorStatus
			ApplyStaticPodOperatorSpec ApplyStaticPodOperatorStatus PatchStaticOperatorStatus`, helperWrites).
		add(libraryGoRoot+"/operator/v1helpers.OperatorClient", "UpdateOperatorSpec UpdateOperatorStatus ApplyOperatorSpec ApplyOperatorStatus PatchOperatorStatus", helperWrites),
	shape: func(callee Callee) (Meaning, bool) {
		if packagePath(callee.Func) != libraryGoRoot+"/operator/resource/resourceapply" || findParam(callee.Func, isContext) == None {
			return Meaning{}, false
		}
		if object := findParam(callee.Func, isObject); object != None && leadingVerb(callee.Name()) == "Apply" {
			return Meaning{Op: Upsert, Arg: object, Key: None, Traits: Uncached}, true
		}
		// The others copy objects, apply manifests, or delete and take NotFound for success.
		return helperWrites, true
	},
}

var helperWrites = Meaning{Op: KubeHelper, Traits: Mutates}

func syncEntry(fn *types.Func) (Entry, bool) {
	// Helpers share this signature, so only the wiring or the interface's own method name makes an entry.
	isSync := fn.Name() == "Sync" && fn.Signature().Params().Len() == 2 && takes(fn, syncFactory+".SyncContext") && returnsError(fn)
	return Entry{Framework: LibraryGo}, isSync
}
