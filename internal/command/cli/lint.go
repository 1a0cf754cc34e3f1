package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/baseline"
	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/command/driver"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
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
	request  load.Request
	settings *config.Config
	selected []*analysis.Analyzer
	known    *baseline.Baseline
	printer  *output.Printer
	format   output.Format

	writeBaseline string
	fix, diff     bool
	unsafeFixes   bool
}

func (a *app) lint(ctx context.Context, args []string) (status, error) {
	l := &linting{app: a}
	if err := l.configure(args); err != nil {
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

func (l *linting) configure(args []string) error {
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
	flags.StringVar(&l.writeBaseline, "write-baseline", "", "record the present findings in this `file`")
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
	if l.unsafeFixes && !l.fix && !l.diff {
		return errors.New("-unsafe-fixes needs -fix or -diff")
	}
	if l.diff && flags.given("format") {
		return errors.New("-diff prints a patch, so it takes no -format")
	}
	l.writeBaseline = flags.path(l.writeBaseline)
	if err := l.adopt(flags, patterns); err != nil {
		return err
	}
	if flags.given("fail-on") {
		l.settings.FailOn = failOn
	}
	if len(l.selected) == 0 && len(l.rules) > 0 {
		return errors.New("every rule is disabled, so there is nothing to check")
	}
	return nil
}

// adopt takes up the configuration, and the parsed flags that lint and why have in common.
func (l *linting) adopt(flags *flagSet, patterns []string) (err error) {
	if l.settings, err = flags.settings(); err != nil {
		return err
	}
	if l.selected, err = l.settings.Configure(l.rules); err != nil {
		return err
	}
	l.request = load.Request{Dir: flags.dir, Tags: flags.tags, Patterns: patterns}
	l.printer = l.newPrinter()
	if l.settings.Baseline != "" && l.writeBaseline == "" {
		l.known, err = baseline.Read(l.settings.Baseline)
	}
	return err
}

func (l *linting) newPrinter() *output.Printer {
	printer := &output.Printer{Dir: l.request.Dir, Colour: wantsColour(l.stdout), Version: currentVersion()}
	for _, analyzer := range l.selected {
		printer.Rules = append(printer.Rules, rule.Of(analyzer))
	}
	checkout := os.Getenv("GITHUB_WORKSPACE")
	if relative, err := filepath.Rel(checkout, l.request.Dir); err == nil && filepath.IsLocal(relative) {
		printer.Checkout = checkout
	}
	return printer
}

// find runs the rules that are on.
func (l *linting) find(ctx context.Context) (*outcome.Run, error) {
	run, err := l.analyse(ctx, listed(ctx, l.request), driver.Options{Rules: l.selected})
	if err != nil {
		return nil, err
	}
	l.sift(run)
	return run, nil
}

// sift applies the settings that need no new analysis when they change.
func (l *linting) sift(run *outcome.Run) {
	for _, finding := range run.All() {
		finding.Severity = l.settings.SeverityOf(finding.Rule, finding.At.File, finding.Severity)
		if finding.Status == outcome.Reported && l.isOff(finding) {
			finding.Status = outcome.Off
		}
		if l.settings.Excludes(finding.At.File) {
			finding.Status = outcome.Excluded
		}
	}
	run.Refile()
	if l.known != nil {
		scope := baseline.Scope{Strict: l.settings.Strict}
		for _, analyzer := range l.selected {
			scope.Rules = append(scope.Rules, analyzer.Name)
		}
		l.known.Subtract(run, scope)
	}
}

func (l *linting) isOff(finding *outcome.Finding) bool {
	return slices.ContainsFunc(l.selected, func(analyzer *analysis.Analyzer) bool {
		return analyzer.Name == finding.Rule && l.settings.IsOff(rule.Of(analyzer), finding.Form, finding.At.File)
	})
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

func (l *linting) record(run *outcome.Run) (status, error) {
	if l.sayProblems(l.printer, run) {
		return failed, errors.New("the baseline was not written, since it would lack the findings of what could not be analysed")
	}
	if err := baseline.Write(l.writeBaseline, run.Findings); err != nil {
		return failed, err
	}
	l.say(fmt.Sprintf("recorded %s in %s", output.Count(len(run.Findings), "finding"), l.printer.Path(l.writeBaseline)))
	return clean, nil
}
