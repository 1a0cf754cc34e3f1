package model

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/lower"
)

// ListedHint is a name or a pattern that the settings list under a key.
type ListedHint struct {
	Key, Name string
	matcher   lower.Hints
}

// ListedHints returns those that Analyzer has been given, each name once.
func ListedHints() (all []*ListedHint) {
	for _, key := range lower.HintNames() {
		var names Names
		_ = names.Set(Analyzer.Flags.Lookup(key).Value.String())
		for _, name := range names {
			if !slices.ContainsFunc(all, func(earlier *ListedHint) bool { return earlier.Name == name }) {
				hint := &ListedHint{Key: key, Name: name}
				hint.matcher.Add(name, ir.Retries)
				all = append(all, hint)
			}
		}
	}
	return all
}

// Matches reports whether it names the function with that ID.
func (h *ListedHint) Matches(id string) bool { return h.matcher.On(id) != 0 }
