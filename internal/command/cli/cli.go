// Package cli is the reconcilelint command line.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/output"
)

// status is the exit status of the process.
type status int

const (
	clean       status = 0
	hasFindings status = 1
	failed      status = 2
	interrupted status = 130
)

// app is one invocation of the command.
type app struct {
	rules          []*analysis.Analyzer
	stdout, stderr io.Writer
}

// command runs one subcommand on the arguments after its name. An error means status 2.
type command func(a *app, ctx context.Context, args []string) (status, error)

var commands = map[string]command{
	"rules":   (*app).listRules,
	"explain": (*app).explain,
	"map":     (*app).drawMap,
	"why":     (*app).why,
	"single":  (*app).single,
	"version": (*app).printVersion,
	"help":    (*app).help,

	"build-gopls": (*app).buildGopls,
	"-version":    (*app).printVersion,
	"--version":   (*app).printVersion,
}

// Main runs the command with the given rules and exits.
func Main(rules []*analysis.Analyzer) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C then ends the process whatever it is doing.
	context.AfterFunc(ctx, stop)
	a := &app{rules: rules, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(int(a.run(ctx, os.Args[1:])))
}

func (a *app) run(ctx context.Context, args []string) status {
	run, args := dispatch(args)
	code, err := run(a, ctx, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return clean
	case err != nil && ctx.Err() != nil:
		a.say("interrupted")
		return interrupted
	case err != nil:
		fmt.Fprintln(a.stderr, "reconcilelint:", output.Lines(err.Error()))
		return failed
	}
	return code
}

// dispatch finds the subcommand. As in the go command, -C may come before it.
func dispatch(args []string) (command, []string) {
	if isVetCall(args) {
		return (*app).vet, args
	}
	at := 0
	if len(args) > 0 && strings.HasPrefix(args[0], "-C=") {
		at = 1
	} else if len(args) > 0 && args[0] == "-C" {
		at = 2
	}
	if at < len(args) {
		if run, ok := commands[args[at]]; ok {
			return run, append(args[:at:at], args[at+1:]...)
		}
	}
	return (*app).lint, args
}

// say prints one line on standard error.
func (a *app) say(message string) {
	fmt.Fprintln(a.stderr, "reconcilelint:", output.OneLine(message))
}
