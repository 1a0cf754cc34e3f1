package suppress

import (
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// linterName is what golangci-lint calls all the rules together.
const linterName = "reconcilelint"

// Command is one of the comments that suppress.
type Command string

const (
	ignore     Command = "lint:ignore"
	fileIgnore Command = "lint:file-ignore"
	nolint     Command = "nolint"
)

// Comment is a suppression as it is written.
type Comment struct {
	At      source.Position
	Command Command
	// Names holds rules, forms or globs for the lint: commands, and linters for nolint, in lower case.
	Names     []string
	HasReason bool
	Reach
}

// Read returns the suppressions of a file.
func Read(fset *token.FileSet, file *ast.File) (found []Comment) {
	attached := sync.OnceValue(func() map[*ast.Comment]int { return attachedLines(fset, file) })
	for _, group := range file.Comments {
		for _, written := range group.List {
			if c, ok := parseComment(written.Text); ok {
				c.At, c.Reach = source.At(fset, written.Pos()), Reach{From: 1, To: math.MaxInt32}
				if c.Command != fileIgnore {
					c.Reach = reach(fset.File(file.FileStart), file, written, c.Command)
					c.Attached = attached()[written]
				}
				found = append(found, c)
			}
		}
	}
	return found
}

// parseComment reads the text of one comment, with its slashes.
func parseComment(text string) (Comment, bool) {
	text, isLineComment := strings.CutPrefix(text, "//")
	if text = strings.TrimLeft(text, "/ \t"); !isLineComment {
		return Comment{}, false
	}
	if rest, ok := strings.CutPrefix(text, string(nolint)); ok {
		if list, ok := strings.CutPrefix(rest, ":"); ok {
			list, _, _ = strings.Cut(list, "//")
			names, _ := cutNames(list)
			return Comment{Command: nolint, Names: names}, true
		}
		return Comment{Command: nolint, Names: []string{"all"}}, rest == "" || rest[0] == ' '
	}
	for _, command := range []Command{ignore, fileIgnore} {
		if rest, ok := strings.CutPrefix(text, string(command)); ok && rest != "" && (rest[0] == ' ' || rest[0] == '\t') {
			names, reason := cutNames(rest)
			return Comment{Command: command, Names: names, HasReason: strings.Trim(reason, "/-: \t") != ""}, true
		}
	}
	return Comment{}, false
}

// cutNames splits a list joined by commas, which spaces may follow, from the text after it.
func cutNames(text string) (names []string, rest string) {
	for {
		text = strings.TrimLeft(text, " \t")
		end := strings.IndexAny(text, ", \t:")
		if end < 0 {
			end = len(text)
		}
		names = append(names, strings.ToLower(text[:end]))
		rest, more := strings.CutPrefix(strings.TrimLeft(text[end:], " \t"), ",")
		if !more {
			return names, rest
		}
		text = rest
	}
}

func (c Comment) silencesLinter() bool {
	return c.Command == nolint && (slices.Contains(c.Names, linterName) || slices.Contains(c.Names, "all"))
}
