package query

import "github.com/reconcilelint/reconcilelint/internal/controller/digest"

// Line is a line of source within a function that starts at First and ends at Last.
type Line struct {
	File              string
	Line, First, Last int
}

// Endings lists how the passes of the package's controllers can end.
func (p *Package) Endings() []digest.Ending { return nil }

// EndingsAfter lists the endings that can follow a line, in each pass that runs it.
func (p *Package) EndingsAfter(Line) []digest.Ending { return nil }
