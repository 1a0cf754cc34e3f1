package query

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// givenUp is a place past which a pass was not followed in full, for its size.
type givenUp struct {
	site   flow.Site
	reason string
	// leftOut holds the functions that were not run there, if they are known.
	leftOut []*ir.Func
}

var limitReasons = map[flow.Limit]string{
	flow.TooDeep:        "%s was not followed, since it lies too deep in the pass or under too much code",
	flow.TooFar:         "%s was not followed, since it lies too many imports away",
	flow.TooOften:       "%s is called so often that from here on it is known only as a read that can fail",
	flow.TooManyTargets: "%s was not followed in full, since it may be too many functions",
}

// listGivenUp names each such call once, and the first crowded test of each function.
func (r *review) listGivenUp() []givenUp {
	return r.givenUp.get(func() (all []givenUp) {
		listed := map[Position]bool{}
		add := func(key Position, given givenUp) {
			if !listed[key] {
				listed[key], all = true, append(all, given)
			}
		}
		reached := map[*ir.Func]bool{}
		for _, call := range r.model.Run.GivenUp {
			add(call.Position(), givenUp{call.Site, fmt.Sprintf(limitReasons[call.Limit], model.CallName(call.Site)), r.calledBy(call.Callees, reached)})
		}
		for _, graph := range r.model.Graphs() {
			for _, event := range graph.Events() {
				if event.Crowded {
					add(event.Frame.Func.At, givenUp{site: event.Site, reason: "several values are held here, and the paths on which more than one of them is off were not followed"})
				}
			}
		}
		for _, tracker := range r.trails.get(r.track) {
			for _, site := range tracker.unjudged {
				add(site.Position(), givenUp{site: site, reason: "the error that is dropped here was not followed through all the callers of this function"})
			}
		}
		return all
	})
}

// calledBy lists the functions, and all that they name, as far as those have not been reached before.
func (r *review) calledBy(funcs []*ir.Func, reached map[*ir.Func]bool) (all []*ir.Func) {
	add := func(fn *ir.Func) {
		if fn != nil && !reached[fn] {
			reached[fn], all = true, append(all, fn)
		}
	}
	for _, fn := range funcs {
		add(fn)
	}
	r.pkg.Program.Use(all...)
	for i := 0; i < len(all); i++ {
		for reg := range all[i].Instrs {
			add(r.pkg.Program.Callee(&all[i].Instrs[reg]))
		}
	}
	return all
}

func (r *review) givenUpPlaces() (places []Position) {
	for _, given := range r.listGivenUp() {
		places = append(places, given.site.Position())
	}
	return places
}

// GivenUp lists the places past which some pass was not followed in full. How it ends from there is unknown.
func (p *Package) GivenUp() (places []Position) {
	for _, r := range p.reconciles {
		places = append(places, r.GivenUp...)
	}
	return places
}

// addGivenUp adds an unknown ending for each such place that a path comes to, after the line if there is one.
func (x *explanation) addGivenUp(graph *paths.Graph) {
	all := x.r.listGivenUp()
	if len(all) == 0 || x.answersFailure() {
		return
	}
	met := map[flow.Site]bool{}
	paths.Trace(graph, !graph.Line.IsValid(), func(reached bool, event *paths.Event, next func(bool)) {
		if reached {
			met[event.Site], met[event.Frame.Caller] = true, true
		}
		next(reached || event.Kind == paths.Reached)
	})
	for _, given := range all {
		if met[given.site] {
			x.recordGivenUp(given)
		}
	}
}

// answersFailure reports whether the line lies in a failure's branch, and every ending has a waker. The paths go on
// past what was given up, with its results unknown, so that cannot take a waker away.
func (x *explanation) answersFailure() bool {
	return len(x.causes) > 0 && len(x.endings) > 0 &&
		!slices.ContainsFunc(x.endings, func(ending digest.Ending) bool { return ending.Wakes != Yes || ending.Reason == noWorkLeft })
}

// explainLeftOut answers for a line that the pass would run, had it been followed in full.
func (r *review) explainLeftOut(line Line) []digest.Ending {
	x := &explanation{r: r}
	for _, given := range r.listGivenUp() {
		if slices.ContainsFunc(given.leftOut, func(fn *ir.Func) bool { return fn.At.File == line.File && fn.At.Line == line.First }) {
			x.recordGivenUp(given)
		}
	}
	return x.endings
}

func (x *explanation) recordGivenUp(given givenUp) {
	x.record(given.site.Position(), answer(Unknown, given.site, "%s", given.reason), "", nil)
}
