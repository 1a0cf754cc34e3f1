// Package query answers the questions that rules put to the controller model.
//
// Every question that can have no certain answer returns an Answer. Nothing of the IR or of the
// interpreters shows in the API: a subject comes with its names and its places in the source.
package query

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Truth is yes, no or unknown.
type Truth = framework.Truth

// The values of Truth.
const (
	No      = framework.No
	Unknown = framework.Unknown
	Yes     = framework.Yes
)

// Position is a place in the source.
type Position = source.Position

// Step is one piece of evidence.
type Step = digest.Step

// Answer is what a question gives. Its zero value is unknown.
type Answer struct {
	Truth Truth
	// Why holds the evidence, or what could not be followed.
	Why []Step
	// Premises are the defaults that it rests on, which a view of the whole module may correct.
	Premises []digest.Premise
}

// Not negates an answer, and keeps its evidence.
func (a Answer) Not() Answer {
	a.Truth = a.Truth.Not()
	return a
}

// And is yes if both answers are, with the evidence of both. Otherwise it is the weaker one.
func (a Answer) And(b Answer) Answer {
	switch {
	case a.Truth == Yes && b.Truth == Yes:
		return Answer{Yes, slices.Concat(a.Why, b.Why), slices.Concat(a.Premises, b.Premises)}
	case b.Truth < a.Truth:
		return b
	}
	return a
}

// Or is no if both answers are, with the evidence of both. Otherwise it is the stronger one.
func (a Answer) Or(b Answer) Answer { return a.Not().And(b.Not()).Not() }

// checkedBy takes back an answer whose premises the view refutes, or puts in doubt.
func (a Answer) checkedBy(view caches.View) Answer {
	switch holds, why := view.Check(a.Premises); holds {
	case No:
		return Answer{Truth: a.Truth.Not(), Why: []Step{why}}
	case Unknown:
		return Answer{Why: []Step{why}}
	}
	return a
}

// located is anything in the source that a step can point at.
type located interface{ Position() source.Position }

func stepAt(at located, format string, args ...any) Step {
	return Step{At: at.Position(), Message: fmt.Sprintf(format, args...)}
}

// answer makes an answer with one piece of evidence.
func answer(truth Truth, at located, format string, args ...any) Answer {
	return Answer{Truth: truth, Why: []Step{stepAt(at, format, args...)}}
}
