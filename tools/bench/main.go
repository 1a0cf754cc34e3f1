// Bench compares the cost of reconcilelint with that of other linters on one module.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

var (
	toolNames = []string{"reconcilelint", "staticcheck", "vet", "golangci-lint", "gopls"}
	rowNames  = []string{"cold", "unchanged", "edited", "plugin"}
)

type options struct {
	dir, bin, edit, keep string
	// earlier is another build of reconcilelint, or empty.
	earlier     string
	tools, rows []string
	runs        int
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	o, err := parseFlags(os.Args[1:])
	if err == nil {
		err = run(ctx, o, os.Stdout, os.Stderr)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func parseFlags(args []string) (options, error) {
	o := options{tools: toolNames, rows: rowNames}
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	subset := func(to *[]string, name string) {
		all := *to
		flags.Func(name, "only this `list` of "+strings.Join(all, ", "), func(list string) error {
			*to = strings.Split(list, ",")
			for _, item := range *to {
				if !slices.Contains(all, item) {
					return fmt.Errorf("%q is not one of %s", item, strings.Join(all, ", "))
				}
			}
			return nil
		})
	}
	flags.StringVar(&o.dir, "dir", "", "the `folder` of the module to lint")
	flags.StringVar(&o.bin, "bin", "bin", "the `folder` of reconcilelint, staticcheck, golangci-lint and gopls")
	flags.StringVar(&o.earlier, "earlier", "", "another reconcilelint `binary` to measure, such as the last release")
	flags.StringVar(&o.edit, "edit", "", "the `file` in the module to edit and restore (default: the largest with a Reconcile method)")
	flags.StringVar(&o.keep, "keep", "", "keep the caches in this `folder`, so that a later run without the cold row need not fill them")
	flags.IntVar(&o.runs, "runs", 3, "take the median of this many runs; a peer's cold row runs once")
	subset(&o.tools, "tools")
	subset(&o.rows, "rows")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	if o.runs < 1 {
		return o, errors.New("-runs must be at least 1")
	}
	if slices.Equal(o.rows, []string{"plugin"}) {
		if !slices.Contains(o.tools, "golangci-lint") {
			return o, errors.New("the plugin row needs golangci-lint among -tools")
		}
		o.tools = []string{"golangci-lint"}
	}
	if _, err := os.Stat(filepath.Join(o.dir, "go.mod")); o.dir == "" || err != nil {
		return o, fmt.Errorf("-dir %q is not the root of a module", o.dir)
	}
	var err error
	if o.earlier != "" {
		if o.earlier, err = filepath.Abs(o.earlier); err != nil {
			return o, err
		}
		o.tools = append(slices.Clip(o.tools), earlier)
	}
	o.bin, err = filepath.Abs(o.bin)
	return o, err
}
