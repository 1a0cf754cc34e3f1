package outcome

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Omission is a controller, or a file that holds one, in which a bug could go unseen.
type Omission struct {
	Kind OmissionKind
	// Name is the controller's, or the file's.
	Name string
	// Controller is the ID, and Function the reconcile function. A file has neither.
	Controller, Function string
	Package              string
	At                   source.Position
	Reason               string
	// IsKnown says that the baseline or the revision has it too.
	IsKnown bool
	// Fails is set for one that -require-resolved does not allow.
	Fails bool
}

// OmissionKind is spelled as in the JSON report and in baselines.
type OmissionKind string

const (
	// Unresolved controllers have an entry point or a watch that is not known.
	Unresolved OmissionKind = "unresolved"
	// Unlinted controllers lie in code that gets no findings in this run.
	Unlinted OmissionKind = "unlinted"
	// LeftOut files are not part of the build.
	LeftOut OmissionKind = "left-out"
	// Waived is for a controller whose file the settings exempt from every rule.
	Waived OmissionKind = "excluded"
)

// Unlinted counts the controllers that were seen, but not linted.
func (r *Run) Unlinted() int {
	count := 0
	for i := range r.Controllers {
		if r.isUnlinted(r.Controllers[i].ID) {
			count++
		}
	}
	return count
}

func (r *Run) isUnlinted(controller string) bool {
	return slices.ContainsFunc(r.Omissions, func(o Omission) bool { return o.Controller == controller && o.Kind != Unresolved })
}

// Source is the files of one first-party package.
type Source struct {
	// Files are in the build, and LeftOut are not. Neither holds tests.
	Files, LeftOut []string
}

// Warning is a setting or a directive that has no effect. It does not fail the run.
type Warning struct {
	At      source.Position
	Message string
	// Setting is the hint or pattern at fault, if another module may have a use for it. Distance says how far off the nearest name is.
	Setting  string
	Distance int
}
