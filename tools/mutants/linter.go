package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"strings"
	"time"
)

// linter runs reconcilelint in a module's folder.
type linter struct {
	binary, dir string
	timeout     time.Duration
}

// errNoAnswer is a crash or a timeout. On a mutant it is the linter's miss, and no reason to stop.
var errNoAnswer = errors.New("no answer")

type place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

type finding struct {
	place
	Rule        string `json:"rule"`
	Form        string `json:"form"`
	Function    string `json:"function"`
	Message     string `json:"message"`
	Fingerprint string `json:"fingerprint"`
	Related     []step `json:"related"`
}

type step struct {
	Message string `json:"message"`
}

// controllers counts those that a finding stands for. Its trace lists them if there are several.
func (f finding) controllers() int {
	return max(1, len(keep(f.Related, func(s step) bool { return strings.HasPrefix(s.Message, "this affects ") })))
}

func (f finding) name() string { return path.Join(f.Rule, f.Form) }

type problem struct {
	Message string `json:"message"`
}

// answer holds the fields of the JSON of a lint or of why.
type answer struct {
	Findings []finding `json:"findings"`
	Problems []problem `json:"problems"`
	Endings  []ending  `json:"endings"`
}

func (l linter) lint(ctx context.Context) (answer, error) {
	return ask[answer](ctx, l, "-enable", "all", "-format", "json", "./...")
}

func (l linter) why(ctx context.Context, at place) ([]ending, error) {
	a, err := ask[answer](ctx, l, "why", "-enable", "all", "-format", "json", at.String())
	return a.Endings, err
}

func (l linter) controllers(ctx context.Context) ([]controller, error) {
	m, err := ask[wakeMap](ctx, l, "map", "-format", "json", "./...")
	return m.Controllers, err
}

// grants returns the map of the roles, which is text.
func (l linter) grants(ctx context.Context) (string, error) {
	limited, cancel := context.WithTimeout(ctx, l.timeout)
	defer cancel()
	cmd := exec.CommandContext(limited, l.binary, "map", "-format", "rbac", "./...")
	cmd.Dir, cmd.WaitDelay = l.dir, time.Second
	out, err := cmd.Output()
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%w: %w", errNoAnswer, err)
	}
	return string(out), err
}

func ask[Answer answer | wakeMap](ctx context.Context, l linter, args ...string) (Answer, error) {
	limited, cancel := context.WithTimeout(ctx, l.timeout)
	defer cancel()
	cmd := exec.CommandContext(limited, l.binary, args...)
	cmd.Dir, cmd.WaitDelay = l.dir, time.Second
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	// Findings and problems both make the exit status non-zero: the JSON is the test.
	out, runErr := cmd.Output()
	var a Answer
	switch err := json.Unmarshal(out, &a); {
	case ctx.Err() != nil:
		return a, ctx.Err()
	case err == nil:
		return a, nil
	case limited.Err() != nil:
		return a, fmt.Errorf("%w within %s", errNoAnswer, l.timeout)
	case runErr != nil:
		return a, fmt.Errorf("%w (%w): %.600s", errNoAnswer, runErr, bytes.TrimSpace(stderr.Bytes()))
	default:
		return a, fmt.Errorf("%w: %w", errNoAnswer, err)
	}
}
