package digest

import (
	"fmt"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// MaxPeriod is the longest period that counts as a retry.
const MaxPeriod = 5 * time.Minute

// Basis is how an interval is known.
type Basis uint8

const (
	// OutOfView intervals are set by code that imports the controller's package.
	OutOfView Basis = iota
	// RunTime intervals are set in view, to a value that the code does not show.
	RunTime
	// Default intervals are a flag's default, or what the code falls back on.
	Default
	Constant
	// Setting intervals are the user's word for one of the first three.
	Setting
)

// Interval is how often something is repeated.
type Interval struct {
	// Every is zero for never, and if Basis is OutOfView or RunTime.
	Every time.Duration
	Basis Basis
	At    source.Position
}

// IsNever reports whether the repetition is certainly turned off.
func (i Interval) IsNever() bool { return i.Basis == Constant && i.Every == 0 }

// IsShort says whether the interval is short enough to count as a retry.
func (i Interval) IsShort() framework.Truth {
	if i.Basis <= RunTime {
		return framework.Unknown
	}
	return framework.TruthOf(i.Every > 0 && i.Every <= MaxPeriod)
}

// The sources of a period.
const (
	Resync = "resync"
	Ticker = "ticker"
	// Poll is a framework's own timer.
	Poll = "poll"
	// Requeue is the delay that every finished pass asks for.
	Requeue = "requeue"
)

// Period is a resync or a ticker that brings a controller's keys back.
type Period struct {
	Source string
	Interval
	// Reaches says whether it gets through the handlers and predicates or, for a requeue, goes on in a steady state.
	Reaches framework.Truth
	// IsEstimate says that it rests on the default of a field in a spec, or leaves out jitter.
	IsEstimate bool
	// Kind is that of the informer that resyncs. It is empty for a manager's resync.
	Kind framework.Kind
	// Field is the reconciler's field that holds the delay of a requeue, where an importer may set it.
	Field string
}

// Delay is what the code that makes a reconciler puts in the Field of one of its periods.
type Delay struct {
	Controller string
	Field      string
	Interval
}

// Informer is one that a factory in view makes.
type Informer struct {
	// Kind is empty for a factory, which may make informers of any.
	Kind   framework.Kind
	Resync Interval
}

// Manager is what a controller-runtime manager's options say of time and of reads.
type Manager struct {
	// At is the call that makes it, as in its Cache.
	At     source.Position
	Resync Interval
	// Uncached lists the kinds that its client reads from the API server.
	Uncached []framework.Kind
	// ReadsOwnWrites says that a cached read waits until the cache has the client's earlier writes.
	ReadsOwnWrites bool
}

// Wakes says whether the period brings a key back soon enough to count as a retry.
func (p Period) Wakes() framework.Truth { return min(p.Reaches, p.IsShort()) }

// Explain says why the period does, may or does not wake the object.
func (p Period) Explain() Step {
	message := fmt.Sprintf("a %s brings the key back every %s", p.Source, p.Every)
	switch {
	case p.Reaches == framework.No:
		message = fmt.Sprintf("the %s does not get through the watch", p.Source)
	case p.IsShort() == framework.No && p.Every == 0:
		message = fmt.Sprintf("the %s is off by default", p.Source)
	case p.IsShort() == framework.No:
		message = fmt.Sprintf("the %s comes only every %s", p.Source, p.Every)
	case p.Basis == OutOfView:
		message = `the resync period is set out of view, and is taken to be long; the setting "resync" corrects that`
	case p.Basis == RunTime && p.Source == Resync:
		message = `the resync period is set at run time; the setting "resync" would settle it`
	case p.Basis == RunTime:
		message = fmt.Sprintf("a %s with a period that is set at run time may bring the key back", p.Source)
	case p.Reaches == framework.Unknown:
		message = fmt.Sprintf("a %s every %s may bring the key back, if it gets through the watch", p.Source, p.Every)
	}
	return Step{At: p.At, Message: message}
}
