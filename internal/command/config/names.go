package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/tools/go/analysis"
)

const allRules = "all"

// RuleNames checks a list of rule names, in which "all" is allowed, and spells them as the rules do.
func RuleNames(names []string, all []*analysis.Analyzer) ([]string, error) {
	var checked []string
	for _, name := range names {
		name, err := OneOf("rule", name, append(namesOf(all), allRules))
		if err != nil {
			return nil, err
		}
		checked = append(checked, name)
	}
	return checked, nil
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
