// Package config reads .reconcilelint.yaml and applies its settings to the analyzers.
package config

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Config is the settings of a run. Its zero value gives the defaults.
type Config struct {
	// File is where the settings were read, if anywhere.
	File string
	// Dir is the absolute folder that the globs and Baseline are relative to.
	Dir string

	// Enable and Disable hold RULE/FORM, RULE or "all", each of which outweighs the next.
	Enable, Disable []string
	Strict          bool
	FailOn          Threshold
	Severity        map[string]rule.Severity
	// Exclude holds globs for the files that get no findings.
	Exclude  []string
	Baseline string
	// These hold qualified function names; see model.Hints.
	Idempotent, External, ExternalRead, Retries, BestEffort []string
	// Follow holds module patterns.
	Follow []string
	Resync time.Duration
	// Overrides are laid over the rest in order, each in its own files.
	Overrides []Override
	// LeaveNolint is set by a driver that applies //nolint itself.
	LeaveNolint bool
	// UnsafeFixes is set by a driver in which a person picks each fix.
	UnsafeFixes bool

	// chosen is Enable and Disable as Configure has read them, and given what the command line adds.
	chosen, given choice
	// items holds the values of the file's lists, in the order in which they are written.
	items []item
}

// Threshold is the lowest severity that fails a run. The empty one means "warning".
type Threshold string

// ParseThreshold reads "warning", "error" or "never".
func ParseThreshold(text string) (Threshold, error) {
	name, err := OneOf("level", text, []string{"warning", "error", "never"})
	return Threshold(name), err
}

// Fails reports whether a finding of this severity fails the run.
func (t Threshold) Fails(severity rule.Severity) bool {
	return t != "never" && (t != "error" || severity == rule.Error)
}

// ParseResync reads the period of a resync. Zero means that none is known.
func ParseResync(text string) (time.Duration, error) {
	period, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if err != nil || period < 0 {
		return 0, fmt.Errorf("resync: expected a period with its unit, such as 30s, 3m or 1h, not %q", text)
	}
	return period, nil
}

// Apply is Configure for analyzers that report nothing in excluded files, nor where an override has their form off.
func (c *Config) Apply(all []*analysis.Analyzer) ([]*analysis.Analyzer, error) {
	selected, err := c.Configure(all)
	if err != nil || len(c.Exclude)+len(c.Overrides) == 0 {
		return selected, err
	}
	for i, analyzer := range selected {
		selected[i] = c.excluding(analyzer)
	}
	return selected, nil
}

// Configure gives the model its hints, and returns a new analyzer for each rule of all that has a form on
// in some file. The driver calls Excludes and IsOff itself.
func (c *Config) Configure(all []*analysis.Analyzer) ([]*analysis.Analyzer, error) {
	chosen, err := c.choice(all)
	if err != nil {
		return nil, err
	}
	c.chosen = chosen
	for _, glob := range c.Exclude {
		if !doublestar.ValidatePattern(normalGlob(glob)) {
			return nil, fmt.Errorf("exclude: %q is not a valid glob", glob)
		}
	}
	var selected []*analysis.Analyzer
	for _, analyzer := range all {
		definition := rule.Of(analyzer)
		if forms := c.formsOnAnywhere(definition); len(forms) > 0 {
			selected = append(selected, definition.Analyzer(rule.Settings{On: forms, Strict: c.Strict, LeaveNolint: c.LeaveNolint, UnsafeFixes: c.UnsafeFixes}))
		}
	}
	return selected, model.Configure(c.Hints())
}

// Hints returns the settings that shape the model.
func (c *Config) Hints() model.Hints {
	return model.Hints{
		Idempotent: c.Idempotent, External: c.External, ExternalRead: c.ExternalRead, Retries: c.Retries, BestEffort: c.BestEffort,
		Follow: c.Follow, Resync: c.Resync, ResyncByPath: c.resyncByPath(),
	}
}

// SeverityOf returns the severity that a rule has in a file. With no file, the overrides do not count.
func (c *Config) SeverityOf(name, file string, byDefault rule.Severity) rule.Severity {
	for _, override := range slices.Backward(c.overridesOf(file)) {
		if severity, ok := override.Severity[name]; ok {
			return severity
		}
	}
	if severity, ok := c.Severity[name]; ok {
		return severity
	}
	return byDefault
}
