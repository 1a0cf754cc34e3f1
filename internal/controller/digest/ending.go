package digest

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Step is one piece of evidence.
type Step struct {
	At      source.Position
	Message string
}

// Ending is one way in which a pass ends, with what wakes the object for the work that is left.
type Ending struct {
	// Controller is the controller's ID.
	Controller string
	At         source.Position
	// Wakes is Yes too when no work is left.
	Wakes framework.Truth
	// Reason is one sentence that stands alone, and Related the evidence for it.
	Reason  string
	Related []Step
	// Repeat is set where a deletion asks for another pass after a change outside the cluster.
	Repeat Repeat
	// Polls is set where the ending stands for all that find a Job or a Pod of this kind still running.
	Polls framework.Kind
	// Premises are what Wakes takes for granted.
	Premises []Premise
}

// Repeat says what becomes of an external change in the pass after the one that made it.
type Repeat string

// The values of Repeat.
const (
	// Guarded changes are not made again, or do no harm if they are.
	Guarded      Repeat = "guarded"
	Unguarded    Repeat = "unguarded"
	MayBeGuarded Repeat = "unknown"
)

// Premise is a default that a package assumes, because only its importers can see the truth.
type Premise struct {
	Claim Claim
	// Controller is the controller's ID.
	Controller string
	Kind       framework.Kind
	// At is the read that a ReadIsUncached is about.
	At source.Position
	// Resource and Verb are what a NotGrantedElsewhere is about.
	Resource framework.Resource
	Verb     string
}

// Claim is what a premise says.
type Claim uint8

const (
	// NoShortPeriod says that no resync or ticker out of view brings the controller's keys back.
	NoShortPeriod Claim = iota
	// StartsInformer says that nothing has started the informer of Kind before the controller reads it.
	StartsInformer
	// ReadsMayBeStale says that the controller reads Kind from a cache that can lag behind its writes.
	ReadsMayBeStale
	// ReadIsUncached says that a reader which the controller is given goes to the API server.
	ReadIsUncached
	// NotGrantedElsewhere says that no marker outside the binary's own packages grants a verb.
	NotGrantedElsewhere
	// DefinedAsMarked says that the definition of Kind which ships has the status subresource that its marker names.
	DefinedAsMarked
	// DefinedWithoutStatus says that no definition of Kind which ships has a status subresource that its markers lack.
	DefinedWithoutStatus
)
