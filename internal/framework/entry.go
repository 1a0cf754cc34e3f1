package framework

import (
	"go/types"
	"time"
)

// Framework is what calls a reconcile function and acts on its result.
type Framework uint8

const (
	// NoFramework marks a function that is no entry point.
	NoFramework Framework = iota
	ControllerRuntime
	// ClientGo is a worker loop of the project's own.
	ClientGo
	PolicyMachinery
	Knative
	LibraryGo
	Crossplane
	Lasso
	ReconcilerIO
	ACK
)

func (f Framework) String() string {
	return [...]string{
		"none", "controller-runtime", "client-go", "policy-machinery", "knative", "library-go", "crossplane-runtime",
		"lasso", "reconciler.io", "ack",
	}[f]
}

// RetriesErrors reports whether returning an error brings the key back. A worker loop retries
// by its own calls to the queue, and policy-machinery only logs the error.
func (f Framework) RetriesErrors() bool {
	return f != ClientGo && f != PolicyMachinery && f != NoFramework
}

// Polls reports whether the framework runs another pass by itself after a success.
func (f Framework) Polls() bool { return f == Crossplane }

// DefaultPoll is how long such a framework waits by default.
const DefaultPoll = time.Minute

// SavesObject reports whether the framework stores the object's status after the pass.
func (f Framework) SavesObject() bool {
	return f == Knative || f == Crossplane || f == Lasso || f == ReconcilerIO || f == ACK
}

// ReleasesOnSuccess reports whether the framework takes its finalizer off when a Deleting entry returns no error.
func (f Framework) ReleasesOnSuccess() bool { return f == Knative || f == Lasso }

// RunsTasks reports whether the framework's entries are found by their signature, apart from any controller.
func (f Framework) RunsTasks() bool { return f == PolicyMachinery || f == Crossplane || f == ACK }

// UsesManager reports whether the watches are those of a controller-runtime manager, whose client reads from them.
func (f Framework) UsesManager() bool { return f == ControllerRuntime || f == ReconcilerIO }

// Entry describes a function that a framework can call.
type Entry struct {
	Framework Framework
	// TakesObject says that the last parameter is the object, not its key.
	TakesObject bool
	// Deleting says that it runs only for an object under deletion.
	Deleting bool
	// RevertsStatus says that the framework puts the stored status back afterwards, though it SavesObject.
	RevertsStatus bool
}

// EntryOf recognises an entry point by its signature.
func EntryOf(fn *types.Func) Entry {
	if entry, ok := topologyEntry(fn); ok {
		return entry
	}
	if fn.Signature().Recv() == nil {
		return Entry{}
	}
	for _, recognise := range []func(*types.Func) (Entry, bool){reconcilerEntry, knativeEntry, syncEntry, externalClientEntry, hookEntry} {
		if entry, ok := recognise(fn); ok {
			return entry
		}
	}
	return Entry{}
}

// TakesManager reports whether fn is handed a manager, as the methods that wire a controller are.
func TakesManager(fn *types.Func) bool {
	return takes(fn, runtimePkg+"/manager.Manager", multiclusterPkg+"/manager.Manager")
}

// EventNames spells one type of event in each framework's predicates and handlers.
type EventNames struct {
	// Method is the name in controller-runtime's interfaces, and Informer that in client-go's.
	Method, Informer string
	// Fields lists the names in the structs that hold a function for each type.
	Fields []string
}

// The types of event.
var (
	CreateEvent = &EventNames{"Create", "OnAdd", []string{"CreateFunc", "AddFunc"}}
	UpdateEvent = &EventNames{"Update", "OnUpdate", []string{"UpdateFunc"}}
	DeleteEvent = &EventNames{"Delete", "OnDelete", []string{"DeleteFunc"}}
)
