package framework

import (
	"strings"
)

// IsFinalState reports whether the name of a state says, by convention, that no other follows.
func IsFinalState(name string) bool { return finalStates[strings.ToLower(name)] }

var finalStates = words("succeeded failed complete completed terminated deleted")

// IsReadyState reports whether the name of a state says, by convention, that it is the one worth waiting for.
func IsReadyState(name string) bool { return readyStates[strings.ToLower(name)] }

var readyStates = words(`true ready running active available healthy online up bound attached established provisioned deployed reconciled
	succeeded success successful complete completed done`)

// IsInterimState reports whether the name of a state says, by convention, that another soon follows.
func IsInterimState(name string) bool {
	return interimStates[wordJoiner.Replace(strings.ToLower(name))]
}

var wordJoiner = strings.NewReplacer(" ", "", "_", "", "-", "")

var interimStates = words(`new queued pending creating building provisioning deploying preparing starting booting initializing
	attaching progressing inprogress updating modifying resizing upgrading build waiting launching installing configuring
	bootstrapping restoring migrating scaling restarting rebooting`)

// MatchesText reports whether a function, given its qualified name, says whether a text is or holds its second argument.
func MatchesText(function string) bool { return textMatchers[function] }

var textMatchers = words("strings.EqualFold strings.HasPrefix strings.HasSuffix strings.Contains")

// IsFilledInLater reports whether a field outside the status of a built-in kind, or one of Cluster API's, is often set some time after the object is made.
func IsFilledInLater(kind Kind, field string) bool {
	field, _, _ = strings.Cut(field, "[")
	name := kind.Name() + "." + field
	return IsBuiltIn(kind) && laterFields[name] || kind.LiesUnder(capiRoot) && capiLaterFields[name]
}

var laterFields = words(`Secret.Data ConfigMap.Data Pod.Spec.NodeName Node.Spec.ProviderID Node.Spec.PodCIDR
	PersistentVolumeClaim.Spec.VolumeName ServiceAccount.Secrets Endpoints.Subsets EndpointSlice.Endpoints`)

// CountsReady reports whether a field in the status of a workload counts the Pods that are up.
func CountsReady(field string) bool {
	return field == "ReadyReplicas" || field == "AvailableReplicas" || field == "NumberReady" || field == "NumberAvailable"
}

// CountsUnfinished reports whether a field in the status of a built-in kind is above zero only while something is under way.
func CountsUnfinished(kind Kind, field string) bool {
	return IsBuiltIn(kind) && unfinishedCounts[kind.Name()+"."+field]
}

var unfinishedCounts = words(`Job.Status.Active Deployment.Status.UnavailableReplicas DaemonSet.Status.NumberUnavailable`)

// IsSetWhenOver reports whether a field in the status of a kind that runs once stays empty for as long as all goes well and the run lasts.
func IsSetWhenOver(kind Kind, field string) bool {
	field, _, _ = strings.Cut(field, "[")
	return IsBuiltIn(kind) && outcomeFields[kind.Name()+"."+field]
}

var outcomeFields = words(`Job.Status.Succeeded Job.Status.Failed Job.Status.CompletionTime Job.Status.Conditions`)

// VerdictType is that of the status of a condition.
const VerdictType = metaV1 + ".ConditionStatus"

// ConditionTypeField tells the conditions of a list apart, and ConditionStatusField holds the verdict of one.
const (
	ConditionTypeField   = "Type"
	ConditionStatusField = "Status"
)

// What a create-or-update helper says that it has done.
const (
	UpsertCreated   = "created"
	UpsertUpdated   = "updated"
	UpsertUnchanged = "unchanged"
)

// ReadsNested is the Detail of a call that copies what lies under some keys in the content of an unstructured object.
const ReadsNested = "reads nested"

// StatusWriterMethod selects the status subresource of a controller-runtime client. A clientset
// appends it to the name of the write.
const StatusWriterMethod = "Status"

// StatusSubresource is the name by which a request selects the status.
const StatusSubresource = "status"

// SetsRequestBody reports whether a method gives a hand-made request its body, given its qualified name.
func SetsRequestBody(callee string) bool { return callee == "(*k8s.io/client-go/rest.Request).Body" }

// NamesStage reports whether a field is named for holding the stage that something has reached.
func NamesStage(field string) bool {
	return strings.HasSuffix(field, "State") || strings.HasSuffix(field, "Phase") || strings.HasSuffix(field, "Status")
}
