package baseline

import (
	"cmp"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// omission is a controller, or a file, that was already not covered.
type omission struct {
	Package  string               `json:"package"`
	Name     string               `json:"name"`
	Function string               `json:"function,omitempty"`
	Kind     outcome.OmissionKind `json:"kind"`
}

func omissionOf(o outcome.Omission) omission { return omission{o.Package, o.Name, o.Function, o.Kind} }

func omissionsOf(run *outcome.Run) (all []omission) {
	for _, o := range run.Omissions {
		if o.Kind != outcome.Waived {
			all = append(all, omissionOf(o))
		}
	}
	return all
}

func (o omission) compare(p omission) int {
	return cmp.Or(cmp.Compare(o.Package, p.Package), cmp.Compare(o.Name, p.Name), cmp.Compare(o.Function, p.Function), cmp.Compare(o.Kind, p.Kind))
}

// sharedNames counts in how many of its three names an omission is like another.
func (o omission) sharedNames(p omission) int {
	return oneIf(o.Package == p.Package) + oneIf(o.Name == p.Name) + oneIf(o.Function == p.Function && o.Function != "")
}

// markKnown lets each recorded omission stand for one of the run's. One of its names may have
// changed, unless the run still has a controller of the old names. It returns those that stand for none.
func (b *Baseline) markKnown(run *outcome.Run) (unused []omission) {
	isStillThere, isTaken := map[omission]bool{}, map[int]bool{}
	for _, c := range run.Controllers {
		isStillThere[omission{Package: c.Package, Name: c.Name, Function: c.Reconcile}] = true
	}
	unused = b.Uncovered
	for _, isSame := range []func(recorded, present omission) bool{
		func(recorded, present omission) bool { return recorded == present },
		func(recorded, present omission) bool {
			const mostOfThree = 2
			return recorded.Kind == present.Kind && recorded.sharedNames(present) >= mostOfThree &&
				!isStillThere[omission{Package: recorded.Package, Name: recorded.Name, Function: recorded.Function}]
		},
	} {
		var left []omission
	recorded:
		for _, recorded := range unused {
			for i, present := range run.Omissions {
				if !isTaken[i] && isSame(recorded, omissionOf(present)) {
					isTaken[i], run.Omissions[i].IsKnown = true, true
					continue recorded
				}
			}
			left = append(left, recorded)
		}
		unused = left
	}
	return unused
}
