// Package framework says what library calls and types mean to a controller.
// Each framework has one file of tables; nothing else in the product knows an import path.
package framework

// Op is what a call does. Arguments are counted with the receiver first.
type Op uint8

// Calls that no table lists are guessed to be one of the first four, or External.
const (
	// Pure computes its result from its arguments.
	Pure Op = iota
	// Fill may write through its pointer arguments. With a Detail it sets one entry of that map in the metadata.
	Fill
	// KubeHelper is somebody else's code that uses a Kubernetes client.
	KubeHelper
	// OutOfView is first-party code out of view; it may do anything.
	OutOfView

	// Log is a logger, event recorder, metric or tracer.
	Log
	// Exit does not return.
	Exit

	// Identity returns Arg, or the same thing in another representation.
	Identity
	// PointerTo returns a pointer to a copy of Arg.
	PointerTo
	// IntoContext puts Arg in a context, and FromContext takes a value from one.
	IntoContext
	FromContext
	// Format is fmt.Sprintf.
	Format
	// Equal compares Arg with the argument after it.
	Equal
	// IsZero reports whether Arg is nil or empty.
	IsZero
	// Now reads the clock.
	Now
	// Admit reports whether the process is ready for more work, as a lock that is tried or a limiter does.
	Admit
	// Jitter returns about Arg, a duration.
	Jitter
	// ParseDuration returns the duration that the text Arg spells.
	ParseDuration
	// FlagDefault gives the variable Arg, or the one that it returns, a value that the user can override.
	FlagDefault
	// MergeMaps returns a new map with the entries of its arguments.
	MergeMaps
	// CopyMap copies the entries of its second argument into its first.
	CopyMap
	// Insert adds members to the collection Arg.
	Insert
	// Without takes members out of the collection Arg.
	Without

	// Run calls its function argument and returns that function's error.
	Run
	// Poll calls its function argument until it returns true or an error.
	Poll
	// Spawn calls its function argument later, or on another goroutine.
	Spawn

	// NewError returns an error that is not nil. Detail is its API reason, if any.
	NewError
	// WrapError returns nil for nil, and otherwise an error that wraps Arg.
	WrapError
	// JoinErrors returns nil only if all its arguments are nil or empty.
	JoinErrors
	// TerminalError returns an error that the framework does not retry.
	TerminalError
	// RequeueError returns an error that asks for another pass.
	RequeueError
	// IgnoreReason returns nil if Arg has the API reason in Detail, and otherwise Arg.
	IgnoreReason
	// HasReason reports whether Arg has the API reason in Detail.
	HasReason
	// ErrorIs is errors.Is.
	ErrorIs
	// ErrorAs is errors.As.
	ErrorAs
	// ErrorText is the method Error.
	ErrorText
	// MergeResults returns the sooner of two requeue requests.
	MergeResults

	// Get reads one object, named by Key, into Arg, or returns it if Arg is None.
	Get
	// List reads many objects, as Get reads one.
	List
	// Create, Update, Patch and Delete write Arg, or the object named by Key.
	Create
	Update
	Patch
	Delete
	// Upsert reads Arg, calls its function argument, then creates or changes Arg.
	Upsert
	// External leaves the cluster.
	External

	// DeepCopy returns a copy of its receiver.
	DeepCopy
	// DeepCopyInto copies its receiver to its argument.
	DeepCopyInto
	// GetField returns the field of Arg whose path is Detail.
	GetField
	// SetField stores the argument after Arg in that field.
	SetField
	// AddFinalizer and RemoveFinalizer edit Arg in memory.
	AddFinalizer
	RemoveFinalizer
	// GetCondition and SetCondition act on the condition Key of Arg, an object or its conditions.
	GetCondition
	SetCondition
	// Configure returns an apply configuration of Kind, given a name and perhaps a namespace.
	Configure
	// ConfigureField sets or extends the field Detail of such a receiver, and returns that.
	ConfigureField
	// SetOwner makes Key an owner of Arg.
	SetOwner

	// QueueGet to QueueCount are the methods of a work queue; QueueCount is NumRequeues.
	QueueGet
	QueueDone
	QueueForget
	QueueAdd
	QueueAddAfter
	QueueAddRateLimited
	QueueCount

	// Term makes a value that the wiring reads back by its Role and arguments.
	Term
	// Wire changes how a controller is wired, as its Role says.
	Wire
	// Chain is Wire, and returns its receiver.
	Chain
)

// None marks an argument that a call does not have.
const None = -1

// Trait qualifies an Op.
type Trait uint16

const (
	// Guessed meanings give way to a function's body when that is in view.
	Guessed Trait = 1 << iota
	// StatusOnly writes go to the status subresource.
	StatusOnly
	// WithStatus writes save the status as well as the rest.
	WithStatus
	// Uncached reads go to the API server.
	Uncached
	// Shared reads return the informer's own objects, and fail only with NotFound or the reason in Detail.
	Shared
	// Mutates marks an external call that changes something.
	Mutates
	// Controlling marks an owner reference with Controller set.
	Controlling
	// Upserts marks a patch that creates the object when it is missing.
	Upserts
	// DryRun writes are certainly only validated: they can fail, but store nothing and cause no event.
	DryRun
	// OtherSubresource writes go to a subresource that is not known to be the status, and may store any part.
	OtherSubresource
	// Scans marks a call that puts a row of a reply in the variables that its last, variadic argument points to.
	Scans
	// Repeatable marks an external change that says itself to do nothing the second time.
	Repeatable
)

// Meaning is what one call does.
type Meaning struct {
	Op     Op
	Role   Role
	Traits Trait
	Arg    int8
	Key    int8
	Detail string
	// Kind is set where the callee's type fixes the kind, as in a clientset.
	Kind Kind
}

// Has reports whether m has any of the traits.
func (m Meaning) Has(traits Trait) bool { return m.Traits&traits != 0 }

// IsRead reports whether op reads Kubernetes objects.
func (op Op) IsRead() bool { return op == Get || op == List }

// IsWrite reports whether op writes Kubernetes objects.
func (op Op) IsWrite() bool { return op >= Create && op <= Upsert }

// IsRemote reports whether op talks to the API server or another system.
func (op Op) IsRemote() bool { return op >= Get && op <= External || op == KubeHelper }

// IsEnqueue reports whether op puts a key on a queue.
func (op Op) IsEnqueue() bool { return op >= QueueAdd && op <= QueueAddRateLimited }

// IsQueue reports whether op is a method of a queue.
func (op Op) IsQueue() bool { return op >= QueueGet && op <= QueueCount }

// API reasons that the model tells apart. Every other reason is OtherReason, or TransientReason
// if a test for it shows that the author has sorted transient errors from lasting ones.
const (
	NotFound        = "NotFound"
	Conflict        = "Conflict"
	AlreadyExists   = "AlreadyExists"
	TransientReason = "Transient"
	OtherReason     = "Other"
)

// IsGuess reports whether op is one of those that a call gets when no table lists it.
func (op Op) IsGuess() bool { return op <= OutOfView }

// CallsBack reports whether op may run a function among its arguments.
func (op Op) CallsBack() bool { return op.IsGuess() || op >= Without && op <= Spawn }

// IsAboutErrors reports whether op makes, wraps, tests or prints an error.
func (op Op) IsAboutErrors() bool { return op >= NewError && op <= ErrorText }

// CarriesError reports whether op returns an error that can hold the one among its arguments.
func (op Op) CarriesError() bool { return op >= NewError && op <= JoinErrors || op == IgnoreReason }

// IsInMemory reports whether op copies, reads or edits an API object without a request.
func (op Op) IsInMemory() bool { return op >= DeepCopy && op <= SetOwner }

// IsWiring reports whether op has a Role in setting a controller up.
func (op Op) IsWiring() bool { return op >= Term }
