package report

import (
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Place is anything in the source that a step can point at.
type Place interface{ Position() source.Position }

// Add appends a step to the trace, unless an earlier step has that place.
func (f *Finding) Add(at Place, format string, args ...any) {
	position := at.Position()
	for _, step := range f.Trace {
		if step.At == position {
			return
		}
	}
	f.Trace = append(f.Trace, Step{At: position, Message: fmt.Sprintf(format, args...)})
}
