package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/rule"
)

const allRules = "all"

// RuleNames checks a list of RULE, RULE/FORM and "all", and spells them as the rules do.
func RuleNames(names []string, all []*analysis.Analyzer) ([]string, error) {
	var checked []string
	for _, name := range names {
		name, err := ruleOrForm(name, all)
		if err != nil {
			return nil, err
		}
		checked = append(checked, name)
	}
	return checked, nil
}

func ruleOrForm(name string, all []*analysis.Analyzer) (string, error) {
	ruleName, form, namesForm := strings.Cut(name, "/")
	if !namesForm {
		return OneOf("rule", name, append(namesOf(all), allRules))
	}
	analyzer, err := RuleNamed(ruleName, all)
	if err != nil {
		return "", err
	}
	if fold(form) == rule.StrictForm {
		return "", fmt.Errorf("%q cannot be chosen by name; -strict, or the setting strict, turns on the strict forms", name)
	}
	var valid []string
	for _, form := range rule.Of(analyzer).Forms {
		valid = append(valid, rule.Qualified(analyzer.Name, form.Name))
	}
	return OneOf("form", name, valid)
}

// Includes reports whether one of the analyzers has that name.
func Includes(analyzers []*analysis.Analyzer, name string) bool {
	return slices.Contains(namesOf(analyzers), name)
}

// RuleNamed finds one rule.
func RuleNamed(name string, all []*analysis.Analyzer) (*analysis.Analyzer, error) {
	names := namesOf(all)
	name, err := OneOf("rule", name, names)
	if err != nil {
		return nil, err
	}
	return all[slices.Index(names, name)], nil
}

func namesOf(all []*analysis.Analyzer) []string {
	var names []string
	for _, analyzer := range all {
		names = append(names, analyzer.Name)
	}
	return names
}

// OneOf finds word among the valid ones, whatever its letter case, hyphens and underscores.
// The error names the nearest.
func OneOf(what, word string, valid []string) (string, error) {
	nearest, distance := "", 0
	for _, candidate := range valid {
		d := levenshtein.ComputeDistance(fold(word), fold(candidate))
		if d == 0 {
			return candidate, nil
		}
		if nearest == "" || d < distance {
			nearest, distance = candidate, d
		}
	}
	const fewEnoughToList = 5
	if len(valid) <= fewEnoughToList {
		return "", fmt.Errorf("unknown %s %q; the nearest is %q (valid: %s)", what, word, nearest, strings.Join(valid, ", "))
	}
	return "", fmt.Errorf("unknown %s %q; the nearest is %q", what, word, nearest)
}

var separators = strings.NewReplacer("-", "", "_", "")

func fold(word string) string { return separators.Replace(strings.ToLower(strings.TrimSpace(word))) }

// SplitList splits names that are written on one line.
func SplitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' || r == '\t' || r == '\n' })
}
