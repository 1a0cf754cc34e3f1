package framework

import "go/types"

const (
	libraryGoRoot = "github.com/openshift/library-go/pkg"
	syncFactory   = libraryGoRoot + "/controller/factory"
)

var libraryGo = library{
	calls: table{}.
		add(syncFactory, "New", wire(NewBuilder)).
		add(syncFactory+".Factory", "WithSync", chain(SyncFunc)).
		add(syncFactory+".Factory", `WithInformers WithFilteredEventsInformers WithInformersQueueKeyFunc WithInformersQueueKeysFunc
			WithFilteredEventsInformersQueueKeyFunc WithFilteredEventsInformersQueueKeysFunc WithNamespaceInformer`, chain(SyncInformers)).
		add(syncFactory+".Factory", "ResyncEvery ResyncSchedule", chain(SyncResync)).
		add(syncFactory+".Factory", "ToController", chain(SyncController)).
		add(syncFactory+".Factory", "*", chain(NoRole)).
		add(libraryGoRoot+"/operator/v1helpers", "NewMultiLineAggregate", does(JoinErrors)).
		add(libraryGoRoot+"/operator/v1helpers", "UpdateStatus UpdateStaticPodStatus UpdateSpec", does(KubeHelper)).
		add(libraryGoRoot+"/operator/v1helpers.OperatorClient", "UpdateOperatorSpec UpdateOperatorStatus ApplyOperatorSpec ApplyOperatorStatus PatchOperatorStatus", does(KubeHelper)),
	shape: func(callee Callee) (Meaning, bool) {
		if packagePath(callee.Func) != libraryGoRoot+"/operator/resource/resourceapply" || !returnsError(callee.Func) {
			return Meaning{}, false
		}
		object := findParam(callee.Func, isObject)
		op := map[string]Op{"Apply": Upsert, "Delete": Delete}[leadingVerb(callee.Name())]
		return Meaning{Op: op, Arg: object, Key: None, Traits: Live}, op != Pure && object != None
	},
}

func syncEntry(fn *types.Func) (Entry, bool) {
	// Helpers share this signature, so only the wiring or the interface's own method name makes an entry.
	isSync := fn.Name() == "Sync" && fn.Signature().Params().Len() == 2 && takes(fn, syncFactory+".SyncContext") && returnsError(fn)
	return Entry{Framework: LibraryGo}, isSync
}
