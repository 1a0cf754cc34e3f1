package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/reconcilelint/reconcilelint/tools/internal/trees"
)

// place is a line of a file, named from the root of its repository.
type place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

type finding struct {
	place
	Rule        string  `json:"rule"`
	Form        string  `json:"form"`
	Message     string  `json:"message"`
	Related     []place `json:"related"`
	Fingerprint string  `json:"fingerprint"`
}

// name is RULE/FORM, or RULE in the report of a version that had no forms.
func (f finding) name() string { return path.Join(f.Rule, f.Form) }

// report is the output of reconcilelint -format json.
type report struct {
	Version  int       `json:"version"`
	Findings []finding `json:"findings"`
	Problems []struct {
		Package string `json:"package"`
		Message string `json:"message"`
	} `json:"problems"`
	Controllers struct {
		Found    int `json:"found"`
		Resolved int `json:"resolved"`
	} `json:"controllers"`
}

// parseReport also restates paths from the repository's root, as the manifests do.
func parseReport(data []byte, module string) (*report, error) {
	var r report
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, err
	}
	if r.Version != 1 {
		return nil, fmt.Errorf("report has version %d, not 1", r.Version)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		f.File = path.Join(module, f.File)
		for j := range f.Related {
			f.Related[j].File = path.Join(module, f.Related[j].File)
		}
	}
	return &r, nil
}

// linted is a tree's report, and the folder that holds its repository's files.
type linted struct {
	*report
	root string
}

// linter lints each tree at most once.
type linter struct {
	options
	progress io.Writer
	slots    chan struct{}
	// suffix ends the names of its saved reports.
	suffix string

	mu   sync.Mutex
	runs map[tree]func() (linted, error)
}

func newLinter(o options, progress io.Writer) *linter {
	return &linter{options: o, suffix: ".json", progress: progress, slots: make(chan struct{}, o.jobs), runs: map[tree]func() (linted, error){}}
}

// newPlainLinter lints as a user does who gives no flags.
func newPlainLinter(o options, progress io.Writer) *linter {
	l := newLinter(o, progress)
	l.lintFlags, l.suffix = "", plainSuffix
	return l
}

const plainSuffix = ".plain.json"

func (l *linter) lint(ctx context.Context, t tree) (linted, error) {
	l.mu.Lock()
	if l.runs[t] == nil {
		l.runs[t] = sync.OnceValues(func() (linted, error) {
			l.slots <- struct{}{}
			defer func() { <-l.slots }()
			result, err := l.load(ctx, t)
			if err != nil {
				err = fmt.Errorf("%s: %w", t, err)
			}
			return result, err
		})
	}
	run := l.runs[t]
	l.mu.Unlock()
	return run()
}

// reports returns what lint has produced. No call of lint may be under way.
func (l *linter) reports() map[string]*report {
	reports := map[string]*report{}
	for t, run := range l.runs {
		if result, err := run(); err == nil {
			reports[t.String()] = result.report
		}
	}
	return reports
}

func (l *linter) load(ctx context.Context, t tree) (linted, error) {
	root, err := trees.Export(ctx, l.clones, l.work, trees.Tree(t))
	if err != nil {
		return linted{}, err
	}
	saved := filepath.Join(l.work, reportsFolder, t.String()+l.suffix)
	if !l.rescore {
		if err := l.run(ctx, t, root, saved); err != nil {
			return linted{}, err
		}
	}
	data, err := os.ReadFile(saved)
	if err != nil {
		return linted{}, fmt.Errorf("no saved report; run without -rescore: %w", err)
	}
	r, err := parseReport(data, t.Module)
	return linted{r, root}, err
}

func (l *linter) run(ctx context.Context, t tree, root, saved string) error {
	limited, cancel := context.WithTimeout(ctx, l.timeout)
	defer cancel()
	args := append(strings.Fields(l.lintFlags), "-format", "json", "./...")
	cmd := exec.CommandContext(limited, l.binary, args...)
	cmd.Dir = filepath.Join(root, t.Module)
	cmd.WaitDelay = time.Second
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	// Findings and problems both make the exit status non-zero: the report is the test.
	out, runErr := cmd.Output()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	r, err := parseReport(out, t.Module)
	if err != nil {
		// An older report must not stand in for this run when re-scoring.
		_ = os.Remove(saved)
		if limited.Err() != nil {
			return fmt.Errorf("not linted within %s", l.timeout)
		}
		if runErr != nil {
			err = runErr
		}
		return fmt.Errorf("no report (%w): %.600s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	l.mu.Lock()
	fmt.Fprintf(l.progress, "%s: %d findings, %d problems, %.1fs\n", t, len(r.Findings), len(r.Problems), time.Since(start).Seconds())
	l.mu.Unlock()
	return os.WriteFile(saved, out, 0o666)
}
