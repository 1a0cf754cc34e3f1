package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/fixer"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
)

func (l *linting) planFixes(run *outcome.Run) []fixer.Change {
	changes, skipped := fixer.Plan(slices.DeleteFunc(slices.Clone(run.Findings), func(f outcome.Finding) bool {
		return f.Fix != nil && !f.Fix.IsSafe && !l.unsafeFixes
	}))
	for _, s := range skipped {
		l.say(fmt.Sprintf("%s: skipped the fix for %s: %v", l.printer.Place(s.Finding.At), s.Finding.Rule, s.Reason))
	}
	return changes
}

func (l *linting) showFixes(run *outcome.Run) (status, error) {
	changes := l.planFixes(run)
	for _, change := range changes {
		if _, err := io.WriteString(l.stdout, change.Diff(l.printer.Path(change.File))); err != nil {
			return failed, fmt.Errorf("writing the patch: %w", err)
		}
	}
	l.say("-fix would mend " + tally(changes))
	return l.conclude(run), nil
}

// applyFixes lints again afterwards: that gives the remaining findings their new lines, and
// shows whether the fixed code still type-checks.
func (l *linting) applyFixes(ctx context.Context, run *outcome.Run) (status, error) {
	planned := l.planFixes(run)
	applied := slices.DeleteFunc(slices.Clone(planned), func(change fixer.Change) bool {
		err := change.Apply()
		if err != nil {
			l.say(fmt.Sprintf("%s was left alone: %v", l.printer.Path(change.File), err))
		}
		return err != nil
	})
	var err error
	if len(applied) > 0 {
		if run, err = l.find(ctx); err != nil {
			return failed, err
		}
	}
	kept, err := l.undoBreakage(applied, run)
	if err == nil && len(kept) < len(applied) {
		run, err = l.find(ctx)
	}
	if err != nil {
		return failed, err
	}
	l.say("fixed " + tally(kept))
	code, err := l.report(run)
	if len(kept) < len(planned) {
		code = failed
	}
	return code, err
}

// undoBreakage takes back the changes to each package that no longer loads.
func (l *linting) undoBreakage(applied []fixer.Change, after *outcome.Run) (kept []fixer.Change, err error) {
	for _, change := range applied {
		pkg := change.Fixed[0].Package
		if slices.Contains(after.Linted, pkg) {
			kept = append(kept, change)
			continue
		}
		if err := change.Undo(); err != nil {
			return nil, fmt.Errorf("%s does not load after its fixes, and cannot be restored: %w", change.File, err)
		}
		cause := "it did not load"
		for _, problem := range after.Problems {
			if problem.Package == pkg || slices.Contains(problem.Blocked, pkg) {
				cause = problem.Message
			}
		}
		l.say(fmt.Sprintf("%s was restored, since the fixes broke its package: %s", l.printer.Path(change.File), cause))
	}
	return kept, nil
}

func tally(changes []fixer.Change) string {
	findings := 0
	for _, change := range changes {
		findings += len(change.Fixed)
	}
	return output.Count(findings, "finding") + " in " + output.Count(len(changes), "file")
}
