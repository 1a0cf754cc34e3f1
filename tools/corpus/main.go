// Corpus scores reconcilelint on public repositories, as test/corpus/README.md describes.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

const reportsFolder = "reports"

type options struct {
	binary, lintFlags  string
	data, clones, work string
	filter             filter
	jobs, seed         int
	timeout            time.Duration
	rescore, accept    bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	o, err := parseFlags(os.Args[1:])
	if err == nil {
		err = run(ctx, o, os.Stdout, os.Stderr)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "corpus:", err)
		os.Exit(2)
	}
}

func parseFlags(args []string) (options, error) {
	var o options
	flags := flag.NewFlagSet("corpus", flag.ExitOnError)
	list := func(to *[]string, name, usage string) {
		flags.Func(name, usage, func(value string) error {
			*to = append(*to, strings.Split(value, ",")...)
			return nil
		})
	}
	cache, _ := os.UserCacheDir()
	flags.StringVar(&o.binary, "linter", "bin/reconcilelint", "the reconcilelint `binary` to score")
	flags.StringVar(&o.lintFlags, "lint-flags", "-enable all", "more `flags` for the linter; seeds get none")
	flags.StringVar(&o.data, "data", "test/corpus", "the `folder` of the manifests")
	flags.StringVar(&o.clones, "clones", "", "the `folder` of the git clones")
	flags.StringVar(&o.work, "work", filepath.Join(cache, "reconcilelint-corpus"), "the `folder` that keeps exported commits and reports")
	list(&o.filter.manifests, "manifest", "only this `list` of seeds, sites, bugs, new-kinds, later-bugs, judged, later-judged and projects")
	list(&o.filter.repos, "repo", "only repositories whose owner/name contains a word of this `list`")
	list(&o.filter.kinds, "kind", "only this `list` of kinds, which are rule names")
	list(&o.filter.ids, "id", "only this `list` of bugs")
	flags.IntVar(&o.jobs, "jobs", 1, "how many trees to lint at once")
	flags.IntVar(&o.seed, "seed", 1, "the seed of the precision sample")
	flags.DurationVar(&o.timeout, "timeout", 15*time.Minute, "the time limit for one tree")
	flags.BoolVar(&o.rescore, "rescore", false, "score the saved reports without linting")
	flags.BoolVar(&o.accept, "accept", false, "record this run's findings as the accepted ones")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	if o.jobs < 1 {
		return o, errors.New("-jobs must be at least 1")
	}
	if !o.rescore {
		var err error
		if o.binary, err = exec.LookPath(o.binary); err != nil {
			return o, fmt.Errorf("-linter: %w", err)
		}
	}
	// The linter and git run in other folders.
	for _, name := range []*string{&o.binary, &o.clones, &o.work} {
		if *name == "" {
			continue
		}
		var err error
		if *name, err = filepath.Abs(*name); err != nil {
			return o, err
		}
	}
	return o, nil
}

func run(ctx context.Context, o options, stdout, progress io.Writer) error {
	m, err := readManifests(o.data, o.filter)
	if err != nil {
		return err
	}
	acceptedFile := filepath.Join(o.data, "accepted.txt")
	last, err := readAccepted(acceptedFile)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(o.work, reportsFolder), 0o777); err != nil {
		return err
	}

	l := newLinter(o, progress)
	lint := func(t tree) (linted, error) { return l.lint(ctx, t) }
	plain := newPlainLinter(o, progress)
	seeds := scoreAll(m.seeds, func(t tree) (linted, error) { return plain.lint(ctx, t) }, scoreSite)
	sites := scoreAll(m.sites, lint, scoreSite)
	bugs := scoreAll(m.bugs, lint, scoreBug)
	newKinds := scoreAll(m.newKinds, lint, scoreBug)
	laterBugs := scoreAll(m.laterBugs, lint, scoreBug)
	projects := scoreAll(m.projects, lint, func(p project, lint lintFunc) outcome {
		_, err := lint(p.tree)
		return outcome{err: err}
	})
	allRulings := slices.Concat(m.rulings, m.laterRulings)
	rulings := scoreAll(allRulings, lint, func(r ruling, lint lintFunc) outcome {
		_, err := lint(r.tree)
		return outcome{err: err}
	})
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	reports := l.reports()

	printSites(stdout, "seeds", m.seeds, seeds)
	printSites(stdout, "sites", m.sites, sites)
	printBugs(stdout, "bugs", m.bugs, bugs)
	printBugs(stdout, "new-kinds", m.newKinds, newKinds)
	printBugs(stdout, "later-bugs", m.laterBugs, laterBugs)
	scoreRulings(m.rulings, reports).printVerdicts(stdout, "judged")
	scoreRulings(m.laterRulings, reports).printVerdicts(stdout, "later-judged")
	scoreRulings(allRulings, reports).printForms(stdout)
	if len(m.projects) > 0 {
		var all []judged
		for _, p := range m.projects {
			if r := reports[p.String()]; r != nil {
				all = append(all, judge(p, r.Findings, m.verdicts, o.seed)...)
			}
		}
		printProjects(stdout, m.projects, reports)
		printPrecision(stdout, draw(keep(all, func(j judged) bool { return selects(o.filter.kinds, j.Rule) })))
	}
	changed, unknown := last.changes(reports, o.filter.kinds)
	printChanges(stdout, changed, unknown)
	if o.accept {
		last.accept(reports)
		if err := last.write(acceptedFile); err != nil {
			return err
		}
	}
	return failures(slices.Concat(seeds, sites, bugs, newKinds, laterBugs, rulings, projects))
}

// scoreAll scores the rows side by side; the linter limits how many run.
func scoreAll[Row any](rows []Row, lint lintFunc, score func(Row, lintFunc) outcome) []outcome {
	outcomes := make([]outcome, len(rows))
	var group sync.WaitGroup
	for i, row := range rows {
		group.Go(func() { outcomes[i] = score(row, lint) })
	}
	group.Wait()
	return outcomes
}

// failures names each cause of an unscored row once.
func failures(outcomes []outcome) error {
	var causes []error
	for _, o := range outcomes {
		if o.err != nil && !slices.Contains(causes, o.err) {
			causes = append(causes, o.err)
		}
	}
	if len(causes) == 0 {
		return nil
	}
	return fmt.Errorf("some rows were not scored:\n%w", errors.Join(causes...))
}
