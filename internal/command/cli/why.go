package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/command/driver"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/why"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

const whyUsage = `Usage: reconcilelint why [flags] FILE:LINE

Lists the endings that can follow a line of a pass, what wakes the object after each,
and the findings there, shown or not.
`

func (a *app) why(ctx context.Context, args []string) (status, error) {
	var format why.Format
	flags := a.newFlags(whyUsage)
	flags.addTags()
	flags.addRuleChoice()
	flags.addBaseline()
	addFormat(flags, why.Formats, &format)
	rest, err := flags.parse(args)
	if err != nil {
		return failed, err
	}
	if len(rest) != 1 {
		return failed, errors.New("why takes one place: reconcilelint why FILE:LINE")
	}
	file, number, err := why.ParsePlace(rest[0])
	if err != nil {
		return failed, err
	}
	line, err := why.Locate(filepath.Clean(flags.path(file)), number)
	if err != nil {
		return failed, err
	}
	l := &linting{app: a}
	if err := l.adopt(ctx, flags, nil); err != nil {
		return failed, err
	}
	graph, err := load.Around(ctx, line.File, flags.tags)
	if err != nil {
		return failed, err
	}
	if line.File = graph.NameOf(line.File); line.File == "" {
		return failed, fmt.Errorf("no pass runs %s: the file is in no package of the module; it may be a test, or need -tags", rest[0])
	}
	run, err := l.inquire(ctx, graph, line)
	if err != nil {
		return failed, err
	}
	incomplete := a.sayProblems(l.printer, run)
	answer := why.About(line, run)
	switch err := format(a.stdout, l.printer, answer); {
	case err != nil:
		return failed, fmt.Errorf("writing the answer: %w", err)
	case len(answer.Endings) == 0 && line.First == 0:
		return failed, fmt.Errorf("no pass runs %s: it is outside any function", rest[0])
	case len(answer.Endings) == 0:
		return failed, fmt.Errorf(`no pass runs %s; "reconcilelint map" shows the controllers that were found`, rest[0])
	case incomplete:
		return failed, nil
	}
	return clean, nil
}

// inquire runs the rules that are off as well, and hides what they find.
func (l *linting) inquire(ctx context.Context, graph *load.Graph, line query.Line) (*outcome.Run, error) {
	options := driver.Options{AllRules: l.rules}
	for _, analyzer := range l.rules {
		options.Rules = append(options.Rules, rule.Of(analyzer).Analyzer(settingsIn(l.selected, analyzer.Name)))
	}
	if line.First > 0 {
		options.Endings = &query.EndingsQuestion{Line: &line}
	}
	run, err := l.analyse(ctx, func() (*load.Graph, error) { return graph, nil }, options)
	if err != nil {
		return nil, err
	}
	for _, finding := range run.All() {
		if finding.Status == outcome.Reported && !config.Includes(l.selected, finding.Rule) {
			finding.Status = outcome.Off
		}
	}
	l.sift(run)
	l.parts[0].found = run
	l.subtractBaselines(run)
	run.NestedModules, run.Warnings = nil, nil
	return run, nil
}
