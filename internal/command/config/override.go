package config

import (
	"errors"
	"slices"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Override holds the settings that differ in some files.
type Override struct {
	Paths           []string
	Enable, Disable []string
	Severity        map[string]rule.Severity
	// Resync is for the controllers whose reconcile function lies there, if HasResync is set.
	Resync    time.Duration
	HasResync bool
}

// AddOverride checks an override, and lays it over the earlier ones.
func (c *Config) AddOverride(o Override, all []*analysis.Analyzer) (err error) {
	if len(o.Paths) == 0 {
		return errors.New(`an override needs "paths", the globs of the files that it is for`)
	}
	if len(o.Enable)+len(o.Disable)+len(o.Severity) == 0 && !o.HasResync {
		return errors.New(`this override sets nothing; indent its enable, disable, severity or resync like its "paths"`)
	}
	if _, err := checkEach(o.Paths, checkGlob); err != nil {
		return err
	}
	if o.Enable, err = RuleNames(o.Enable, all); err != nil {
		return err
	}
	if o.Disable, err = RuleNames(o.Disable, all); err != nil {
		return err
	}
	c.Overrides = append(c.Overrides, o)
	return checkDisjoint(o.Enable, o.Disable)
}

func (c *Config) overridesOf(file string) []Override {
	return slices.DeleteFunc(slices.Clone(c.Overrides), func(o Override) bool { return file == "" || !c.globs(o.Paths...).Match(file) })
}

// FormsOn lists the forms of a rule that are on in a file, once Configure has run. With no file, the overrides do not count.
func (c *Config) FormsOn(definition *rule.Rule, file string) []string {
	return c.formsUnder(definition, c.overridesOf(file)...)
}

func (c *Config) formsUnder(definition *rule.Rule, overrides ...Override) []string {
	layers := []choice{c.chosen}
	for _, o := range overrides {
		layers = append(layers, newChoice(o.Enable, o.Disable))
	}
	return formsOf(definition, append(layers, c.given)...)
}

func (c *Config) formsOnAnywhere(definition *rule.Rule) []string {
	on := c.formsUnder(definition)
	for _, o := range c.Overrides {
		on = append(on, c.formsUnder(definition, o)...)
	}
	return slices.DeleteFunc(definition.FormNames(), func(form string) bool { return !slices.Contains(on, form) })
}

// IsOff reports whether a form is off in a file. The strict form, and a complaint about a
// directive, are off where the whole rule is.
func (c *Config) IsOff(definition *rule.Rule, form, file string) bool {
	on := c.FormsOn(definition, file)
	return len(on) == 0 || slices.Contains(definition.FormNames(), form) && !slices.Contains(on, form)
}

func (c *Config) resyncByPath() (periods model.PathResyncs) {
	for _, o := range c.Overrides {
		if o.HasResync {
			periods = append(periods, model.PathResync{Paths: c.globs(o.Paths...), Period: o.Resync})
		}
	}
	return periods
}
