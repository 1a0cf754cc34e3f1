package output

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	yellow style = "1;33"
)

func (p *Printer) paint(s style, text string) string {
	if !p.Colour {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func styleOf(severity rule.Severity) style {
	if severity == rule.Error {
		return red
	}
	return yellow
}

func (p *Printer) headline(f *outcome.Finding) string {
	place := noCommand(OneLine(p.Place(f.At)))
	return fmt.Sprintf("%s: %s %s", p.paint(bold, place), OneLine(f.Message), p.paint(styleOf(f.Severity), "("+f.Rule+")"))
}

func (p *Printer) lines(w io.Writer, run *outcome.Run) error {
	out := bufio.NewWriter(w)
	for i := range run.Findings {
		fmt.Fprintln(out, p.headline(&run.Findings[i]))
	}
	return out.Flush()
}

func (p *Printer) text(w io.Writer, run *outcome.Run) error {
	out := bufio.NewWriter(w)
	files := sourceFiles{}
	for i := range run.Findings {
		finding := &run.Findings[i]
		width := len(strconv.Itoa(finding.At.Line))
		for _, step := range finding.Trace {
			width = max(width, len(strconv.Itoa(step.At.Line)))
		}
		gutter := func(label string) string { return p.paint(faint, fmt.Sprintf("    %*s | ", width, label)) }

		fmt.Fprintln(out, p.headline(finding))
		if code, column := files.excerpt(finding.At); code != "" {
			fmt.Fprintln(out, gutter(strconv.Itoa(finding.At.Line))+code)
			fmt.Fprintln(out, gutter("")+strings.Repeat(" ", column)+p.paint(styleOf(finding.Severity), "^"))
		}
		for _, step := range finding.Trace {
			fmt.Fprintf(out, "  - %s: %s\n", OneLine(p.Place(step.At)), OneLine(step.Message))
			if step.At.File == finding.At.File && step.At.Line == finding.At.Line {
				continue
			}
			if code, _ := files.excerpt(step.At); code != "" {
				fmt.Fprintln(out, gutter(strconv.Itoa(step.At.Line))+code)
			}
		}
		if p.hasSiblingForms(finding) {
			fmt.Fprintf(out, "  form: %s\n", finding.Name())
		}
		if finding.Fix != nil {
			label := "unsafe fix (-fix -unsafe-fixes applies it)"
			if finding.Fix.IsSafe {
				label = "fix (-fix applies it)"
			}
			fmt.Fprintf(out, "  %s: %s\n", label, OneLine(finding.Fix.Message))
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}

// hasSiblingForms reports whether the finding's form says more than its rule does.
func (p *Printer) hasSiblingForms(f *outcome.Finding) bool {
	hasSeveral := slices.ContainsFunc(p.Rules, func(r *rule.Rule) bool { return r.Name == f.Rule && len(r.Forms) > 1 })
	return f.Form == rule.StrictForm || f.Form != "" && hasSeveral
}

// sourceFiles reads each file once.
type sourceFiles map[string][]string

// split returns the text of a line before and from a position, or nothing if there is no such line.
func (s sourceFiles) split(at source.Position) (before, after string) {
	lines, ok := s[at.File]
	if !ok {
		content, _ := os.ReadFile(at.File)
		lines = strings.Split(string(content), "\n")
		s[at.File] = lines
	}
	if at.Line < 1 || at.Line > len(lines) {
		return "", ""
	}
	line := lines[at.Line-1]
	offset := min(max(at.Column-1, 0), len(line))
	return strings.TrimPrefix(line[:offset], "\ufeff"), line[offset:]
}

// excerpt returns a line without its indent, cut to a readable length around the position,
// and the number of characters before the position.
func (s sourceFiles) excerpt(at source.Position) (code string, column int) {
	const mostBefore, mostAfter = 100, 140
	printable := func(text string) []rune { return []rune(OneLine(strings.ReplaceAll(text, "\t", " "))) }
	left, right := s.split(at)
	before, after := printable(strings.TrimLeft(left, " \t")), printable(strings.TrimRight(right, " \t\r"))
	if len(before) == 0 {
		after = []rune(strings.TrimLeft(string(after), " "))
	}
	if len(before) > mostBefore {
		before = append([]rune("..."), before[len(before)-mostBefore:]...)
	}
	if len(after) > mostAfter {
		after = append(after[:mostAfter], []rune("...")...)
	}
	return string(before) + string(after), len(before)
}
