package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/baseline"
	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/command/coverage"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
	"github.com/reconcilelint/reconcilelint/internal/command/revision"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

const lintUsage = `reconcilelint finds the passes of a Kubernetes controller that end with work left
and nothing to start the next one.

Usage:
  reconcilelint [flags] [packages]        lint; ./... by default
  reconcilelint rules                     list the rules and their forms
  reconcilelint explain RULE              print a rule's documentation
  reconcilelint map [flags] [packages]    show each controller and what wakes it
  reconcilelint why FILE:LINE             say what wakes the object after a line of a pass
  reconcilelint single RULE [packages]    run one rule under the stock singlechecker
  reconcilelint build-gopls -o PATH       build gopls with the rules linked in
  reconcilelint version

Exit status: 0 clean, 1 findings, 2 bad usage or something could not be analysed.
`

// linting is one run of the rules, as the flags and the configuration describe it.
type linting struct {
	*app
	// part is the whole request, with the settings of its folder, and parts what it is split into.
	part
	parts   []*part
	flags   *flagSet
	printer *output.Printer
	format  output.Format

	// baselines has the files of the parts, by name.
	baselines map[string]*baseline.Baseline
	revision  *revision.Revision
	// earlier is what the revision gave, once it has been needed.
	earlier *outcome.Run

	writeBaseline               string
	allModules, requireResolved bool
	fix, diff                   bool
	unsafeFixes                 bool
}

func (a *app) lint(ctx context.Context, args []string) (status, error) {
	l := &linting{app: a}
	if err := l.configure(ctx, args); err != nil {
		return failed, err
	}
	run, err := l.find(ctx)
	switch {
	case err != nil:
		return failed, err
	case l.writeBaseline != "":
		return l.record(run)
	case l.diff:
		return l.showFixes(ctx, run)
	case l.fix:
		return l.applyFixes(ctx, run)
	}
	return l.report(run)
}

func (l *linting) configure(ctx context.Context, args []string) error {
	var failOn config.Threshold
	flags := l.newFlags(lintUsage)
	flags.addTags()
	flags.addRuleChoice()
	addFormat(flags, output.Formats, &l.format)
	flags.Func("fail-on", "the lowest `level` that fails the run: warning, error or never (default warning)", func(text string) (err error) {
		failOn, err = config.ParseThreshold(text)
		return err
	})
	flags.addBaseline()
	flags.StringVar(&l.writeBaseline, "write-baseline", "", "record the present findings in this `file`, and keep its entries for what this run does not cover")
	revisionName := flags.String("new-from-rev", "", "report only the findings that this git `revision` does not have")
	flags.BoolVar(&l.allModules, "all-modules", false, "lint every module below the folder, as one report")
	flags.BoolVar(&l.requireResolved, "require-resolved", false, "exit with status 2 if no controller is found, or one is newly unresolved or not linted")
	flags.BoolVar(&l.fix, "fix", false, "apply the safe fixes, then report what is left")
	flags.BoolVar(&l.diff, "diff", false, "print the safe fixes as a patch, and change nothing")
	flags.BoolVar(&l.unsafeFixes, "unsafe-fixes", false, "with -fix or -diff: also the fixes that need a person's judgement")
	patterns, err := flags.parse(args)
	if err != nil {
		return err
	}
	if l.writeBaseline != "" && (l.fix || l.diff) {
		return errors.New("-write-baseline cannot be combined with -fix or -diff; fix first, then record what is left")
	}
	if l.writeBaseline != "" && flags.given("new-from-rev") {
		return errors.New("-write-baseline records old findings too, so it takes no -new-from-rev")
	}
	if l.unsafeFixes && !l.fix && !l.diff {
		return errors.New("-unsafe-fixes needs -fix or -diff")
	}
	if l.diff && flags.given("format") {
		return errors.New("-diff prints a patch, so it takes no -format")
	}
	l.writeBaseline = flags.path(l.writeBaseline)
	if err := l.adopt(ctx, flags, patterns); err != nil {
		return err
	}
	if flags.given("fail-on") {
		l.settings.FailOn = failOn
	}
	if len(l.printer.Rules) == 0 && len(l.rules) > 0 {
		return errors.New("every rule is disabled, so there is nothing to check")
	}
	if flags.given("new-from-rev") {
		return l.findRevision(ctx, *revisionName)
	}
	return nil
}

// adopt takes up the configuration, and the parsed flags that lint and why have in common.
func (l *linting) adopt(ctx context.Context, flags *flagSet, patterns []string) (err error) {
	if l.settings, err = flags.settings(); err != nil {
		return err
	}
	if l.selected, err = l.settings.Configure(l.rules); err != nil {
		return err
	}
	l.flags, l.request = flags, load.Request{Dir: flags.dir, Tags: flags.tags, Patterns: patterns}
	if l.parts, err = l.split(ctx, l.request, flags.settingsIn); err != nil {
		return err
	}
	if len(l.parts) == 0 {
		return fmt.Errorf("-all-modules: there is no go.mod in %s or below it", flags.dir)
	}
	l.printer = l.newPrinter()
	return l.readBaselines()
}

func (l *linting) newPrinter() *output.Printer {
	printer := &output.Printer{
		Dir: l.request.Dir, Colour: wantsColour(l.stdout), Version: currentVersion(), JobSummary: os.Getenv("GITHUB_STEP_SUMMARY"),
	}
	for _, analyzer := range l.rules {
		if slices.ContainsFunc(l.parts, func(p *part) bool { return config.Includes(p.selected, analyzer.Name) }) {
			printer.Rules = append(printer.Rules, rule.Of(analyzer))
		}
	}
	checkout := os.Getenv("GITHUB_WORKSPACE")
	if relative, err := filepath.Rel(checkout, l.request.Dir); err == nil && filepath.IsLocal(relative) {
		printer.Checkout = checkout
	}
	return printer
}

// find runs the rules that are on, and hides what is not new.
func (l *linting) find(ctx context.Context) (*outcome.Run, error) {
	run, err := l.lintParts(ctx, l.parts)
	if err != nil {
		return nil, err
	}
	l.reviewSettings(run)
	l.subtractBaselines(run)
	if l.revision != nil {
		if err := l.subtractRevision(ctx, run); err != nil {
			return nil, err
		}
	}
	if l.requireResolved && l.writeBaseline == "" {
		coverage.Require(run)
	}
	return run, nil
}

func (l *linting) report(run *outcome.Run) (status, error) {
	if err := l.format(l.printer, l.stdout, run); err != nil {
		return failed, fmt.Errorf("writing the report: %w", err)
	}
	return l.conclude(run), nil
}

// conclude says on standard error how the run went.
func (l *linting) conclude(run *outcome.Run) status {
	incomplete := l.sayProblems(l.printer, run)
	for _, line := range output.StaleEntries(run) {
		l.say(line)
	}
	l.say(output.Summary(run))
	switch {
	case incomplete:
		return failed
	case slices.ContainsFunc(run.Findings, func(f outcome.Finding) bool { return l.settings.FailOn.Fails(f.Severity) }):
		return hasFindings
	}
	return clean
}
