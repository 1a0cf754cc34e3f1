package why

import (
	"io"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Answer is all that a run knows of one line.
type Answer struct {
	// Endings is sorted by controller.
	Endings []outcome.Ending
	// Findings lists those of every status that lie on the line, or whose trace passes it.
	Findings []outcome.Finding
}

// About picks from a run that was asked about line.
func About(line query.Line, run *outcome.Run) Answer {
	isHere := func(at source.Position) bool { return at.File == line.File && at.Line == line.Line }
	answer := Answer{Endings: run.Endings}
	for _, f := range run.All() {
		passesHere := slices.ContainsFunc(f.Trace, func(step digest.Step) bool { return isHere(step.At) })
		// An undecided one is no finding, and its message would state as a fact what is unknown.
		if (isHere(f.At) || passesHere) && f.Status != outcome.Undecided {
			answer.Findings = append(answer.Findings, *f)
		}
	}
	return answer
}

// Format writes an answer in one format.
type Format func(w io.Writer, p *output.Printer, answer Answer) error

// Formats has each format by its name.
var Formats = map[string]Format{"text": writeText, "json": writeJSON}
