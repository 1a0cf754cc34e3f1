package suppress

import (
	"slices"
	"strings"
)

// linterName is what golangci-lint calls all the rules together.
const linterName = "reconcilelint"

// LeaveNolint is set under golangci-lint, which applies //nolint itself. Its nolintlint would
// call a directive unused if the finding never reached it.
var LeaveNolint bool

// form is one of the comments that suppress.
type form string

const (
	ignore     form = "lint:ignore"
	fileIgnore form = "lint:file-ignore"
	nolint     form = "nolint"
)

// comment is a suppression as it is written.
type comment struct {
	form form
	// names holds rules for the lint: forms and linters for nolint, in lower case.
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
			return comment{form: nolint, names: names}, true
		}
		return comment{form: nolint, names: []string{"all"}}, rest == "" || rest[0] == ' '
	}
	for _, form := range []form{ignore, fileIgnore} {
		if rest, ok := strings.CutPrefix(text, string(form)); ok && rest != "" && (rest[0] == ' ' || rest[0] == '\t') {
			names, reason := cutNames(rest)
			return comment{form: form, names: names, hasReason: strings.Trim(reason, "/-: \t") != ""}, true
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

func (c comment) appliesTo(rule string) bool {
	if c.form == nolint {
		return !LeaveNolint && (slices.Contains(c.names, linterName) || slices.Contains(c.names, "all"))
	}
	return slices.Contains(c.names, rule)
}
