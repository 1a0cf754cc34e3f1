package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"
)

func run(ctx context.Context, o options, stdout, progress io.Writer) error {
	projects, verdicts, err := readManifests(o)
	if err != nil {
		return err
	}
	r := &runner{options: o, verdicts: verdicts, stdout: stdout, progress: progress}
	var failures []error
	for _, p := range projects {
		err := r.runProject(ctx, p)
		if ctx.Err() != nil {
			// What is scored so far is still worth its table.
			failures = append(failures, errors.New("interrupted"))
			break
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", p.Tree, err))
		}
	}
	switch {
	case o.id != "" && len(r.results)+len(failures) == 0:
		return fmt.Errorf("no mutant that compiles has the id %s", o.id)
	case o.count:
		printCounts(stdout, projects, o.kinds, r.results)
	case o.id == "":
		printScores(stdout, projects, o.kinds, r.results)
	}
	return errors.Join(failures...)
}

type runner struct {
	options
	verdicts         []verdict
	stdout, progress io.Writer
	results          []result
}

func (r *runner) runProject(ctx context.Context, p project) error {
	files, err := openCopy(ctx, r.clones, r.work, p.Tree)
	if err != nil {
		return err
	}
	defer files.unlock()
	prog, err := load(ctx, files.dir)
	if err != nil {
		return err
	}
	var mutants []*mutant
	for _, k := range r.kinds {
		mutants = append(mutants, r.draw(prog.mutants(p.Repo, k))...)
	}
	fmt.Fprintf(r.progress, "%s: %d mutants\n", p.Tree, len(mutants))
	if r.count {
		for _, m := range mutants {
			r.results = append(r.results, result{project: p, kind: m.kind, id: m.id})
			if r.verbose {
				fmt.Fprintf(r.stdout, "== %s\n%s\n", m.id, m.diff())
			}
		}
		return nil
	}
	if len(mutants) == 0 {
		return nil
	}
	return r.score(ctx, p, files, mutants)
}

// draw takes mutants that compile, in an order that the seed and their ids decide. So a larger draw holds a smaller one.
func (r *runner) draw(all []*mutant) (drawn []*mutant) {
	lot := func(m *mutant) string {
		return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d %s", r.seed, m.id)))
	}
	slices.SortFunc(all, func(a, b *mutant) int { return cmp.Compare(lot(a), lot(b)) })
	for _, m := range all {
		if r.id != "" && m.id != r.id {
			continue
		}
		if err := m.compile(); err != nil {
			if r.verbose {
				fmt.Fprintf(r.progress, "%s does not compile: %v\n", m.id, err)
			}
			continue
		}
		if drawn = append(drawn, m); len(drawn) == r.each && !r.count {
			break
		}
	}
	return drawn
}

func (r *runner) score(ctx context.Context, p project, files *workingCopy, mutants []*mutant) error {
	l := linter{binary: r.binary, dir: files.dir, timeout: r.timeout}
	original, err := l.lint(ctx)
	if err != nil {
		return err
	}
	originalMap := sync.OnceValues(func() ([]controller, error) { return l.controllers(ctx) })
	for _, m := range mutants {
		start := time.Now()
		t := &trial{mutant: m, linter: l, files: files, original: original, originalMap: originalMap}
		scored, err := t.score(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", m.id, err)
		}
		scored.project = p
		if i := slices.IndexFunc(r.verdicts, func(v verdict) bool { return v.ID == m.id && v.Commit == p.Commit }); i >= 0 {
			scored.apply(r.verdicts[i])
		}
		r.results = append(r.results, scored)
		fmt.Fprintf(r.progress, "%s %s, %.1fs\n", scored.fate, m.id, time.Since(start).Seconds())
		printResult(r.stdout, scored, r.verbose)
	}
	return nil
}
