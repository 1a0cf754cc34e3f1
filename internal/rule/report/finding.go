// Package report turns findings and their traces into diagnostics.
package report

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

// Finding is one cause of trouble, placed where the code has to change.
type Finding struct {
	Form string
	At   source.Position
	// Cause, if set, is the place at fault when that lies in another package. It is reported once.
	Cause source.Position
	// IsMendedAtCause says that the edit belongs at Cause, so that each cause behind one place needs a finding.
	IsMendedAtCause bool
	// Via holds the calls in helpers that the trouble comes through, where a directive covers it too.
	Via []source.Position
	// Subject tells apart the causes that share one place, as the kinds of one cache do. It does not depend on wording.
	Subject string
	// Controller says which controller is affected, for the trace of a finding that stands for several.
	Controller Step
	// Message stands alone: subject, consequence, remedy, and no line numbers.
	Message string
	// Trace leads from the cause to the effect. Its steps may lie in other packages.
	Trace []Step
	Fixes []analysis.SuggestedFix
	// Safety is that of the fixes. They are unsafe unless the rule says otherwise.
	Safety query.Safety
	// Premises holds what it takes for granted, for each controller that it affects. It stands while those of one hold.
	Premises [][]digest.Premise
}

// Place is anything in the source that a step can point at.
type Place interface{ Position() source.Position }

// Step is one piece of evidence for a finding.
type Step = digest.Step

// Add appends a step to the trace, unless an earlier step has that place.
func (f *Finding) Add(at Place, format string, args ...any) {
	f.AddSteps(Step{At: at.Position(), Message: fmt.Sprintf(format, args...)})
}

// AddSteps is Add for steps that a query has worded.
func (f *Finding) AddSteps(steps ...Step) {
	for _, step := range steps {
		if step.At.IsValid() && !slices.ContainsFunc(f.Trace, func(earlier Step) bool { return earlier.At == step.At }) {
			f.Trace = append(f.Trace, step)
		}
	}
}

// Places returns those at which a directive can cover the finding.
func (f *Finding) Places() suppress.Places {
	places := suppress.Places{At: f.At, Sources: append(slices.Clip(f.Via), f.Cause)}
	for _, step := range f.Trace {
		places.Trace = append(places.Trace, step.At)
	}
	return places
}

// Absorb lets f stand for another finding with the same cause.
func (f *Finding) Absorb(other Finding) {
	f.Safety = min(f.Safety, other.Safety)
	for _, premises := range other.Premises {
		if !slices.ContainsFunc(f.Premises, func(known []digest.Premise) bool { return slices.Equal(known, premises) }) {
			f.Premises = append(slices.Clip(f.Premises), premises)
		}
	}
	if other.Controller != f.Controller {
		f.Trace = slices.Clip(f.Trace)
		f.AddSteps(f.Controller, other.Controller)
	}
}
