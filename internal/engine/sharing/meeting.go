package sharing

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Meeting returns the write or the call that leads to it, and the read or the parameter, in the
// function of a package that joins the two. It fails if that is a callee, which has its own walk.
func (w Write) Meeting(path string) (change, obtained flow.Site, ok bool) {
	changes, reads := outermostFirst(w.Site), outermostFirst(w.Origin.Site)
	first := slices.IndexFunc(changes, func(site flow.Site) bool { return site.Frame.Func.Package == path && !site.Frame.Func.Synthetic })
	if first < 0 {
		return change, obtained, false
	}
	if changes[0] == reads[0] {
		return meetingInCallback(changes, reads, path)
	}
	change, obtained = changes[first], reads[0]
	if first > 0 {
		obtained = flow.Site{Frame: change.Frame, Reg: ir.Reg(max(len(change.Frame.Func.Params)-1, 0))}
	}
	// A function literal is a part of the function around it.
	for _, inner := range changes[first+1:] {
		if fn := inner.Frame.Func; !fn.Anonymous || fn.Package != path || fn.Name != change.Frame.Func.Name {
			break
		}
		change = inner
	}
	return change, obtained, true
}

// meetingInCallback is for a helper that reads an object and hands it to a function literal of its caller.
func meetingInCallback(changes, reads []flow.Site, path string) (change, obtained flow.Site, ok bool) {
	caller := changes[0].Frame.Func
	i := slices.IndexFunc(changes, func(site flow.Site) bool {
		fn := site.Frame.Func
		isReader := slices.ContainsFunc(reads, func(read flow.Site) bool { return read.Frame == site.Frame })
		return fn.Anonymous && fn.Package == path && fn.Name == caller.Name && !isReader
	})
	if i < 0 {
		return change, obtained, false
	}
	for _, read := range reads {
		if read.Frame.Func.Package == path {
			obtained = read
		}
	}
	return changes[i], obtained, true
}

func outermostFirst(site flow.Site) []flow.Site {
	stack := slices.Collect(site.Stack())
	slices.Reverse(stack)
	return stack
}
