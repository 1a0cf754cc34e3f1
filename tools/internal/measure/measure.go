// Package measure runs a command and says what it cost.
package measure

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Cost is what a command and its descendants used.
type Cost struct {
	Wall, CPU time.Duration
	// PeakBytes is the peak resident memory of the largest process, or 0 where the system does not tell.
	PeakBytes int64
}

// Columns gives the three figures, separated by tabs.
func (c Cost) Columns() string {
	return fmt.Sprintf("%.2f s\t%.2f s\t%.0f MB", c.Wall.Seconds(), c.CPU.Seconds(), float64(c.PeakBytes)/1e6)
}

// Ratios gives the three figures as multiples of those of base, separated by tabs.
func (c Cost) Ratios(base Cost) string {
	ratio := func(a, b int64) string {
		if b <= 0 {
			return "-"
		}
		return fmt.Sprintf("%.2fx", float64(a)/float64(b))
	}
	return ratio(int64(c.Wall), int64(base.Wall)) + "\t" + ratio(int64(c.CPU), int64(base.CPU)) + "\t" + ratio(c.PeakBytes, base.PeakBytes)
}

// Command is a program to measure.
type Command struct {
	Dir  string
	Args []string
	// Env is added to the environment.
	Env []string
}

// Run runs c once and returns its standard output. Exit status 1 is no error: linters use it for findings.
func (c Command) Run(ctx context.Context) (Cost, []byte, error) {
	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Env = c.Dir, append(os.Environ(), c.Env...)
	cmd.WaitDelay = time.Second
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	out, err := cmd.Output()
	wall := time.Since(start)
	if ctx.Err() != nil {
		return Cost{}, nil, ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		return Cost{}, nil, fmt.Errorf("%s: %w\n%.2000s", strings.Join(c.Args, " "), err, &stderr)
	}
	state := cmd.ProcessState
	return Cost{wall, state.UserTime() + state.SystemTime(), peakBytes(state)}, out, nil
}

// Median runs c the given number of times, each after prepare, and takes the median of each figure.
func (c Command) Median(ctx context.Context, runs int, prepare func() error) (Cost, error) {
	costs, err := ByTurns(ctx, []Command{c}, runs, prepare)
	if err != nil {
		return Cost{}, err
	}
	return costs[0], nil
}

// ByTurns is Median for commands that are to be compared. It alternates, so that a machine whose speed drifts is fair to all.
func ByTurns(ctx context.Context, commands []Command, runs int, prepare func() error) ([]Cost, error) {
	costs := make([][]Cost, len(commands))
	for range runs {
		for i, command := range commands {
			if prepare != nil {
				if err := prepare(); err != nil {
					return nil, err
				}
			}
			cost, _, err := command.Run(ctx)
			if err != nil {
				return nil, err
			}
			costs[i] = append(costs[i], cost)
		}
	}
	medians := make([]Cost, len(commands))
	for i := range costs {
		medians[i] = medianCost(costs[i])
	}
	return medians, nil
}

// medianCost takes the median of each figure by itself.
func medianCost(costs []Cost) Cost {
	var walls, cpus []time.Duration
	var peaks []int64
	for _, cost := range costs {
		walls, cpus, peaks = append(walls, cost.Wall), append(cpus, cost.CPU), append(peaks, cost.PeakBytes)
	}
	return Cost{Median(walls), Median(cpus), Median(peaks)}
}

// Median sorts the values and returns the middle one.
func Median[T ~int64](values []T) T {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// Machine describes where the figures were taken.
func Machine() string {
	return fmt.Sprintf("%s/%s, %d CPUs, %s", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
}
