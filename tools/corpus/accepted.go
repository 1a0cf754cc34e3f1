package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

// mark is what is remembered of a finding: a reworded message is no change.
type mark struct {
	place
	rule string
}

// accepted holds the findings of each tree, by the tree's name. On disk a tree's name
// is followed by one line for each file: a tab, the file, a tab, then RULE:LINE words.
type accepted map[string][]mark

func readAccepted(file string) (accepted, error) {
	data, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	a := accepted{}
	name := ""
	for i, line := range strings.Split(string(data), "\n") {
		entry, indented := strings.CutPrefix(strings.TrimSuffix(line, "\r"), "\t")
		if !indented {
			if entry != "" {
				name, a[entry] = entry, nil
			}
			continue
		}
		source, words, _ := strings.Cut(entry, "\t")
		for word := range strings.FieldsSeq(words) {
			rule, digits, _ := strings.Cut(word, ":")
			number, err := strconv.Atoi(digits)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %q is not RULE:LINE", file, i+1, word)
			}
			a[name] = append(a[name], mark{place{source, number}, rule})
		}
	}
	return a, nil
}

// accept replaces the trees that were linted and keeps the others.
func (a accepted) accept(reports map[string]*report) {
	for name, r := range reports {
		a[name] = nil
		for _, f := range r.Findings {
			a[name] = append(a[name], mark{f.place, f.Rule})
		}
	}
}

func (a accepted) write(file string) error {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(a)) {
		text.WriteString(name + "\n")
		words := map[string][]string{}
		for _, m := range a[name] {
			words[m.File] = append(words[m.File], fmt.Sprintf("%s:%d", m.rule, m.Line))
		}
		for _, source := range slices.Sorted(maps.Keys(words)) {
			fmt.Fprintf(&text, "\t%s\t%s\n", source, strings.Join(words[source], " "))
		}
	}
	return os.WriteFile(file, []byte(text.String()), 0o666)
}

// changes lists the findings that came (+) and went (-), and counts the trees never accepted.
func (a accepted) changes(reports map[string]*report, rules []string) (lines []string, unknown int) {
	for _, name := range slices.Sorted(maps.Keys(reports)) {
		marks, known := a[name]
		if !known {
			unknown++
			continue
		}
		unmatched := keep(marks, func(m mark) bool { return selects(rules, m.rule) })
		for _, f := range reports[name].Findings {
			if i := slices.Index(unmatched, mark{f.place, f.Rule}); i >= 0 {
				unmatched = slices.Delete(unmatched, i, i+1)
			} else if selects(rules, f.Rule) {
				lines = append(lines, fmt.Sprintf("+ %s %s %s: %s", name, f.Rule, f.place, f.Message))
			}
		}
		for _, m := range unmatched {
			lines = append(lines, fmt.Sprintf("- %s %s %s", name, m.rule, m.place))
		}
	}
	return lines, unknown
}
