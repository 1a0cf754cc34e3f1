// Growth measures how the cost of reconcilelint rises with the size and the number of controllers,
// and how its facts grow along a chain of imports.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/reconcilelint/reconcilelint/tools/internal/measure"
)

var (
	linter     = flag.String("linter", "bin/reconcilelint", "the reconcilelint `binary`")
	like       = flag.String("like", "examples/operator", "the `folder` of a module whose requirements the generated ones take")
	counts     = flag.String("controllers", "50,500", "the `list` of module sizes")
	depth      = flag.Int("depth", 100, "the length of the import chain")
	runs       = flag.Int("runs", 3, "take the median of this many runs")
	shapesOnly = flag.Bool("shapes-only", false, "measure only the shapes")
	keep       = flag.String("keep", "", "generate the modules in this new `folder` and leave them there")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "growth:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context) error {
	if *runs < 1 || *depth < 1 {
		return errors.New("-runs and -depth must be at least 1")
	}
	var sizes []int
	for word := range strings.SplitSeq(*counts, ",") {
		size, err := strconv.Atoi(word)
		if err != nil || size < 1 {
			return fmt.Errorf("-controllers: %q is not a positive number", word)
		}
		sizes = append(sizes, size)
	}
	work, err := filepath.Abs(*keep)
	if err != nil {
		return err
	}
	if *keep == "" {
		if work, err = os.MkdirTemp("", "reconcilelint-growth-"); err != nil {
			return err
		}
		defer os.RemoveAll(work)
	} else if err := os.Mkdir(work, 0o777); err != nil {
		return fmt.Errorf("-keep: %w", err)
	}
	if *linter, err = filepath.Abs(*linter); err != nil {
		return err
	}
	fmt.Printf("%s; median of %d runs\n\n", measure.Machine(), *runs)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	if err := measureShapes(ctx, filepath.Join(work, "shapes"), table); err != nil {
		return err
	}
	if *shapesOnly {
		return nil
	}
	fmt.Fprintln(table, "\ncontrollers\tresolved\tfindings\twall\tCPU\tpeak\twall ratio\tCPU ratio\tpeak ratio")
	var first measure.Cost
	for i, size := range sizes {
		cost, found, err := lintControllers(ctx, filepath.Join(work, fmt.Sprint("controllers", size)), size)
		if err != nil {
			return err
		}
		if i == 0 {
			first = cost
		}
		fmt.Fprintf(table, "%d\t%d\t%d\t%s\t%s\n", size, found.Controllers.Resolved, len(found.Findings), cost.Columns(), cost.Ratios(first))
	}

	chain := filepath.Join(work, "chain")
	if err := errors.Join(newModule(chain, *like), writeChain(chain, *depth)); err != nil {
		return err
	}
	facts, err := factSizes(ctx, chain)
	if err != nil {
		return err
	}
	fmt.Fprintln(table, "\nimport depth\tfact")
	for n := 1; n <= *depth; n++ {
		if n == 1 || n == *depth || n%max(*depth/4, 1) == 0 {
			fmt.Fprintf(table, "%d\t%d bytes\n", n, facts[fmt.Sprint("link", n)])
		}
	}
	return nil
}

// report shows that the linter did the work whose cost is measured.
type report struct {
	Findings    []finding
	Controllers struct{ Resolved int }
}

func lintControllers(ctx context.Context, dir string, count int) (cost measure.Cost, found report, err error) {
	if err := errors.Join(newModule(dir, *like), writeControllers(dir, count)); err != nil {
		return cost, found, err
	}
	lint := lintCommand(dir, "off", "./...")
	// This run is not timed: it may download modules.
	if found, err = reportOf(ctx, lint); err != nil {
		return cost, found, err
	}
	cost, err = lint.Median(ctx, *runs, nil)
	return cost, found, err
}

type finding struct {
	Rule, File string
	Line       int
}

func lintCommand(dir, cache, pattern string) measure.Command {
	return measure.Command{Dir: dir, Args: []string{*linter, "-enable", "all", "-format", "json", pattern}, Env: []string{"RECONCILELINT_CACHE=" + cache}}
}

func reportOf(ctx context.Context, lint measure.Command) (found report, err error) {
	_, out, err := lint.Run(ctx)
	if err != nil {
		return found, err
	}
	if err := json.Unmarshal(out, &found); err != nil {
		return found, fmt.Errorf("reading the linter's report: %w", err)
	}
	return found, nil
}
