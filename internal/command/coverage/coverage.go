// Package coverage says where a run is blind, so that its silence is not taken for a pass.
package coverage

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Omissions lists the controllers of a run that are unresolved or were not linted, and the controller
// files that are not in its build. isWaived says whether the settings exempt a file from every rule.
func Omissions(run *outcome.Run, isWaived func(file string) bool) (all []outcome.Omission) {
	generated := generatedFiles{}
	for i := range run.Controllers {
		c := &run.Controllers[i]
		o := outcome.Omission{Name: c.Name, Controller: c.ID, Function: c.Reconcile, Package: c.Package, At: c.ReconcileAt}
		if o.Kind, o.Reason = whyUnlinted(run, c, isWaived, generated); o.Kind == "" && !c.Resolved() {
			o.Kind, o.Reason, o.At = outcome.Unresolved, c.Gaps[0].Reason, cmp.Or(c.Gaps[0].At, o.At)
		}
		if o.Kind != "" {
			all = append(all, o)
		}
	}
	for _, o := range run.Generated {
		isSurveyed := slices.ContainsFunc(run.Controllers, func(c digest.Controller) bool { return c.ReconcileAt.File == o.At.File })
		if o.Kind, o.Reason = outcome.Unlinted, inGeneratedFile; !isSurveyed && !isWaived(o.At.File) {
			all = append(all, o)
		}
	}
	for pkg, files := range run.Sources {
		for _, file := range files.LeftOut {
			if at, reason, ok := readLeftOut(file); ok && !isWaived(file) {
				all = append(all, outcome.Omission{Kind: outcome.LeftOut, Name: filepath.Base(file), Package: pkg, At: at, Reason: reason})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b outcome.Omission) int { return a.At.Compare(b.At) })
	return all
}

const inGeneratedFile = "its file is marked as generated"

func whyUnlinted(run *outcome.Run, c *digest.Controller, isWaived func(string) bool, generated generatedFiles) (outcome.OmissionKind, string) {
	// One in a followed dependency is judged where the user's code starts it.
	switch _, isFirstParty := run.Sources[c.Package]; {
	case !isFirstParty:
		return "", ""
	case isWaived(c.ReconcileAt.File):
		return outcome.Waived, "the settings turn every rule off in its file"
	case !slices.Contains(run.Linted, c.Package):
		return outcome.Unlinted, fmt.Sprintf("its package %s is only imported", c.Package)
	case generated.has(c.ReconcileAt.File):
		return outcome.Unlinted, inGeneratedFile
	}
	return "", ""
}

// generatedFiles holds the answer for each file that has been read, since one may hold many controllers.
type generatedFiles map[string]bool

func (files generatedFiles) has(file string) bool {
	if _, isRead := files[file]; !isRead {
		head, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.PackageClauseOnly|parser.ParseComments)
		files[file] = err == nil && !source.IsHandWritten(file, head)
	}
	return files[file]
}

// Require fails a run that linted no controller, or has an omission that is neither known nor the user's choice.
func Require(run *outcome.Run) {
	for i := range run.Omissions {
		o := &run.Omissions[i]
		o.Fails = !o.IsKnown && o.Kind != outcome.Waived
	}
	if len(run.Controllers) == 0 {
		run.Problems = append(run.Problems, outcome.Problem{Message: "-require-resolved: no controller was found"})
	} else if run.Unlinted() == len(run.Controllers) {
		run.Problems = append(run.Problems, outcome.Problem{Message: "-require-resolved: no controller was linted"})
	}
}
