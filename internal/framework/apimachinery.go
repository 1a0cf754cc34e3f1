package framework

import (
	"strings"
)

const (
	machinery   = "k8s.io/apimachinery/pkg"
	metaV1      = machinery + "/apis/meta/v1"
	runtimePath = machinery + "/runtime"
	apiErrors   = machinery + "/api/errors"
)

// The fields of an object that rules ask about. Paths leave out MetaField.
const (
	MetaField         = "ObjectMeta"
	SpecField         = "Spec"
	StatusField       = "Status"
	NameField         = "Name"
	NamespaceField    = "Namespace"
	LabelsField       = "Labels"
	AnnotationsField  = "Annotations"
	FinalizersField   = "Finalizers"
	GenerateNameField = "GenerateName"
	OwnersField       = "OwnerReferences"
	GenerationField   = "Generation"
	VersionField      = "ResourceVersion"
	DeletionField     = "DeletionTimestamp"
	ConditionsField   = "Conditions"
	ItemsField        = "Items"
	// UIDField and ControllerField are in an owner reference.
	UIDField        = "UID"
	ControllerField = "Controller"
	// TypeField, KindField and GroupVersionKindField name the kind of an object.
	TypeField             = "TypeMeta"
	KindField             = "Kind"
	GroupVersionKindField = "GroupVersionKind"
)

var metaFields = []string{
	NameField, NamespaceField, LabelsField, AnnotationsField, FinalizersField, OwnersField, GenerationField,
	VersionField, DeletionField, "UID", "CreationTimestamp", GenerateNameField, "ManagedFields", "APIVersion", KindField, GroupVersionKindField,
}

// IsMetaField reports whether name is a field of ObjectMeta, or names the kind.
func IsMetaField(name string) bool {
	for _, field := range metaFields {
		if field == name {
			return true
		}
	}
	return false
}

var apimachinery = library{
	calls: table{}.
		add(apiErrors, "IsNotFound", about(HasReason, NotFound)).
		add(apiErrors, "IsConflict", about(HasReason, Conflict)).
		add(apiErrors, "IsAlreadyExists", about(HasReason, AlreadyExists)).
		add(apiErrors, "IsTimeout IsServerTimeout IsTooManyRequests IsServiceUnavailable IsInternalError IsUnexpectedServerError", about(HasReason, TransientReason)).
		add(apiErrors, `IsInvalid IsBadRequest IsForbidden IsUnauthorized IsGone IsResourceExpired IsMethodNotSupported
			IsNotAcceptable IsUnsupportedMediaType IsRequestEntityTooLargeError HasStatusCause`, about(HasReason, OtherReason)).
		add(apiErrors, "NewNotFound", about(NewError, NotFound)).
		add(apiErrors, "NewConflict", about(NewError, Conflict)).
		add(apiErrors, "NewAlreadyExists", about(NewError, AlreadyExists)).
		add(apiErrors, "NewInvalid NewBadRequest NewForbidden NewInternalError NewServiceUnavailable", does(NewError)).
		add(machinery+"/api/meta", "IsNoMatchError", about(HasReason, OtherReason)).
		add(machinery+"/api/meta", "Accessor", does(Identity)).
		add(machinery+"/api/meta", "SetStatusCondition RemoveStatusCondition", Meaning{Op: SetCondition, Key: 1}).
		add(machinery+"/api/meta", "FindStatusCondition IsStatusConditionTrue IsStatusConditionFalse IsStatusConditionPresentAndEqual", Meaning{Op: GetCondition, Key: 1}).
		add(runtimePath+"/schema.GroupVersion", "WithKind", term(KindName)).
		add(runtimePath, "IsNotRegisteredError", about(HasReason, OtherReason)).
		add(runtimePath+".UnstructuredConverter", "ToUnstructured", on(Identity, 1)).
		add(runtimePath+".unstructuredConverter", "ToUnstructured", on(Identity, 1)).
		add(runtimePath+".UnstructuredConverter", "FromUnstructured", fromUnstructured).
		add(runtimePath+".unstructuredConverter", "FromUnstructured FromUnstructuredWithValidation", fromUnstructured).
		add(machinery+"/util/errors", "NewAggregate Flatten", about(JoinErrors, HidesReason)).
		add(machinery+"/util/errors", "Reduce", about(JoinErrors, MayShowReason)).
		add(machinery+"/util/wait", "Jitter", does(Jitter)).
		add(machinery+"/util/wait", `Until UntilWithContext Forever NonSlidingUntil NonSlidingUntilWithContext JitterUntil
			JitterUntilWithContext BackoffUntil`, does(Spawn)).
		add(machinery+"/util/wait.Group", "Start StartWithContext StartWithChannel", does(Spawn)).
		add(machinery+"/util/wait", `PollUntil PollImmediateUntil PollInfinite PollImmediateInfinite
			PollUntilWithContext PollImmediateUntilWithContext PollUntilContextCancel`, does(Poll)).
		add(machinery+"/util/wait", `Poll PollImmediate PollWithContext PollImmediateWithContext
			PollUntilContextTimeout ExponentialBackoff ExponentialBackoffWithContext`, about(Poll, TimesOut)).
		add(machinery+"/util/sets.String", "Insert", does(Insert)).
		add(machinery+"/util/sets.String", "Delete", does(Without)).
		add(machinery+"/util/sets.Set", "Insert", does(Insert)).
		add(machinery+"/util/sets.Set", "Delete", does(Without)).
		add(machinery+"/conversion.Equalities", "DeepEqual DeepDerivative", on(Equal, 1)).
		add("k8s.io/apimachinery/third_party/forked/golang/reflect.Equalities", "DeepEqual DeepDerivative", on(Equal, 1)).
		add(metaV1, "Now NowMicro", does(Now)).
		add(unstructuredPath, "NestedString NestedBool NestedInt64 NestedSlice NestedMap NestedStringSlice NestedStringMap", about(Pure, ReadsNested)).
		add(metaV1+".Time", "IsZero", does(IsZero)).
		add(metaV1+".Time", "Equal", does(Equal)).
		add(metaV1, "NewControllerRef", term(ControllerRef)).
		add(metaV1, "GetControllerOf GetControllerOfNoCopy IsControlledBy", about(GetField, OwnersField)).
		add(metaV1, "HasAnnotation", about(GetField, AnnotationsField)).
		add(metaV1, "SetMetaDataAnnotation", about(Fill, AnnotationsField)).
		add(metaV1, "SetMetaDataLabel", about(Fill, LabelsField)).
		add(metaV1, "HasLabel", about(GetField, LabelsField)).
		add(metaV1+".ObjectMeta", "GetObjectMeta", does(Identity)).
		add(metaV1+".ObjectMetaAccessor", "GetObjectMeta", does(Identity)).
		add(metaV1, "LabelSelectorAsSelector", term(SelectStruct)).
		add(machinery+"/labels", "Merge", does(MergeMaps)).
		add(machinery+"/labels", "Equals", does(Equal)).
		add("k8s.io/apiserver/pkg/quota/v1", "Equals", does(Equal)).
		add(machinery+"/labels", "Everything NewSelector", term(SelectAll)).
		add(machinery+"/fields", "Everything", term(SelectAll)).
		add(machinery+"/labels", "SelectorFromSet SelectorFromValidatedSet ValidatedSelectorFromSet", term(SelectSet)).
		add(machinery+"/labels.Set", "AsSelector AsSelectorPreValidated AsValidatedSelector", term(SelectSet)).
		add(machinery+"/labels", "NewRequirement", term(SelectRequirement)).
		add(machinery+"/labels.Selector", "Add", term(SelectMore)).
		add(machinery+"/labels", "Parse", term(ParseSelector)),
	shape: objectMethod,
}

// objectMethod recognises the accessors and copiers that every API type has.
func objectMethod(callee Callee) (Meaning, bool) {
	if callee.Receiver == nil {
		return Meaning{}, false
	}
	name, params := callee.Name(), callee.Signature().Params().Len()
	switch {
	case (name == "DeepCopy" || name == "DeepCopyObject") && params == 0:
		return does(DeepCopy), true
	case name == "DeepCopyInto" && params == 1:
		return does(DeepCopyInto), true
	}
	if field, ok := strings.CutPrefix(name, "Get"); ok && params == 0 && IsMetaField(field) && isMeta(callee) {
		return about(GetField, field), true
	}
	if field, ok := strings.CutPrefix(name, "Set"); ok && params == 1 && IsMetaField(field) && isMeta(callee) {
		return about(SetField, field), true
	}
	return Meaning{}, false
}

func isMeta(callee Callee) bool {
	return hasPathPrefix(packagePath(callee.Func), metaV1)
}

// Types that the model tells by name.
const (
	// TimeType is the type of the deletion timestamp.
	TimeType = metaV1 + ".Time"
	// MetadataType is an object without its spec and status.
	MetadataType = metaV1 + ".PartialObjectMetadata"
)

var fromUnstructured = Meaning{Op: Fill, Role: Conversion, Arg: 2}

// TimesOut is the detail of a poll that gives up by itself.
const TimesOut = "TimesOut"
