package report

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

// UnsafeMark ends the title of an unsafe fix in a diagnostic, which has no other place for it.
const UnsafeMark = " (unsafe)"

// offer picks the fixes that go into one rule's diagnostics. A driver in which no person picks
// them applies all that it is given, and does not check the result.
type offer struct {
	pass       *analysis.Pass
	withUnsafe bool
	made       []analysis.TextEdit
}

func (o *offer) fixesOf(finding Finding) (fixes []analysis.SuggestedFix) {
	for _, fix := range finding.Fixes {
		isSafe := finding.Safety == query.Safe
		if !isSafe {
			fix.Message += UnsafeMark
		}
		if o.withUnsafe || isSafe && o.admits(fix.TextEdits) {
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// admits holds back, for a later run, a fix that would take the last use of a name once those before it are applied.
func (o *offer) admits(edits []analysis.TextEdit) bool {
	isElsewhere := func(earlier analysis.TextEdit) bool {
		return o.pass.Fset.File(earlier.Pos) != o.pass.Fset.File(edits[0].Pos)
	}
	if inFile := slices.DeleteFunc(slices.Clone(o.made), isElsewhere); len(inFile) > 0 && edit.LeaveUnused(o.pass, append(inFile, edits...)) {
		return false
	}
	o.made = append(o.made, edits...)
	return true
}
