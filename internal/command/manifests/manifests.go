// Package manifests reads what a module ships as YAML, plain or in a chart's templates.
package manifests

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// maxFileSize spares the bundles, which hold copies.
const maxFileSize = 4 << 20

// Files is the names of some manifests. What cannot be read or parsed is passed over.
type Files []string

// Find lists those of the module in a folder.
func Find(module string) (files Files) {
	_ = filepath.WalkDir(module, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fs.SkipDir
		case name == module:
		case entry.IsDir() && isForeign(name):
			return fs.SkipDir
		case isManifest(entry):
			files = append(files, name)
		}
		return nil
	})
	return files
}

// isForeign reports whether a folder holds what the module does not ship: tests, dependencies or another module.
func isForeign(folder string) bool {
	name := filepath.Base(folder)
	if strings.HasPrefix(name, ".") || slices.Contains([]string{"vendor", "node_modules", "testdata", "test", "tests"}, name) {
		return true
	}
	_, err := os.Stat(filepath.Join(folder, "go.mod"))
	return err == nil
}

func isManifest(entry fs.DirEntry) bool {
	if extension := filepath.Ext(entry.Name()); extension != ".yaml" && extension != ".yml" {
		return false
	}
	info, err := entry.Info()
	return err == nil && info.Mode().IsRegular() && info.Size() <= maxFileSize
}

// documents yields those of a file that have some text in them, each with the line before its first.
func documents(file, text string) iter.Seq2[string, source.Position] {
	return func(yield func(string, source.Position) bool) {
		content, err := os.ReadFile(file)
		if err != nil {
			return
		}
		before := source.Position{File: file}
		for document := range strings.SplitSeq(string(content), "\n---") {
			if strings.Contains(document, text) && !yield(withoutActions(document), before) {
				return
			}
			before.Line += strings.Count(document, "\n") + 1
		}
	}
}

var action = regexp.MustCompile(`(?s)\{\{.*?\}\}`)

// withoutActions keeps every branch of a template, and every line in its place.
func withoutActions(template string) string {
	return action.ReplaceAllStringFunc(template, func(found string) string { return strings.Repeat("\n", strings.Count(found, "\n")) })
}
