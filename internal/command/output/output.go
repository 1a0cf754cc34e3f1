// Package output prints the outcome of a run for people and for machines.
package output

import (
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Printer holds what the formats need beside the outcome.
type Printer struct {
	// Dir is the folder that paths are relative to.
	Dir string
	// Checkout, if set, takes the place of Dir in the formats that GitHub reads.
	Checkout string
	// JobSummary, if set, is the file to which the github format appends a report in Markdown.
	JobSummary string
	Colour     bool
	// Rules and Version describe the tool.
	Rules   []*rule.Rule
	Version string
}

// Format writes a run in one format.
type Format func(p *Printer, w io.Writer, run *outcome.Run) error

// Formats has each format by its name.
var Formats = map[string]Format{
	"text":   (*Printer).text,
	"line":   (*Printer).lines,
	"json":   (*Printer).json,
	"sarif":  (*Printer).sarif,
	"github": (*Printer).github,
}

// Path spells a file name relative to Dir, with forward slashes.
func (p *Printer) Path(file string) string {
	if relative, err := filepath.Rel(p.Dir, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// Place spells a position as editors read it.
func (p *Printer) Place(at source.Position) string {
	at.File = p.Path(at.File)
	at.Column = max(at.Column, 1)
	return at.String()
}

// shorten makes the file names inside a message relative too.
func (p *Printer) shorten(message string) string {
	return strings.ReplaceAll(message, strings.TrimSuffix(p.Dir, string(filepath.Separator))+string(filepath.Separator), "")
}

// OneLine escapes control characters, so that users' text can neither start a line of its
// own nor steer a terminal. It also breaks up "##[", which CI runners obey anywhere in a line.
func OneLine(text string) string {
	text = strings.ReplaceAll(text, "##[", `##\[`)
	if !strings.ContainsFunc(text, isControl) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if isControl(r) {
			escaped.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// Lines is OneLine for a text whose further lines start with a tab.
func Lines(text string) string {
	lines := strings.Split(text, "\n\t")
	for i, line := range lines {
		if lines[i] = OneLine(line); i > 0 {
			lines[i] = noCommand(lines[i])
		}
	}
	return strings.Join(lines, "\n\t")
}

// noCommand is for the start of a line, where GitHub Actions takes "::" for a command. Only a path can have that there.
func noCommand(text string) string {
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		return "./" + text
	}
	return text
}

func isControl(r rune) bool {
	return r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// Count spells a number with its noun.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
