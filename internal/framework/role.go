package framework

// Role is the part that a call or a type plays in wiring.
type Role uint8

const (
	NoRole Role = iota

	// NewBuilder starts a chain of the roles up to Complete.
	NewBuilder
	For
	Owns
	Watches
	WatchesMetadata
	WatchesSource
	EventFilter
	Named
	BuilderOptions
	Complete
	// NewController makes a controller from options that hold its reconciler.
	NewController
	// AddWatch adds a source to a finished controller.
	AddWatch
	// WatchKeeper is a library's struct that adds watches to the controller in it as passes ask.
	WatchKeeper
	// AdaptObject turns a reconciler of objects into a reconciler of requests.
	AdaptObject
	// WrapReconciler returns a reconciler that passes on the results of its argument.
	WrapReconciler
	NewManager
	NewCache
	// UncachedReader is a client that bypasses the cache.
	UncachedReader

	// Options groups predicates and other options of one watch.
	Options
	// Plumbing is an argument of a watch that has no bearing on its events.
	Plumbing
	OnlyMetadata
	EveryOwner
	// KindName makes the group, version and kind of an object that has no Go type of its own.
	KindName
	KindSource
	ChannelSource
	// ChannelEvent is what is sent to one.
	ChannelEvent
	InformerSource

	// EnqueueSelf, EnqueueOwner and EnqueueMapped are event handlers.
	EnqueueSelf
	EnqueueOwner
	EnqueueMapped

	// AllOf to ObjectFilter are predicates.
	AllOf
	AnyOf
	Negation
	GenerationChanged
	LabelsChanged
	AnnotationsChanged
	VersionChanged
	// RequestChanged passes an update of one annotation. DesireChanged passes an update of the
	// generation, the labels or most annotations.
	RequestChanged
	DesireChanged
	// PredicateFuncs and HandlerFuncs hold one function for each type of event.
	PredicateFuncs
	HandlerFuncs
	// UpdateEventType holds an old and a new object.
	UpdateEventType
	// LabelFilter admits the objects that match a label selector.
	LabelFilter
	// ObjectFilter tests one object and never compares old with new.
	ObjectFilter

	// Informer returns the informer of the call's Kind.
	Informer
	// NewInformer makes an informer for the kind among its arguments, with their handlers if any.
	NewInformer
	InformerFactory
	// ScopeOption narrows an informer factory to a namespace; ListOption by a function.
	ScopeOption
	ListOption
	// ResyncOption gives some kinds of a factory a period of their own.
	ResyncOption
	AddHandler
	// FilteredHandler passes some events on to the handler in its field.
	FilteredHandler
	Tombstone
	// TypedDeletion is the argument of a typed delete handler, which may lack the object.
	TypedDeletion
	// KeyFunc makes a queue key; TombstoneKeyFunc also copes with a tombstone.
	KeyFunc
	TombstoneKeyFunc
	// RateLimiter is the default limiter, or an exponential one with its base and cap as arguments.
	RateLimiter
	// LimiterForget resets a count in a limiter, past its queue.
	LimiterForget
	// Reflector keeps the store among its arguments in step with the API server.
	Reflector
	// FastSlowLimiter takes two delays and the number of fast tries. SlowestLimiter takes other limiters.
	FastSlowLimiter
	SlowestLimiter

	// SelectAll to ParseSelector make label selectors.
	SelectAll
	SelectSet
	SelectRequirement
	SelectMore
	SelectStruct
	ParseSelector

	// PatchBase remembers the object that a patch is computed against.
	PatchBase
	// ApplyPatch is a server-side apply.
	ApplyPatch
	// DryRunOption makes one write a dry run, and DryRunClient all that go through it.
	DryRunOption
	DryRunClient
	// SubresourceClient writes to the subresource that its argument Arg names.
	SubresourceClient
	ControllerRef
	HTTPRequest
	// Command runs the program in its receiver, whose arguments say whether it mutates.
	Command
	// Statement is the execution of SQL.
	Statement
	// Commit makes the statements of a transaction count.
	Commit
	// LateOutcome yields the outcome of the call that has made its receiver, whose name says whether it mutates.
	LateOutcome
	// RESTRequest yields the outcome of the request in its receiver, whose verb says whether it mutates.
	RESTRequest
	// Conversion fills the typed object Arg from the unstructured content before it.
	Conversion

	// TopologyWatch to Subscription wire a policy-machinery controller.
	TopologyWatch
	TopologyFilter
	TopologyManager
	TopologyController
	Subscription

	// SyncFunc to SyncController wire a library-go controller.
	SyncFunc
	SyncInformers
	SyncResync
	// SyncQueueUser lets other code add to the queue.
	SyncQueueUser
	SyncController

	// InjectedController makes a knative controller from a reconciler.
	InjectedController
	// EnqueueAll is a knative handler that passes every event to its argument.
	EnqueueAll
	// EnqueueFunc is a function that adds to the queue of the receiver that made it.
	EnqueueFunc
	// Connector offers external clients to a crossplane managed reconciler.
	Connector

	// ResourceName makes the group, version and resource for a ResourceInformer, which hands out an informer.
	ResourceName
	ResourceInformer
	// CustomInformer makes an informer, whose scope is not read, of the call's Kind or of the object among its arguments.
	CustomInformer

	// KindHandler adds its argument Arg to the handlers of a lasso controller, which is its argument Key.
	KindHandler
	// RelatedKinds feeds the queue of its argument Key with the events of the controllers in Arg.
	RelatedKinds
	// StartSource sends one event, when the controller starts.
	StartSource

	// StepTree to Step are reconciler.io's structs. The first is a whole controller.
	StepTree
	// ChildStep owns the kind that is its second type argument. TrackingStep may watch its first.
	ChildStep
	TrackingStep
	Step
)

// IsStep reports whether r is one of reconciler.io's structs.
func (r Role) IsStep() bool { return r >= StepTree && r <= Step }

// IsBuilderWatch reports whether r adds a watch to a builder.
func (r Role) IsBuilderWatch() bool { return r >= For && r <= WatchesSource }

// MakesKey reports whether r is that of a function which makes a queue key.
func (r Role) MakesKey() bool { return r == KeyFunc || r == TombstoneKeyFunc }
