package model

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Problem is a function that was treated as unknown, or a hint that has no effect.
type Problem struct {
	At      source.Position
	Message string
	// Crashed tells an internal panic from a spent budget.
	Crashed bool
	// IsOfHint marks one about a hint.
	IsOfHint bool
}

// Problems collects what could not be analysed.
type Problems []Problem

// Contain runs work, and turns a panic into a problem of the named function.
func (p *Problems) Contain(name string, at source.Position, work func()) {
	defer func() {
		cause := recover()
		if err, ok := cause.(error); ok && errors.Is(err, paths.ErrOverBudget) {
			p.overBudget(name, at, err.Error())
		} else if cause != nil {
			p.add(Problem{At: at, Message: fmt.Sprintf("internal error in %s: %v%s", name, cause, panicSite()), Crashed: true})
		}
	}()
	work()
}

// panicSite names the line of ours that panicked, for a bug report.
func panicSite() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); strings.Contains(frame.Function, "reconcilelint/") {
			return fmt.Sprintf(" (%s/%s:%d)", path.Base(path.Dir(frame.File)), path.Base(frame.File), frame.Line)
		}
	}
	return ""
}

// Guard is Contain for a function of the model.
func (p *Problems) Guard(fn *ir.Func, work func()) { p.Contain(fn.Name, fn.At, work) }

func (p *Problems) overBudget(name string, at source.Position, reason string) {
	p.add(Problem{At: at, Message: fmt.Sprintf("%s is left out and treated as unknown: %s", name, reason)})
}

func (p *Problems) note(at source.Position, message string) {
	p.add(Problem{At: at, Message: message, IsOfHint: true})
}

func (p *Problems) add(problem Problem) {
	if !slices.Contains(*p, problem) {
		*p = append(*p, problem)
	}
}
