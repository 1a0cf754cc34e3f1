package cli

import (
	"context"

	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/output"
)

func (a *app) lint(ctx context.Context, args []string) (status, error) {
	var format output.Format
	flags := a.newFlags("Usage: reconcilelint [flags] [packages]\n")
	flags.addTags()
	flags.addRuleChoice()
	addFormat(flags, output.Formats, &format)
	patterns, err := flags.parse(args)
	if err != nil {
		return failed, err
	}
	settings, err := flags.settings()
	if err != nil {
		return failed, err
	}
	rules, err := settings.Configure(a.rules)
	if err != nil {
		return failed, err
	}
	run, err := a.analyse(ctx, load.Request{Dir: flags.dir, Tags: flags.tags, Patterns: patterns}, rules)
	if err != nil {
		return failed, err
	}
	printer := &output.Printer{Dir: flags.dir}
	if err := format(printer, a.stdout, run); err != nil {
		return failed, err
	}
	incomplete := a.sayProblems(printer, run)
	a.say(output.Summary(run))
	switch {
	case incomplete:
		return failed, nil
	case len(run.Findings) > 0:
		return hasFindings, nil
	}
	return clean, nil
}
