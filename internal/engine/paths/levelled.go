package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// levelledParts returns the parts that a predicate makes alike in both objects of an update before it
// compares them: it blanks the part in each, or copies it from one to the other.
func (w *walker) levelledParts(comparison *flow.Effect) flow.Part {
	if !w.Update {
		return 0
	}
	var blanked [flow.New + 1]flow.Part
	var copied flow.Part
	for _, edit := range w.run.Effects {
		if edit.Op != framework.SetField || !flow.IsWholePart(edit.Path) || len(edit.Objects) != 1 || !alwaysPrecedes(edit.Site, comparison.Site) {
			continue
		}
		object := edit.Objects[0]
		if !comparison.Argument(comparison.Arg).MayBe(object) && !comparison.Argument(comparison.Arg+1).MayBe(object) {
			continue
		}
		switch age, fields := edit.Stored.EventFields(); {
		case len(edit.Stored.Origins()) == 0:
			blanked[object.API.Age] |= flow.PartOf(edit.Path)
		case age != object.API.Age && slices.Equal(fields, []string{edit.Path}):
			copied |= flow.PartOf(edit.Path)
		}
	}
	return blanked[flow.Old]&blanked[flow.New] | copied
}

// alwaysPrecedes reports whether every path to later has run earlier.
func alwaysPrecedes(earlier, later flow.Site) bool {
	call := earlier.Beside(later)
	for site := earlier; site != call; site = site.Frame.Caller {
		if len(site.Frame.Func.BranchesTo(site.Reg)) > 0 {
			return false
		}
	}
	next, ok := later.In(call.Frame)
	fn := call.Frame.Func
	return ok && call.Reg < next.Reg && fn.Dominates(fn.BlockOf(call.Reg), fn.BlockOf(next.Reg))
}
