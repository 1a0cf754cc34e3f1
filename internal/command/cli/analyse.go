package cli

import (
	"context"
	"os"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/driver"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
)

// listed defers the listing of packages, so that the progress meter covers it.
func listed(ctx context.Context, request load.Request) func() (*load.Graph, error) {
	return func() (*load.Graph, error) { return load.List(ctx, request) }
}

// analyse loads the packages and runs on them what options ask for.
func (a *app) analyse(ctx context.Context, list func() (*load.Graph, error), options driver.Options) (*outcome.Run, error) {
	store := cache.FromEnvironment()
	if store != nil {
		// The executable is hashed while the go command lists the packages.
		go cache.BuildID() //nolint:errcheck // the driver asks again
	}
	meter := startProgress(a.stderr, isTerminal(a.stderr))
	defer meter.stop()
	graph, err := list()
	if err != nil {
		return nil, err
	}
	meter.show("reading packages")
	if os.Getenv("GOGC") == "" {
		pacing, stop := context.WithCancel(ctx)
		defer stop()
		go paceCollector(pacing)
	}
	options.Cache, options.Progress = store, meter.advance
	return driver.Run(ctx, graph, options)
}

// sayProblems reports whether any of them fails the run.
func (a *app) sayProblems(printer *output.Printer, run *outcome.Run) bool {
	for _, line := range printer.Problems(run) {
		a.say(line)
	}
	return run.IsIncomplete()
}
