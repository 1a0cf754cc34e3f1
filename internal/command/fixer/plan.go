// Package fixer tries, shows and applies the suggested fixes of findings.
package fixer

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reconcilelint/reconcilelint/internal/command/atomicfile"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// Change is the new content of one file.
type Change struct {
	File string
	// Fixed lists the findings whose fixes it holds.
	Fixed         []outcome.Finding
	before, after []byte
}

// Skipped is a fix that was left out.
type Skipped struct {
	Finding outcome.Finding
	Reason  error
}

var (
	errChanged = errors.New("the file changed after it was read")
	errOverlap = errors.New("it overlaps another fix; run -fix again for it")
)

// Plan works out the changes that the findings' fixes make, in the order of the file names.
// Of two fixes that overlap, the earlier finding's is taken.
func Plan(findings []outcome.Finding) (changes []Change, skipped []Skipped) {
	byFile := map[string][]outcome.Finding{}
	for _, finding := range findings {
		if finding.Fix != nil {
			byFile[finding.Fix.File] = append(byFile[finding.Fix.File], finding)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		change, left := planFile(file, byFile[file])
		skipped = append(skipped, left...)
		if len(change.Fixed) > 0 && !bytes.Equal(change.before, change.after) {
			changes = append(changes, change)
		}
	}
	return changes, skipped
}

func planFile(file string, findings []outcome.Finding) (change Change, skipped []Skipped) {
	before, readErr := os.ReadFile(file)
	change = Change{File: file, before: before}
	sum := sha256.Sum256(before)
	var taken []outcome.Edit
	for _, finding := range findings {
		err := readErr
		if err == nil && finding.Fix.FileSum != sum {
			err = errChanged
		}
		var edits []outcome.Edit
		if err == nil {
			edits, err = merge(taken, finding.Fix.Edits)
		}
		var after []byte
		if err == nil {
			after, err = tidy(before, splice(before, edits), finding.Fix.ImportNames)
		}
		if err != nil {
			skipped = append(skipped, Skipped{finding, err})
			continue
		}
		taken, change.after, change.Fixed = edits, after, append(change.Fixed, finding)
	}
	return change, skipped
}

// merge adds the edits of one fix. One that was already taken, such as an import that two
// fixes need, counts once.
func merge(taken, edits []outcome.Edit) ([]outcome.Edit, error) {
	merged := slices.Clone(taken)
	for _, edit := range edits {
		if slices.Contains(taken, edit) {
			continue
		}
		if slices.ContainsFunc(merged, func(other outcome.Edit) bool { return edit.Start < other.End && other.Start < edit.End }) {
			return nil, errOverlap
		}
		merged = append(merged, edit)
	}
	slices.SortStableFunc(merged, func(a, b outcome.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	return merged, nil
}

func splice(content []byte, edits []outcome.Edit) []byte {
	var result []byte
	from := 0
	for _, edit := range edits {
		result = append(append(result, content[from:edit.Start]...), edit.Text...)
		from = edit.End
	}
	return append(result, content[from:]...)
}

// Diff is the change in the form that git apply and patch -p1 take, for a file called path.
func (c *Change) Diff(path string) string {
	// The tab tells patch where a name with spaces ends.
	if strings.Contains(path, " ") {
		path += "\t"
	}
	return udiff.Unified("a/"+path, "b/"+path, string(c.before), string(c.after))
}

// Apply replaces the file, unless it has changed since Plan read it.
func (c *Change) Apply() error {
	current, err := os.ReadFile(c.File)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, c.before) {
		return errChanged
	}
	return atomicfile.Amend(c.File, c.after)
}
