package flow

import "github.com/reconcilelint/reconcilelint/internal/engine/ir"

// Limit is a size past which a call is not followed.
type Limit uint8

const (
	// TooDeep calls lie too deep in the pass, or under a helper that has run too much code.
	TooDeep Limit = iota
	// TooFar calls lie too many imports away.
	TooFar
	// TooManyTargets calls are on an interface or a function value that may be too many things.
	TooManyTargets
	// TooOften is the first call of a helper that a summary stands for.
	TooOften
)

// GiveUp is a call into code of the project's own that was not followed.
type GiveUp struct {
	Site
	Limit Limit
	// Callees holds those of the functions left out that are known.
	Callees []*ir.Func
}

func (a *activation) giveUp(limit Limit, targets ...Callable) {
	given := GiveUp{Site: a.site, Limit: limit}
	for _, target := range targets {
		if target.Func != nil {
			given.Callees = append(given.Callees, target.Func)
		}
	}
	a.GivenUp = append(a.GivenUp, given)
}

// isAtEdgeOfView reports whether the function that is running has come too far to bring its callees along.
func (a *activation) isAtEdgeOfView() bool {
	hops, _ := a.Program.Hops(a.frame.Func.Package)
	return hops >= ir.MaxHops
}

// isCutShort reports whether a value may point to more than it lists.
func (v *Value) isCutShort() bool {
	return v != nil && v.Open && len(v.Refs) >= maxRefs && len(v.Refs) == v.capacity()
}
