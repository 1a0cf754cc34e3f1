package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/baseline"
	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/revision"
)

// subtractRevision hides what the revision has too. That is analysed only if something is left to excuse.
func (l *linting) subtractRevision(ctx context.Context, run *outcome.Run) (err error) {
	run.Revision = l.revision.Name
	if !l.hasNews(run) {
		return nil
	}
	if l.earlier == nil {
		if l.earlier, err = l.lintRevision(ctx); err != nil {
			return fmt.Errorf("-new-from-rev %s: %w", l.revision.Name, err)
		}
	}
	baseline.SubtractRun(run, l.earlier)
	for _, problem := range l.earlier.Problems {
		if problem.Fails() && l.hasNews(run) {
			message := fmt.Sprintf("a part of %s could not be analysed, so old findings there count as new: %s", l.revision.Name, l.printer.Describe(problem))
			run.Warnings = append(run.Warnings, outcome.Warning{Message: message})
			break
		}
	}
	return nil
}

func (l *linting) hasNews(run *outcome.Run) bool {
	isNew := func(o outcome.Omission) bool { return !o.IsKnown }
	return len(run.Findings) > 0 || l.requireResolved && slices.ContainsFunc(run.Omissions, isNew)
}

// lintRevision uses the settings of the work tree, so that a change to them alone makes no finding new.
func (l *linting) lintRevision(ctx context.Context) (*outcome.Run, error) {
	tree, err := l.revision.Copy(ctx)
	if err != nil {
		return nil, err
	}
	defer tree.Remove() //nolint:errcheck // it is a temporary folder
	whole, isThere := l.request.Moved(tree.Path)
	if whole.Dir == l.request.Dir {
		return nil, fmt.Errorf("%s is not inside the work tree that git names", whole.Dir)
	}
	if !isThere {
		return new(outcome.Run), nil
	}
	parts, err := l.split(ctx, whole, func(dir string) (*config.Config, error) {
		settings, err := l.flags.settingsIn(tree.Origin(dir))
		if err == nil {
			settings.Dir = tree.Path(settings.Dir)
		}
		return settings, err
	})
	if err != nil {
		return nil, err
	}
	run, err := l.lintParts(ctx, parts)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, load.ErrNoModule):
		run = new(outcome.Run)
	case err != nil:
		run = &outcome.Run{Problems: []outcome.Problem{{Message: err.Error()}}}
	}
	for i := range run.Problems {
		run.Problems[i].Message = strings.ReplaceAll(run.Problems[i].Message, whole.Dir, l.request.Dir)
	}
	// The model gets back the globs of the work tree.
	_, err = l.settings.Configure(l.rules)
	return run, err
}

func (l *linting) findRevision(ctx context.Context, name string) (err error) {
	if l.revision, err = revision.Find(ctx, l.request.Dir, name); err != nil {
		return fmt.Errorf("-new-from-rev %q: %w", name, err)
	}
	return nil
}
