// Package suppress reads the comments that silence findings.
package suppress

import (
	"cmp"
	"fmt"
	"slices"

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
	Reach
	// Flaw says why a lint: directive covers nothing.
	Flaw string
	// MayIdle is set for one that need not suppress anything in this run.
	MayIdle bool
	Used    bool
}

// Directives is those of one package or more.
type Directives []Directive

// Directives returns what comments mean for the rule.
func (t Target) Directives(comments []Comment) (found Directives) {
	for _, c := range comments {
		for _, directive := range t.directivesOf(c) {
			if directive.At = c.At; directive.Flaw == "" {
				directive.Reach = c.Reach
			}
			found = append(found, directive)
		}
	}
	return found
}

// Places is where a finding lies and what it comes from.
type Places struct {
	At source.Position
	// Sources holds the place at fault and the calls that the trouble comes through.
	Sources []source.Position
	// Trace is the evidence, which starts at the call or the read that the finding is about.
	Trace []source.Position
}

// Suppress reports whether a finding is covered, and marks the directives that cover it as used.
func (all Directives) Suppress(rule, form string, places Places) bool {
	covered := false
	for i := range all {
		if d := &all[i]; d.Rule == rule && d.coversForm(form) && d.covers(places) {
			d.Used, covered = true, true
		}
	}
	return covered
}

// covers lets one lint:ignore in a helper stand for all the findings that its callers get from it.
func (d Directive) covers(p Places) bool {
	switch {
	case d.coversLine(p.At):
		return true
	case d.Command != ignore:
		return false
	case slices.ContainsFunc(p.Sources, d.coversLine):
		return true
	case d.IsOnFunction:
		return slices.ContainsFunc(p.Trace, d.coversLine)
	}
	return len(p.Trace) > 0 && d.coversLine(p.Trace[0])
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
