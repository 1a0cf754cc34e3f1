// Package outcome holds the result of a run as plain data, for the cache and the formats.
package outcome

import (
	"cmp"
	"crypto/sha256"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// Run is all that one run found. File names in it are absolute.
type Run struct {
	Findings    []Finding
	Problems    []Problem
	Controllers []digest.Controller
	// Linted lists the import paths of the packages that the rules ran on.
	Linted []string
	// WholeModule is set when every package of the module was linted.
	WholeModule bool
	// NestedModules lists the folders that were passed over because they are other modules.
	NestedModules []string
	// Baselined counts the findings that a baseline held back.
	Baselined int
	// Stale lists the entries of the baseline that match no finding. They have no place.
	Stale []Finding
}

// Resolved counts the controllers whose entry point and watches are all known.
func (r *Run) Resolved() int {
	count := 0
	for i := range r.Controllers {
		if r.Controllers[i].Resolved() {
			count++
		}
	}
	return count
}

// Finding is one finding of one rule.
type Finding struct {
	Rule     string
	Severity rule.Severity
	Message  string
	At       source.Position
	Trace    []report.Step
	// Fix is nil unless one edit is clearly right.
	Fix *Fix
	// Package is the import path, and Function the declaration that holds the finding.
	Package  string
	Function string
	// Near hashes the code that leads up to the finding. Of findings that are otherwise alike,
	// those with the longest common prefix are most likely the same.
	Near string
	// Fingerprint names the finding from run to run. It holds no line number.
	Fingerprint string
}

// Compare gives findings their fixed order.
func (f Finding) Compare(g Finding) int {
	return cmp.Or(f.At.Compare(g.At), cmp.Compare(f.Rule, g.Rule), cmp.Compare(f.Message, g.Message))
}

// Fix is a set of edits to one file, to be made together or not at all.
type Fix struct {
	Message string
	File    string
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
