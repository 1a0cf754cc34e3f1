package model

import (
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// followTogether runs all the reconcile functions on the package's own heap, the wired ones first.
func (p *Package) followTogether(examiner Examiner) report {
	p.Controllers = slices.DeleteFunc(slices.Clone(p.plan.wired), func(c *wiring.Controller) bool { return !p.follow(c) })
	for _, method := range p.plan.returned {
		p.follow(p.Unwired(method))
	}
	for _, fn := range p.plan.unwired {
		if !p.World.Entered(fn) {
			p.follow(p.Unwired(p.Receivers(fn)[0]))
		}
	}
	p.finishWiring()
	p.surveyCaches()
	return p.examinePasses(examiner)
}

// finishWiring adds what only the passes have shown.
func (p *Package) finishWiring() {
	runs := map[*wiring.Controller][]*flow.Run{}
	for _, pass := range p.Reconciles {
		runs[pass.Controller] = append(runs[pass.Controller], pass.Run)
	}
	p.Finish(runs)
	for _, c := range p.Controllers {
		p.applyResyncSetting(c)
		p.inheritSenders(c)
	}
}

// inheritSenders takes over what an import has found of its own channels, whose senders only it can search for.
func (p *Package) inheritSenders(c *wiring.Controller) {
	for _, watch := range c.Watches {
		isSettled := func(known digest.Watch) bool { return known.At == watch.Position() && !known.HasUnknownSender }
		if watch.Role != wiring.Other || watch.HasKnownSender {
			continue
		}
		for _, imported := range p.Imported {
			if slices.ContainsFunc(imported.Watches, isSettled) {
				watch.HasKnownSender = true
				c.Periods = append(c.Periods, slices.DeleteFunc(slices.Clone(imported.Periods), func(period digest.Period) bool {
					return period.Source != digest.Ticker || slices.Contains(c.Periods, period)
				})...)
			}
		}
	}
}

// examinePasses comes after all the wiring, which says how each read can fail. It holds the paths of one pass at a time.
func (p *Package) examinePasses(examiner Examiner) (r report) {
	for _, pass := range p.Reconciles {
		p.Problems.Guard(pass.Entry.Func, func() { pass.settleReads(p.plan.managers) })
	}
	r.Digests = p.digests()
	p.View = ModuleView([]*Fact{{Controllers: r.Digests, Managers: p.plan.managers, Informers: p.plan.informers}})
	ran := map[string]bool{}
	for _, pass := range p.Reconciles {
		for frame := range pass.Run.Root.Frames() {
			ran[frame.Func.ID] = true
		}
		p.Problems.Guard(pass.Entry.Func, func() {
			pass.walk()
			r.Answers = append(r.Answers, detached(report{Answers: []Answers{examiner.Examine(pass)}}).Answers...)
			pass.Graphs()[0].Free()
		})
		pass.NotDeleting, pass.Deleting = nil, nil
	}
	r.Ran = slices.Sorted(maps.Keys(ran))
	return r
}

// applyResyncSetting lets the user's word stand for each resync period that the code leaves open.
func (p *Package) applyResyncSetting(c *wiring.Controller) {
	var file string
	if i := slices.IndexFunc(p.Reconciles, func(pass *Reconcile) bool { return pass.Controller == c }); i >= 0 {
		file = p.Reconciles[i].Work.Func.At.File
	}
	setting := p.ResyncOf(file)
	for i := range c.Periods {
		if period := &c.Periods[i]; setting > 0 && period.Source == digest.Resync && period.Basis < digest.Constant {
			period.Every, period.Basis = setting, digest.Setting
		}
	}
}

// isImported reports whether an import has already judged a controller to which this package adds nothing.
func (p *Package) isImported(c *wiring.Controller) bool {
	if !c.Site.IsValid() || c.Site.Frame.Func.Package == p.Path {
		return false
	}
	stack := wiringStack(c)
	known := slices.ContainsFunc(p.Imported, func(d digest.Controller) bool {
		return !d.Partial && d.IsWiredBy(stack) && !p.closesGap(&d) && !p.injects(&d, c)
	})
	return known && !slices.ContainsFunc(c.Entries, func(entry wiring.Entry) bool {
		return entry.Func.Package == p.Path || p.HoldsOwnCode(append(entry.Captured(), entry.Args...)...)
	})
}

// wiringStack identifies a controller's wiring: its first watch, then the calls that led to its completion.
func wiringStack(c *wiring.Controller) []source.Position {
	var stack []source.Position
	if c.Framework == framework.ControllerRuntime && len(c.Watches) > 0 {
		stack = append(stack, c.Watches[0].Position())
	}
	for site := range c.Site.Stack() {
		stack = append(stack, site.Position())
	}
	return stack
}

// follow makes a pass of each entry. It reports false for one that has been followed before.
func (p *Package) follow(c *wiring.Controller) bool {
	isNew := true
	for _, entry := range c.Entries {
		p.Problems.Guard(entry.Func, func() {
			pass := p.newReconcile(c, entry)
			if isNew = !slices.ContainsFunc(p.Reconciles, pass.repeats) && !pass.isJudged(); isNew {
				p.Reconciles = append(p.Reconciles, pass)
			}
		})
	}
	return isNew
}
