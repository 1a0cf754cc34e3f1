// Package outcome holds the result of a run as plain data, for the cache and the formats.
package outcome

import (
	"cmp"
	"crypto/sha256"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// Run is all that one run found. File names in it are absolute.
type Run struct {
	// Findings lists what is reported, and Hidden the rest.
	Findings, Hidden []Finding
	Problems         []Problem
	Controllers      []digest.Controller
	// Binaries lists the linted main packages that run controllers.
	Binaries []digest.Binary
	// Endings answers the run's question about endings, if it had one.
	Endings []Ending
	// GivenUp lists the places past which some pass was not followed in full, for its size.
	GivenUp []source.Position
	// Linted lists the import paths of the packages that the rules ran on.
	Linted []string
	// WholeModule is set when every package of the module was linted.
	WholeModule bool
	// NestedModules lists the folders that were passed over because they are other modules.
	NestedModules []string
	// Modules has the paths of the modules that were linted.
	Modules []string
	// Stale lists the entries of the baseline that match no finding. They have no place.
	Stale []Finding
	// Sources has the first-party packages by import path, linted or not.
	Sources   map[string]Source
	Omissions []Omission
	Warnings  []Warning
	// Generated has the names and places of the controllers that lie wholly in a generated file.
	Generated []Omission
	// UsedDirectives lists the directives that suppress a finding.
	UsedDirectives []Directive
	// Revision is the user's name for the one whose findings are hidden, if any.
	Revision string
}

// Directive is one name in a comment that suppresses.
type Directive struct {
	At   source.Position
	Name string
}

// IsIncomplete reports whether the run fails for what it could not see.
func (r *Run) IsIncomplete() bool {
	return slices.ContainsFunc(r.Problems, Problem.Fails) || slices.ContainsFunc(r.Omissions, func(o Omission) bool { return o.Fails })
}

// Resolved counts the controllers whose entry point and watches are all known, and that were linted.
func (r *Run) Resolved() int {
	count := 0
	for i := range r.Controllers {
		if c := &r.Controllers[i]; c.Resolved() && !r.isUnlinted(c.ID) {
			count++
		}
	}
	return count
}

// UnsafeFixes counts the reported findings whose fix needs a person's judgement.
func (r *Run) UnsafeFixes() int {
	count := 0
	for i := range r.Findings {
		if fix := r.Findings[i].Fix; fix != nil && !fix.IsSafe {
			count++
		}
	}
	return count
}

// Finding is one finding of one rule.
type Finding struct {
	Rule string
	// Form is empty for a complaint about a directive.
	Form string
	// Subject tells apart the causes that share one place.
	Subject  string
	Status   Status
	Severity rule.Severity
	Message  string
	At       source.Position
	Trace    []report.Step
	// Premises holds alternatives. The finding stands while all the premises of one of them hold.
	Premises [][]digest.Premise
	// Fix is nil unless one edit is clearly right.
	Fix *Fix
	// Package is the import path, and Function the declaration that holds the finding.
	Package  string
	Function string
	Site     Site
	// Fingerprint names the finding from run to run. It holds neither a line number nor any wording.
	Fingerprint string
}

// Site describes the code of a finding, by which it is known again after an edit or an upgrade.
type Site struct {
	// Near hashes the finding's line and those above it. The longer the prefix that two share, the more of them are the same.
	Near string
	// Traced has the steps of the trace that lie in linted files.
	Traced []Spot
	// Code hashes the finding's statement and the conditions that lead to it.
	Code string
	// Calls names what that statement and its nearest condition call, and AllCalls what the whole function does.
	Calls, AllCalls []string
}

// Spot is a line, known by the function that holds it and by its Near.
type Spot struct{ Package, Function, Near string }

// Name spells the finding's form as users do.
func (f Finding) Name() string {
	if f.Form == "" {
		return f.Rule
	}
	return rule.Qualified(f.Rule, f.Form)
}

// Compare gives findings their fixed order.
func (f Finding) Compare(g Finding) int {
	return cmp.Or(f.At.Compare(g.At), cmp.Compare(f.Rule, g.Rule), cmp.Compare(f.Message, g.Message), cmp.Compare(f.Status, g.Status))
}

// Ending is a way in which a controller's pass ends.
type Ending struct {
	digest.Ending
	// ControllerName is as the map shows it.
	ControllerName string
}

// Fix is a set of edits to one file, to be made together or not at all.
type Fix struct {
	Message string
	// IsSafe fixes are applied unasked. The others need a person's judgement.
	IsSafe bool
	File   string
	// FileSum is the hash of the content that the edits refer to.
	FileSum [sha256.Size]byte
	Edits   []Edit
	// ImportNames has the name of each package that the file imports, by its path.
	ImportNames map[string]string
}

// Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

// Problem is something that was not analysed, with the cause.
type Problem struct {
	Package string
	Message string
	// AlsoMissing lists, when Package is an import that was not found, the others that were not.
	AlsoMissing []string
	// Blocked lists the importers that could not be linted for this cause.
	Blocked []string
	// Tolerated problems are said but do not fail the run.
	Tolerated bool
}

// Fails reports whether the problem fails the run.
func (p Problem) Fails() bool { return !p.Tolerated }
