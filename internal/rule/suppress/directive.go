// Package suppress reads the comments that silence findings.
package suppress

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"math"
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Directive is the effect that one name in a comment has on one rule.
type Directive struct {
	Rule    string
	At      source.Position
	Command Command
	// Name is the rule, form or glob that the comment gives.
	Name string
	// Forms lists the forms that it covers. Nil stands for all.
	Forms []string
	// From and To are the first and last lines that it covers. It also covers Attached, the
	// line that staticcheck gives it, which can lie above.
	From, To, Attached int
	// Flaw says why a lint: directive covers nothing.
	Flaw string
	// MayIdle is set for one that need not suppress anything in this run.
	MayIdle bool
	Used    bool
}

// Directives is those of one package or more.
type Directives []Directive

// Find returns the directives of a file that apply to a rule.
func Find(fset *token.FileSet, file *ast.File, target Target) Directives {
	attached := sync.OnceValue(func() map[*ast.Comment]int { return attachedLines(fset, file) })
	var found Directives
	for _, group := range file.Comments {
		for _, written := range group.List {
			parsed, ok := parseComment(written.Text)
			if !ok {
				continue
			}
			for _, directive := range target.directivesOf(parsed) {
				directive.At = source.At(fset, written.Pos())
				switch {
				case directive.Flaw != "":
				case parsed.command == fileIgnore:
					directive.From, directive.To = 1, math.MaxInt32
				default:
					directive.From, directive.To = reach(fset.File(file.FileStart), file, written, parsed.command)
					directive.Attached = attached()[written]
				}
				found = append(found, directive)
			}
		}
	}
	return found
}

// Suppress reports whether a finding is covered, and marks the directives that cover it as used.
func (all Directives) Suppress(rule, form string, at source.Position) bool {
	covered := false
	for i := range all {
		if d := &all[i]; d.Rule == rule && d.coversForm(form) && d.coversLine(at) {
			d.Used, covered = true, true
		}
	}
	return covered
}

func (d Directive) coversForm(form string) bool {
	return d.Forms == nil || slices.Contains(d.Forms, form)
}

func (d Directive) coversLine(at source.Position) bool {
	isInReach := d.From <= at.Line && at.Line <= d.To
	return d.At.File == at.File && (isInReach || at.Line == d.Attached)
}

// Dead lists the well-formed directives whose name suppressed nothing, for any rule.
func (all Directives) Dead() Directives {
	type written struct {
		at   source.Position
		name string
	}
	used := map[written]bool{}
	for _, d := range all {
		if d.Used {
			used[written{d.At, d.Name}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(d Directive) bool {
		return d.MayIdle || d.Flaw != "" || used[written{d.At, d.Name}]
	})
}

// IsNolint reports whether it is one of golangci-lint's comments.
func (d Directive) IsNolint() bool { return d.Command == nolint }

// Complaint is the message for a directive that is flawed or dead.
func (d Directive) Complaint() string {
	const unused = "is unused: it suppresses nothing; remove it, or move it to the finding's line"
	return fmt.Sprintf("//%s %s %s", d.Command, d.Name, cmp.Or(d.Flaw, unused))
}
