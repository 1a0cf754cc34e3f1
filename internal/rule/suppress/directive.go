// Package suppress reads the comments that silence findings.
package suppress

import (
	"fmt"
	"go/ast"
	"go/token"
	"math"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Directive is one comment's effect on one rule.
type Directive struct {
	Rule string
	At   source.Position
	// Form is "lint:ignore", "lint:file-ignore" or "nolint".
	Form string
	// From and To are the first and last lines that it covers.
	From, To int
	// LacksReason is set for a lint: directive without a reason, which covers nothing.
	LacksReason bool
	Used        bool
}

// Directives is those of one package.
type Directives []Directive

// Find returns the directives of a file that apply to a rule.
func Find(fset *token.FileSet, file *ast.File, rule string) Directives {
	var found Directives
	for _, group := range file.Comments {
		for _, written := range group.List {
			parsed, ok := parseComment(written.Text)
			if !ok || !parsed.appliesTo(rule) {
				continue
			}
			directive := Directive{Rule: rule, At: source.At(fset, written.Pos()), Form: string(parsed.form)}
			switch {
			case parsed.form != nolint && !parsed.hasReason:
				directive.LacksReason = true
			case parsed.form == fileIgnore:
				directive.From, directive.To = 1, math.MaxInt32
			default:
				directive.From, directive.To = reach(fset.File(file.FileStart), file, written, parsed.form)
			}
			found = append(found, directive)
		}
	}
	return found
}

// Suppress reports whether a finding is covered, and marks the directives that cover it as used.
func (all Directives) Suppress(rule string, at source.Position) bool {
	covered := false
	for i := range all {
		if d := &all[i]; d.Rule == rule && d.At.File == at.File && d.From <= at.Line && at.Line <= d.To {
			d.Used, covered = true, true
		}
	}
	return covered
}

// IsDead reports whether a well-formed directive that names the rule suppressed nothing.
func (d *Directive) IsDead() bool { return !d.Used && !d.LacksReason && d.Form != string(nolint) }

// Complaint is the message for a directive that lacks its reason or is dead.
func (d *Directive) Complaint() string {
	if d.LacksReason {
		return fmt.Sprintf("//%s %s gives no reason, so it suppresses nothing; say why after the rule's name", d.Form, d.Rule)
	}
	return fmt.Sprintf("//%s %s is unused: it suppresses nothing; remove it, or move it to the finding's line", d.Form, d.Rule)
}
