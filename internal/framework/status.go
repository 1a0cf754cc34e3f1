package framework

import (
	"strings"
)

// IsFinalState reports whether the name of a state says, by convention, that no other follows.
func IsFinalState(name string) bool { return finalStates[strings.ToLower(name)] }

var finalStates = words("succeeded failed complete completed terminated deleted")

// IsReadyState reports whether the name of a state says, by convention, that it is the one worth waiting for.
func IsReadyState(name string) bool { return readyStates[strings.ToLower(name)] }

var readyStates = words(`true ready running active available healthy online up bound established provisioned deployed reconciled
	succeeded success successful complete completed done`)

// StatusWriterMethod selects the status subresource of a controller-runtime client. A clientset
// appends it to the name of the write.
const StatusWriterMethod = "Status"

// StatusSubresource is the name by which a request selects the status.
const StatusSubresource = "status"

// SetsRequestBody reports whether a method gives a hand-made request its body, given its qualified name.
func SetsRequestBody(callee string) bool { return callee == "(*k8s.io/client-go/rest.Request).Body" }
