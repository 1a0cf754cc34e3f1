package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// choice says, for each name that the user gave, whether it is enabled.
type choice map[string]bool

func (c *Config) choice(all []*analysis.Analyzer) (choice, error) {
	enable, err := RuleNames(c.Enable, all)
	if err != nil {
		return nil, err
	}
	disable, err := RuleNames(c.Disable, all)
	if err != nil {
		return nil, err
	}
	return newChoice(enable, disable), checkDisjoint(enable, disable)
}

func newChoice(enable, disable []string) choice {
	chosen := choice{}
	for _, name := range enable {
		chosen[name] = true
	}
	for _, name := range disable {
		chosen[name] = false
	}
	return chosen
}

func checkDisjoint(enable, disable []string) error {
	for _, name := range enable {
		if slices.Contains(disable, name) {
			return fmt.Errorf("%q is both enabled and disabled", name)
		}
	}
	return nil
}

// formsOf lists the forms of a rule that are on. The last layer that speaks of a form decides, by its most specific name.
func formsOf(definition *rule.Rule, layers ...choice) (forms []string) {
	for _, form := range definition.Forms {
		isOn := !form.Off
		for _, layer := range layers {
			for _, name := range []string{allRules, definition.Name, rule.Qualified(definition.Name, form.Name)} {
				if isEnabled, isGiven := layer[name]; isGiven {
					isOn = isEnabled
				}
			}
		}
		if isOn {
			forms = append(forms, form.Name)
		}
	}
	return forms
}

// Choose lays the command line's choice of rules over the file's. Each list holds what RuleNames returned.
func (c *Config) Choose(only, enable, disable []string) error {
	enable = slices.Concat(only, enable)
	if err := checkDisjoint(enable, disable); err != nil {
		return err
	}
	if len(only) > 0 && !slices.Contains(only, allRules) {
		if slices.Contains(enable, allRules) {
			return errors.New("-only and -enable all contradict each other; -only RULE/FORM turns on a form that is off")
		}
		disable = append(slices.Clip(disable), allRules)
	}
	c.given = newChoice(enable, disable)
	given := slices.Concat(enable, disable)
	isOverridden := func(name string) bool {
		ruleName, _, _ := strings.Cut(name, "/")
		return slices.Contains(given, allRules) || slices.Contains(given, ruleName) || slices.Contains(given, name)
	}
	c.Enable = append(slices.DeleteFunc(slices.Clone(c.Enable), isOverridden), enable...)
	c.Disable = append(slices.DeleteFunc(slices.Clone(c.Disable), isOverridden), disable...)
	return nil
}
