package output

import (
	"fmt"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Describe words a problem on one line.
func (p *Printer) Describe(problem outcome.Problem) string {
	text := strings.Join(strings.Fields(p.shorten(problem.Message)), " ")
	if problem.Package != "" {
		text = problem.Package + ": " + text
	}
	if len(problem.AlsoMissing) > 0 {
		text += "; also missing: " + few(problem.AlsoMissing)
	}
	if len(problem.Blocked) > 0 {
		text += fmt.Sprintf("; so %s could not be linted: %s", Count(len(problem.Blocked), "importer"), few(problem.Blocked))
	}
	return text
}

func few(names []string) string {
	const most = 3
	if len(names) > most+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Summary counts the findings, and the controllers so that silence is not taken for a pass.
func Summary(run *outcome.Run) string {
	findings := "no findings"
	if total := len(run.Findings); total > 0 {
		errors := 0
		for i := range run.Findings {
			if run.Findings[i].Severity == rule.Error {
				errors++
			}
		}
		findings = fmt.Sprintf("%s (%s, %s)", Count(total, "finding"), Count(errors, "error"), Count(total-errors, "warning"))
	}
	findings += " in " + Count(len(run.Linted), "package")
	hidden := run.NotShown()
	if hidden.Baselined > 0 {
		findings += fmt.Sprintf(", beside %d in the baseline", hidden.Baselined)
	}
	controllers := "no controllers found"
	if found := len(run.Controllers); found > 0 {
		controllers = fmt.Sprintf("%d of %s resolved", run.Resolved(), Count(found, "controller"))
		if run.Resolved()+run.Unlinted() < found {
			controllers += ` ("reconcilelint map" says what is missing)`
		}
		if unlinted := run.Unlinted(); unlinted > 0 {
			controllers += fmt.Sprintf(", %d not linted", unlinted)
		}
	}
	if hidden.Old > 0 {
		findings += fmt.Sprintf(", beside %d that %s has too", hidden.Old, run.Revision)
	}
	if unsafe := run.UnsafeFixes(); unsafe > 0 {
		findings += fmt.Sprintf("; %d with an unsafe fix (see -diff -unsafe-fixes)", unsafe)
	}
	return findings + "; " + controllers + notShown(hidden)
}

func notShown(hidden outcome.NotShown) string {
	var parts []string
	if hidden.Off > 0 {
		parts = append(parts, fmt.Sprintf("%d in forms that are off", hidden.Off))
	}
	if hidden.Suppressed > 0 {
		parts = append(parts, fmt.Sprintf("%d suppressed", hidden.Suppressed))
	}
	if hidden.Unknown > 0 {
		parts = append(parts, Count(hidden.Unknown, "unknown ending"))
	}
	if len(parts) == 0 {
		return ""
	}
	return "; not shown: " + strings.Join(parts, ", ")
}

// StaleEntries names the entries of a baseline that no finding matches.
func StaleEntries(run *outcome.Run) []string {
	const most = 10
	var lines []string
	for _, stale := range run.Stale[:min(len(run.Stale), most)] {
		lines = append(lines, fmt.Sprintf("stale baseline entry: %s in %s %s", stale.Rule, stale.Package, stale.Function))
	}
	if len(run.Stale) > 0 {
		lines = append(lines, fmt.Sprintf("the baseline lists %s no longer there; -write-baseline drops what is stale", Count(len(run.Stale), "finding")))
	}
	return lines
}
