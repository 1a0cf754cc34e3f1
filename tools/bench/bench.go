package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"github.com/reconcilelint/reconcilelint/tools/internal/measure"
)

const standardLinters = `version: "2"
linters:
  default: standard
`

const standardLintersAndPlugin = standardLinters + `  enable: [reconcilelint]
  settings:
    custom:
      reconcilelint:
        type: module
        settings:
          enable: [all]
`

// earlier is the tool that -earlier names.
const earlier = "earlier build"

type result struct {
	row, tool string
	cost      measure.Cost
}

type bench struct {
	options
	progress io.Writer
	editor   *editor
	results  []result
}

func run(ctx context.Context, o options, stdout, progress io.Writer) error {
	// Listing also downloads the modules, which no row is to pay for.
	files, err := sourceFiles(ctx, o.dir)
	if err != nil {
		return err
	}
	b := &bench{options: o, progress: progress}
	fmt.Fprintf(stdout, "%s; median of %d runs, one when a peer is cold\n", measure.Machine(), o.runs)
	if slices.Contains(o.rows, "edited") {
		if o.edit != "" {
			files = []string{filepath.Join(o.dir, o.edit)}
		}
		if b.editor, err = newEditor(files, o.edit != ""); err != nil {
			return err
		}
		fmt.Fprintf(stdout, "edited file: %s\n", b.editor.file)
	}
	// A cold run takes minutes, so what was measured is printed even after a failure.
	defer func() { printResults(stdout, b.results) }()
	if err := b.measureColdByTurns(ctx); err != nil {
		return err
	}
	for _, tool := range o.tools {
		measureTool := b.measureTool
		if tool == "gopls" {
			measureTool = b.measureEditor
		}
		if err := measureTool(ctx, tool); err != nil {
			return err
		}
	}
	return nil
}

// command leaves tests out wherever the tool can, since reconcilelint does not read them.
func (b *bench) command(tool, caches string) measure.Command {
	args := map[string][]string{
		"reconcilelint": {filepath.Join(b.bin, "reconcilelint"), "-enable", "all"},
		earlier:         {b.earlier, "-enable", "all"},
		"staticcheck":   {filepath.Join(b.bin, "staticcheck"), "-tests=false"},
		"vet":           {"go", "vet"},
		"go list":       {"go", "list", "-deps"},
		"golangci-lint": {
			filepath.Join(b.bin, "golangci-lint"), "run", "--tests=false", "--allow-parallel-runners",
			"--config", filepath.Join(caches, "golangci.yml"),
		},
	}[tool]
	own := filepath.Join(caches, "own")
	return measure.Command{Dir: b.dir, Args: append(args, "./..."), Env: []string{
		"GOCACHE=" + filepath.Join(caches, "go"), "GOCACHEPROG=",
		"RECONCILELINT_CACHE=" + own, "STATICCHECK_CACHE=" + own, "GOLANGCI_LINT_CACHE=" + own,
	}}
}

// cachesFor makes the folder of a tool's caches. A kept one is emptied only for the cold row.
func (b *bench) cachesFor(tool string) (string, error) {
	if b.keep == "" {
		return os.MkdirTemp("", "reconcilelint-bench-")
	}
	caches, err := filepath.Abs(filepath.Join(b.keep, "caches-of-"+tool))
	if err == nil && slices.Contains(b.rows, "cold") {
		err = os.RemoveAll(caches)
	}
	return caches, errors.Join(err, os.MkdirAll(caches, 0o777))
}

func isBuildOfOurs(tool string) bool { return tool == "reconcilelint" || tool == earlier }

func (b *bench) measureColdByTurns(ctx context.Context) error {
	if !slices.Contains(b.rows, "cold") {
		return nil
	}
	caches, err := os.MkdirTemp("", "reconcilelint-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(caches)
	builds := slices.DeleteFunc(slices.Clone(b.tools), func(tool string) bool { return !isBuildOfOurs(tool) })
	var commands []measure.Command
	for _, build := range builds {
		fmt.Fprintf(b.progress, "cold, by turns: %s\n", build)
		commands = append(commands, b.command(build, caches))
	}
	costs, err := measure.ByTurns(ctx, commands, b.runs, func() error { return os.RemoveAll(caches) })
	for i, cost := range costs {
		b.results = append(b.results, result{"cold", builds[i], cost})
	}
	return err
}

// measureTool takes one tool through all rows, so that only its caches are on disk at a time.
func (b *bench) measureTool(ctx context.Context, tool string) error {
	caches, err := b.cachesFor(tool)
	if err != nil {
		return err
	}
	if b.keep == "" {
		defer os.RemoveAll(caches)
	}
	configure := func(config string) error {
		return os.WriteFile(filepath.Join(caches, "golangci.yml"), []byte(config), 0o666)
	}
	if err := configure(standardLinters); err != nil {
		return err
	}
	startWith := func(config string) func() error {
		return func() error { return errors.Join(configure(config), os.RemoveAll(filepath.Join(caches, "own"))) }
	}
	steps := []struct {
		row, label, program string
		applies             bool
		runs                int
		prepare             func() error
	}{
		// A peer's cold run takes minutes, which evens out the noise that ours needs several runs for.
		{"cold", tool, tool, true, 1, nil},
		{"unchanged", tool, tool, true, b.runs, nil},
		{"unchanged", "go list -deps", "go list", tool == "reconcilelint", b.runs, nil},
		{"edited", tool, tool, true, b.runs, b.editor.edit},
		{"plugin", "golangci-lint", tool, tool == "golangci-lint", b.runs, startWith(standardLinters)},
		{"plugin", "with reconcilelint", tool, tool == "golangci-lint", b.runs, startWith(standardLintersAndPlugin)},
	}
	for _, step := range steps {
		wanted := slices.Contains(b.rows, step.row)
		// The cold run fills the caches for the other rows.
		if !step.applies || !wanted && step.row != "cold" {
			continue
		}
		fmt.Fprintf(b.progress, "%s: %s\n", step.row, step.label)
		cost, err := b.command(step.program, caches).Median(ctx, step.runs, step.prepare)
		if step.row == "edited" {
			err = errors.Join(err, b.editor.restore())
		}
		if err != nil {
			return err
		}
		if isTimedByTurns := step.row == "cold" && isBuildOfOurs(tool); wanted && !isTimedByTurns {
			b.results = append(b.results, result{step.row, step.label, cost})
		}
	}
	return nil
}

// printResults gives each figure also as a multiple of the first in its row.
func printResults(w io.Writer, results []result) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nrun\ttool\twall\tCPU\tpeak\twall ratio\tCPU ratio\tpeak ratio")
	for _, row := range rowNames {
		first := slices.IndexFunc(results, func(r result) bool { return r.row == row })
		for _, r := range results {
			if r.row == row {
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", row, r.tool, r.cost.Columns(), r.cost.Ratios(results[first].cost))
			}
		}
	}
	table.Flush()
}
