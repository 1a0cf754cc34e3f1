// Package config reads .reconcilelint.yaml and applies its settings to the analyzers.
package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Config is the settings of a run. Its zero value gives the defaults.
type Config struct {
	// File is where the settings were read, if anywhere.
	File string
	// Dir is the absolute folder that Exclude and Baseline are relative to.
	Dir string

	// Enable and Disable hold rule names or "all". A name outweighs "all".
	Enable, Disable []string
	Strict          bool
	FailOn          Threshold
	Severity        map[string]rule.Severity
	// Exclude holds globs for the files that get no findings.
	Exclude  []string
	Baseline string
	// These hold qualified function names; see model.Hints.
	Idempotent, External, Retries, BestEffort []string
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

// Apply sets the hints and the strict form, and returns the rules of all that are on.
// Those are copies that report nothing in excluded files.
func (c *Config) Apply(all []*analysis.Analyzer) ([]*analysis.Analyzer, error) {
	selected, err := c.Configure(all)
	if err != nil || len(c.Exclude) == 0 {
		return selected, err
	}
	for i, analyzer := range selected {
		selected[i] = c.excluding(analyzer)
	}
	return selected, nil
}

// Configure is Apply for a driver that calls Excludes itself. It returns members of all.
func (c *Config) Configure(all []*analysis.Analyzer) ([]*analysis.Analyzer, error) {
	selected, err := c.selectRules(all)
	if err != nil {
		return nil, err
	}
	for _, glob := range c.Exclude {
		if !doublestar.ValidatePattern(normalGlob(glob)) {
			return nil, fmt.Errorf("exclude: %q is not a valid glob", glob)
		}
	}
	for _, analyzer := range all {
		if err := analyzer.Flags.Set("strict", strconv.FormatBool(c.Strict)); err != nil {
			return nil, err
		}
	}
	model.Hints.Idempotent, model.Hints.External = c.Idempotent, c.External
	model.Hints.Retries, model.Hints.BestEffort = c.Retries, c.BestEffort
	return selected, nil
}

func (c *Config) selectRules(all []*analysis.Analyzer) ([]*analysis.Analyzer, error) {
	enable, err := RuleNames(c.Enable, all)
	if err != nil {
		return nil, err
	}
	disable, err := RuleNames(c.Disable, all)
	if err != nil {
		return nil, err
	}
	for _, name := range enable {
		if slices.Contains(disable, name) {
			return nil, fmt.Errorf("%q is both enabled and disabled", name)
		}
	}
	var selected []*analysis.Analyzer
	for _, analyzer := range all {
		byDefault := !rule.Of(analyzer).IsOptional() || slices.Contains(enable, allRules)
		turnedOff := slices.Contains(disable, analyzer.Name) || slices.Contains(disable, allRules)
		if slices.Contains(enable, analyzer.Name) || byDefault && !turnedOff {
			selected = append(selected, analyzer)
		}
	}
	return selected, nil
}

// Choose lays the command line's choice of rules over the file's. Each list holds what RuleNames returned.
func (c *Config) Choose(only, enable, disable []string) error {
	for _, name := range slices.Concat(only, enable) {
		if slices.Contains(disable, name) {
			return fmt.Errorf("%q is both enabled and disabled", name)
		}
	}
	if len(only) > 0 && !slices.Contains(only, allRules) {
		disable = append(disable, allRules)
	}
	enable = slices.Concat(only, enable)
	if slices.Contains(enable, allRules) || slices.Contains(disable, allRules) {
		c.Enable, c.Disable = nil, nil
	}
	c.Enable = append(without(c.Enable, disable), enable...)
	c.Disable = append(without(c.Disable, enable), disable...)
	return nil
}

func without(names, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(unwanted, strings.ToLower(name)) })
}

// SeverityOf returns the severity that a rule has under these settings.
func (c *Config) SeverityOf(name string, byDefault rule.Severity) rule.Severity {
	if severity, ok := c.Severity[name]; ok {
		return severity
	}
	return byDefault
}
