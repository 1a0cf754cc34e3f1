package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/reconcilelint/reconcilelint/internal/command/atomicfile"
	"github.com/reconcilelint/reconcilelint/internal/command/fixer"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
)

func (l *linting) chooseFixes(ctx context.Context, run *outcome.Run) (*fixer.Choice, error) {
	trial := fixer.Trial{Before: run, Unsafe: l.unsafeFixes, Lint: func(edited load.Overlay) (*outcome.Run, error) {
		inMemory := *l
		inMemory.request.Overlay = edited
		return inMemory.find(ctx)
	}}
	if !l.diff {
		trial.Refuse = atomicfile.CheckWritable
	}
	choice, err := trial.Choose()
	if err != nil {
		return nil, fmt.Errorf("no file was changed: %w", err)
	}
	for _, s := range choice.Skipped {
		l.say(fmt.Sprintf("%s: skipped the fix for %s: %v", l.printer.Place(s.Finding.At), s.Finding.Rule, s.Reason))
	}
	return choice, nil
}

func (l *linting) showFixes(ctx context.Context, run *outcome.Run) (status, error) {
	choice, err := l.chooseFixes(ctx, run)
	if err != nil {
		return failed, err
	}
	for _, change := range choice.Changes {
		if _, err := io.WriteString(l.stdout, change.Diff(l.printer.Path(change.File))); err != nil {
			return failed, fmt.Errorf("writing the patch: %w", err)
		}
	}
	flags := "-fix"
	if l.unsafeFixes {
		flags += " -unsafe-fixes"
	}
	l.say(flags + " would mend " + tally(choice.Changes))
	return l.conclude(run), nil
}

// applyFixes writes nothing until the trial is over, and then does not stop for an interrupt.
func (l *linting) applyFixes(ctx context.Context, run *outcome.Run) (status, error) {
	choice, err := l.chooseFixes(ctx, run)
	if err != nil {
		return failed, err
	}
	var applied []fixer.Change
	for _, change := range choice.Changes {
		if err := change.Apply(); err != nil {
			l.say(fmt.Sprintf("%s was left alone: %v", l.printer.Path(change.File), err))
		} else {
			applied = append(applied, change)
		}
	}
	l.say("fixed " + tally(applied))
	if len(applied) == len(choice.Changes) {
		return l.report(choice.After)
	}
	if run, err = l.find(ctx); err == nil {
		_, err = l.report(run)
	}
	return failed, err
}

func tally(changes []fixer.Change) string {
	findings := 0
	for _, change := range changes {
		findings += len(change.Fixed)
	}
	return output.Count(findings, "finding") + " in " + output.Count(len(changes), "file")
}
