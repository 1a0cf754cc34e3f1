package query

import "time"

// Drift is what comes of a change that is always worth a prompt pass, once the last has finished.
type Drift struct {
	Wakes Answer
	// SlowRequeue is the delay with which a finished pass ends, if it has one that is too long to count.
	SlowRequeue time.Duration
	// IsTimerOptional says that a finished pass sets a timer for some objects. Wakes is for the others.
	IsTimerOptional bool
}

// HasTimer reports whether a finished pass may come back, although not in a way that counts.
func (d Drift) HasTimer() bool { return d.SlowRequeue > 0 || d.IsTimerOptional }

// Words says how a finished pass ends, as in "sets no timer", and until when the change goes unseen.
func (d Drift) Words() (ending, until string) {
	switch {
	case d.SlowRequeue > 0:
		return "may not come back for " + d.SlowRequeue.String(), "then"
	case d.IsTimerOptional:
		return "sets a timer only for some objects", "an unrelated event"
	}
	return "sets no timer", "an unrelated event"
}

func (r *review) driftOf(change awaited) Drift {
	need := Need{changes: []awaited{change}}
	drift := Drift{Wakes: r.wakesWhenFinished(need)}
	if drift.Wakes.Truth == No {
		return drift
	}
	for _, period := range r.standingRequeues() {
		// A user who finds the default of a spec too long can shorten it.
		if period.Wakes() == No && !period.IsEstimate {
			return Drift{Wakes: Answer{Truth: No, Why: []Step{period.Explain()}}.Or(r.wakesAnyway(need)), SlowRequeue: period.Every}
		}
	}
	if timer := r.optionalTimer.get(r.findOptionalTimer); timer.IsValid() {
		return Drift{Wakes: answer(No, timer, "a finished pass sets this timer only for some objects").Or(r.wakesAnyway(need)), IsTimerOptional: true}
	}
	return drift
}
