package suppress

import (
	"slices"
	"strings"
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

// comment is a suppression as it is written.
type comment struct {
	command Command
	// names holds rules, forms or globs for the lint: commands, and linters for nolint, in lower case.
	names     []string
	hasReason bool
}

// parseComment reads the text of one comment, with its slashes.
func parseComment(text string) (comment, bool) {
	text, isLineComment := strings.CutPrefix(text, "//")
	if text = strings.TrimLeft(text, "/ \t"); !isLineComment {
		return comment{}, false
	}
	if rest, ok := strings.CutPrefix(text, string(nolint)); ok {
		if list, ok := strings.CutPrefix(rest, ":"); ok {
			list, _, _ = strings.Cut(list, "//")
			names, _ := cutNames(list)
			return comment{command: nolint, names: names}, true
		}
		return comment{command: nolint, names: []string{"all"}}, rest == "" || rest[0] == ' '
	}
	for _, command := range []Command{ignore, fileIgnore} {
		if rest, ok := strings.CutPrefix(text, string(command)); ok && rest != "" && (rest[0] == ' ' || rest[0] == '\t') {
			names, reason := cutNames(rest)
			return comment{command: command, names: names, hasReason: strings.Trim(reason, "/-: \t") != ""}, true
		}
	}
	return comment{}, false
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

func (c comment) silencesLinter() bool {
	return c.command == nolint && (slices.Contains(c.names, linterName) || slices.Contains(c.names, "all"))
}
