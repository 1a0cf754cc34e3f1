package filteredwakeup

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// workLeft is what the next pass would do, were it to see an edit, that this pass does not.
type workLeft struct {
	// frame is the function that holds both the edit and the work, and site the work's place in it.
	frame *flow.Frame
	site  flow.Site
}

// isTested reports whether an edit is one step of a sequence: it changes what led to it, and
// the other way leads to work.
func (s *search) isTested(edit *paths.Event) bool { return s.workLeftBy(edit).frame != nil }

func (s *search) workLeftBy(edit *paths.Event) *workLeft {
	if s.left[edit] == nil {
		s.left[edit] = new(workLeft)
		for _, guard := range slices.Concat(s.graph.GuardsOf(edit.Site), s.resultTests(edit)) {
			if guard.TestsOwn(edit.Effect.Path) && leadsTo(guard, edit) && s.findWork(guard, edit, s.left[edit]) {
				break
			}
		}
	}
	return s.left[edit]
}

// resultTests lists the branches on whether an edit, such as AddFinalizer, changed anything.
func (s *search) resultTests(edit *paths.Event) []*paths.Event {
	if edit.Effect.Op != framework.AddFinalizer {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.graph.Events()), func(test *paths.Event) bool {
		return test.Kind != paths.Branched || test.Frame != edit.Frame || test.Instr().Args[0] != edit.Reg
	})
}

// leadsTo reports whether a branch decides that the edit is made, or tests that it changed something.
func leadsTo(guard, edit *paths.Event) bool {
	if guard.Frame == edit.Frame && guard.Instr().Args[0] == edit.Reg {
		return guard.Taken
	}
	if flow.PartOf(edit.Effect.Path) == flow.Status && !guard.Encloses(edit.Site) {
		return false
	}
	// A field of the status moves a pass on only if its new value is known to change the test.
	if edit.Effect.Op != framework.SetField || flow.PartOf(edit.Effect.Path) != flow.Status {
		return true
	}
	stored, isConst := edit.Effect.Stored.Const()
	constant, equal, compares := guard.Equates()
	return isConst && compares && equal != (constant == stored)
}

func (s *search) findWork(guard, edit *paths.Event, found *workLeft) bool {
	this := s.graph.After(guard, nil)
	// Which way a status sends the next pass is less certain, so this one must stop on every path.
	if after := s.graph.After(edit, nil); flow.PartOf(edit.Effect.Path) == flow.Status &&
		(slices.ContainsFunc(after.Effects(), (*paths.Event).ChangesOthers) ||
			slices.ContainsFunc(after.Returns, func(returned *paths.Event) bool { return returned.Retry != paths.NoRetry })) {
		return false
	}
	stored, isConst := edit.Effect.Stored.Const()
	sawEdit := func(event *paths.Event) bool {
		if !isConst || edit.Effect.Op != framework.SetField || !event.TestsOwn(edit.Effect.Path) {
			return true
		}
		constant, equal, compares := event.Equates()
		return !compares || equal == (constant == stored)
	}
	for _, work := range s.graph.After(s.graph.Opposite(guard), sawEdit).Effects() {
		// Once the finalizer is on, even filling in the status is work left.
		isWork := work.ChangesOthers() || edit.Effect.Op == framework.AddFinalizer && work.EditsOwn() && flow.PartOf(work.Effect.Path) == flow.Status
		if isWork && !this.HasCall(work) {
			site := work.Beside(guard.Site)
			*found = workLeft{site.Frame, site}
			return true
		}
	}
	return false
}
