package framework

import "go/types"

const (
	crossplaneRoot = "github.com/crossplane/crossplane-runtime/pkg"
	managedPath    = crossplaneRoot + "/reconciler/managed"
)

var crossplane = library{
	calls: table{}.
		add(crossplaneRoot+"/errors", "New Errorf", does(NewError)).
		add(crossplaneRoot+"/errors", "Wrap Wrapf WithMessage WithMessagef Cause", does(WrapError)).
		add(crossplaneRoot+"/errors", "Join", does(JoinErrors)).
		add(crossplaneRoot+"/errors", "Is", does(ErrorIs)).
		add(crossplaneRoot+"/errors", "As", does(ErrorAs)).
		add(crossplaneRoot+"/errors", "WithSilentRequeueOnConflict", term(WrapReconciler)).
		add(crossplaneRoot+"/ratelimiter", "NewReconciler", Meaning{Op: Term, Role: WrapReconciler, Arg: 1}).
		add(managedPath, "NewReconciler", term(Connector)).
		add(crossplaneRoot+"/resource", "IgnoreNotFound", about(IgnoreReason, NotFound)).
		add(crossplaneRoot+"/resource", "NewPredicates", term(ObjectFilter)).
		add(crossplaneRoot+"/resource", "DesiredStateChanged", term(DesireChanged)).
		add(crossplaneRoot+"/resource.ApplicatorWithRetry", "Apply", Meaning{Op: Upsert, Arg: 2, Key: None}).
		add(crossplaneRoot+"/resource.Applicator", "Apply", Meaning{Op: Upsert, Arg: 2, Key: None}).
		add(crossplaneRoot+"/resource.APIPatchingApplicator", "Apply", Meaning{Op: Upsert, Arg: 2, Key: None}).
		add(crossplaneRoot+"/resource.APIUpdatingApplicator", "Apply", Meaning{Op: Upsert, Arg: 2, Key: None}).
		add(crossplaneRoot+"/resource.Finalizer", "AddFinalizer", Meaning{Op: Update, Arg: 2, Key: None, Detail: AddsFinalizer}).
		add(crossplaneRoot+"/resource.Finalizer", "RemoveFinalizer", Meaning{Op: Update, Arg: 2, Key: None, Detail: RemovesFinalizer}).
		add(crossplaneRoot+"/resource.APIFinalizer", "AddFinalizer", Meaning{Op: Update, Arg: 2, Key: None, Detail: AddsFinalizer}).
		add(crossplaneRoot+"/resource.APIFinalizer", "RemoveFinalizer", Meaning{Op: Update, Arg: 2, Key: None, Detail: RemovesFinalizer}).
		add(crossplaneRoot+"/meta", "AddFinalizer", does(AddFinalizer)).
		add(crossplaneRoot+"/meta", "RemoveFinalizer", does(RemoveFinalizer)).
		add(crossplaneRoot+"/meta", "FinalizerExists", about(GetField, FinalizersField)).
		add(crossplaneRoot+"/meta", "WasDeleted", about(GetField, DeletionField)).
		add(crossplaneRoot+"/meta", "IsPaused GetExternalName", about(GetField, AnnotationsField)),
}

// The Detail of a write that also edits the finalizers.
const (
	AddsFinalizer    = "add"
	RemovesFinalizer = "remove"
)

// externalClientEntry recognises the methods of a managed.ExternalClient by what they return.
func externalClientEntry(fn *types.Func) (Entry, bool) {
	returned := isNamed(managedPath+".ExternalObservation", managedPath+".ExternalCreation",
		managedPath+".ExternalUpdate", managedPath+".ExternalDelete")
	switch fn.Name() {
	case "Observe", "Create", "Update", "Delete":
		entry := Entry{Framework: Crossplane, TakesObject: true, Deleting: fn.Name() == "Delete", RevertsStatus: fn.Name() == "Create"}
		// In older releases Delete returns an error alone.
		observe := method(fn.Signature().Recv().Type(), "Observe")
		isClient := returned(result(fn, 0)) || entry.Deleting && observe != nil && returned(result(observe, 0))
		return entry, fn.Signature().Params().Len() == 2 && isClient && returnsError(fn)
	}
	return Entry{}, false
}
