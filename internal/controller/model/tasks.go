package model

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// task is one controller of a plan, which is followed on a heap that no other pass has touched.
type task struct {
	origin origin
	// index is its place in the plan's list for that origin.
	index int
}

type origin uint8

const (
	wired origin = iota
	returned
	unwired
)

// report is all that is kept of some passes.
type report struct {
	Digests []digest.Controller
	Answers []Answers
	// Ran lists the IDs of the functions that they run.
	Ran      []string
	Problems Problems
	// ReachesOthers says that they add to the wiring of other controllers, so that the rest is void.
	ReachesOthers bool
}

// examine follows and examines the package's passes, and describes their controllers.
func (p *Package) examine(examiner Examiner, folder string) (digests []digest.Controller) {
	reports, ok := p.followApart(examiner, folder)
	if !ok {
		reports = []report{p.followTogether(examiner)}
	}
	for _, r := range reports {
		digests, p.Answers = append(digests, r.Digests...), append(p.Answers, r.Answers...)
		for _, problem := range r.Problems {
			p.Problems.add(problem)
		}
		p.noteRan(r)
	}
	return digests
}

func (p *Package) noteRan(r report) {
	for _, id := range r.Ran {
		p.InPass[id] = true
	}
}

// followApart makes a task of each controller. It reports false if they have to be followed together.
func (p *Package) followApart(examiner Examiner, folder string) (reports []report, ok bool) {
	if p.plan.sharesWork() {
		return nil, false
	}
	crew := newCrew(p, examiner, folder)
	var first, second []task
	for i := range p.plan.wired {
		first = append(first, task{wired, i})
	}
	for i := range p.plan.returned {
		first = append(first, task{returned, i})
	}
	reports = crew.do(first)
	for _, r := range reports {
		p.noteRan(r)
	}
	for i, fn := range p.plan.unwired {
		if !p.InPass[fn.ID] {
			second = append(second, task{unwired, i})
		}
	}
	for i, r := range crew.do(second) {
		if !p.InPass[p.plan.unwired[second[i].index].ID] {
			reports = append(reports, r)
			p.noteRan(r)
		}
	}
	if areEntangled(reports) {
		return nil, false
	}
	p.Controllers = nil
	for i, c := range p.plan.wired {
		if len(reports[i].Digests) > 0 {
			p.Controllers = append(p.Controllers, c)
		}
	}
	return reports, true
}

// areEntangled reports whether a pass wires another controller, or two controllers need telling apart by their IDs.
func areEntangled(reports []report) bool {
	var digests []digest.Controller
	for _, r := range reports {
		digests = append(digests, r.Digests...)
	}
	return tellApart(digests) || slices.ContainsFunc(reports, func(r report) bool { return r.ReachesOthers })
}

// entry returns the function that a task starts from, or nil.
func (p plan) entry(t task) *ir.Func {
	switch {
	case t.origin == returned:
		return p.returned[t.index].Func
	case t.origin == unwired:
		return p.unwired[t.index]
	case len(p.wired[t.index].Entries) > 0:
		return p.wired[t.index].Entries[0].Func
	}
	return p.wired[t.index].Site.Frame.Func
}

// perform does a task on the package's heap, and leaves that as it was.
func (p *Package) perform(t task, examiner Examiner) (r report) {
	alone := *p
	alone.Problems = nil
	var own *wiring.Controller
	var controllers []*wiring.Controller
	if t.origin == wired {
		own, alone.variant = p.plan.wired[t.index], p.plan.variantOf(t.index)
		controllers = append(controllers, own)
	}
	p.Apart(controllers, alone.Problems.Guard, func(setup *wiring.Setup) {
		alone.Setup = setup
		alone.Problems.Guard(p.plan.entry(t), func() {
			switch t.origin {
			case returned:
				alone.Unwired(p.plan.returned[t.index])
			case unwired:
				alone.Unwired(alone.Receivers(p.plan.unwired[t.index])[0])
			}
			if !alone.follow(alone.Controllers[0]) && t.origin == wired {
				return
			}
			r.ReachesOthers = slices.ContainsFunc(alone.Reconciles, func(pass *Reconcile) bool { return p.ReachesOthers(own, pass.Run) })
			if !r.ReachesOthers {
				alone.finishWiring()
				r = alone.examinePasses(examiner)
			}
		})
	})
	r.Problems = alone.Problems
	return r
}
