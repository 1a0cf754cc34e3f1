package framework

import "strings"

const stepsPath = "reconciler.io/runtime/reconcilers"

// Fields and methods of reconciler.io's steps that the wiring reads.
const (
	SetupField      = "Setup"
	SetupMethod     = "SetupWithManager"
	ForOptionsField = "SetupForOptions"
	NameOfStepField = "Name"
	// UnownedField turns off a ChildStep's watch, and TrackedField turns on that of a TrackingStep.
	UnownedField = "SkipOwnerReference"
	TrackedField = "TrackDesired"
)

var (
	// InnerStepFields hold the steps within a step.
	InnerStepFields = strings.Fields("Reconciler Then Else Try Finally ChildObjectManager")
	// WorkFields hold a step's functions that can fail, and FinalizeFields those that run only on deletion.
	WorkFields     = strings.Fields("Sync SyncWithResult DesiredChild DesiredChildren")
	FinalizeFields = strings.Fields("Finalize FinalizeWithResult")
	// OutcomeFields hold the functions that can change what the steps have asked for.
	OutcomeFields = strings.Fields("BeforeReconcile AfterReconcile Before Around After Catch")
)

// reconcilerIO builds a controller from a tree of structs.
var reconcilerIO = library{
	calls: table{}.
		add(stepsPath+".Config", "TrackAndGet", Meaning{Op: Get, Key: 2, Arg: 3}).
		add(stepsPath+".Config", "TrackAndList", Meaning{Op: List, Key: None, Arg: 2}).
		add(stepsPath, "EnqueueTracked", term(EnqueueMapped)).
		add(stepsPath, "MergeMaps", does(MergeMaps)),
	roles: stepRoles(map[Role]string{
		StepTree:     "ResourceReconciler",
		ChildStep:    "ChildReconciler ChildSetReconciler",
		TrackingStep: "UpdatingObjectManager",
		Step:         "SyncReconciler Sequence Always Advice CastResource WithConfig WithFinalizer SuppressTransientErrors IfThen While ForEach TryCatch",
	}),
}

func stepRoles(names map[Role]string) map[string]Role {
	roles := map[string]Role{}
	for role, list := range names {
		for name := range strings.FieldsSeq(list) {
			roles[stepsPath+"."+name] = role
		}
	}
	return roles
}
