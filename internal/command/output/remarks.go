package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// remark is what a report says beside its findings. Every format has them all.
type remark struct {
	level level
	at    source.Position
	text  string
	// name stands for it where a long list is cut short.
	name string
}

type level uint8

const (
	failure level = iota
	warning
	note
)

func (l level) String() string { return [...]string{"error", "warning", "note"}[l] }

// remarks lists the gravest first.
func (p *Printer) remarks(run *outcome.Run) (all []remark) {
	for _, problem := range run.Problems {
		r := remark{level: failure, text: p.Describe(problem)}
		if problem.Tolerated {
			r.level = note
		}
		all = append(all, r)
	}
	for _, w := range run.Warnings {
		all = append(all, remark{level: warning, at: w.At, text: w.Message})
	}
	if len(run.NestedModules) > 0 {
		var folders []string
		for _, dir := range run.NestedModules {
			folders = append(folders, p.Path(dir))
		}
		names := strings.Join(folders, ", ")
		all = append(all, remark{level: note, name: names, text: Count(len(folders), "nested module") + " not linted (use -all-modules, or -C): " + names})
	}
	for _, o := range run.Omissions {
		r := remark{level: note, at: o.At, text: fmt.Sprintf(omissionWording[o.Kind], o.Name, o.Reason), name: o.Name}
		if o.Fails {
			r.level, r.text = failure, "-require-resolved: "+r.text
		}
		all = append(all, r)
	}
	slices.SortStableFunc(all, func(a, b remark) int { return cmp.Compare(a.level, b.level) })
	return all
}

var omissionWording = map[outcome.OmissionKind]string{
	outcome.Unresolved: "the controller %s is unresolved: %s",
	outcome.Unlinted:   "the controller %s was not linted: %s",
	outcome.Waived:     "the controller %s was not linted: %s",
	outcome.LeftOut:    "%s holds controller code and is left out of the build: %s",
}

// placed puts a position, if there is one, before a text.
func (p *Printer) placed(at source.Position, text string) string {
	if !at.IsValid() {
		return text
	}
	return p.Place(at) + ": " + text
}

// Problems says, one line each, what a run did not analyse and why.
func (p *Printer) Problems(run *outcome.Run) (lines []string) {
	const mostOfALevel = 10
	var unsaidNames []string
	said, unsaidProblems := map[level]int{}, 0
	for _, r := range p.remarks(run) {
		// Each warning is about a line that the user wrote, and can mend.
		switch said[r.level]++; {
		case said[r.level] <= mostOfALevel && r.level == failure:
			lines = append(lines, p.placed(r.at, r.text))
		case said[r.level] <= mostOfALevel || r.level == warning:
			lines = append(lines, r.level.String()+": "+p.placed(r.at, r.text))
		case r.name != "":
			unsaidNames = append(unsaidNames, r.name)
		default:
			unsaidProblems++
		}
	}
	if len(unsaidNames) > 0 {
		lines = append(lines, fmt.Sprintf("note: and %d more that are not covered (-format json says why): %s", len(unsaidNames), strings.Join(unsaidNames, ", ")))
	}
	if unsaidProblems > 0 {
		lines = append(lines, fmt.Sprintf("and %d more problems; -format json lists them all", unsaidProblems))
	}
	return lines
}
