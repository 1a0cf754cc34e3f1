package model

import (
	"cmp"
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Package is the model of one package.
type Package struct {
	Path, Module string
	// Resync is the user's word for a resync period that the code does not show, or zero.
	Resync time.Duration
	// Unit holds the package's own functions, and Program all that it can see.
	Unit    *ir.Unit
	Program *ir.Program
	*wiring.Setup
	// Reconciles lists the reconcile functions that this package writes, fills in or wires.
	Reconciles []*Reconcile
	// Imported describes the controllers of the package's imports.
	Imported []digest.Controller
	Caching  Caching
	Handlers Handlers
	// View is all that the package and its imports know, by which it checks its own premises.
	View caches.View
	// UpdateReactions holds the runs of the package's update predicates and of its informers' update handlers.
	UpdateReactions []*wiring.Reaction
	// Problems lists the functions that could not be analysed.
	Problems Problems

	unused         func() unusedCode
	followPatterns Names
}

// followPasses runs each reconcile function, the wired ones first.
func (p *Package) followPasses() {
	for _, fn := range p.Exhausted {
		p.Problems.overBudget(fn.Name, fn.At, "it calls too much code to follow")
	}
	p.Controllers = slices.DeleteFunc(p.Controllers, func(c *wiring.Controller) bool { return p.isImported(c) || !p.follow(c) })
	for _, returned := range p.Returned {
		for _, method := range p.World.Methods(flow.Ref(returned), framework.ReconcileMethod) {
			if fn := method.Func; fn != nil && fn.Package != p.Path && fn.Entry.Framework != framework.NoFramework &&
				!p.isFollowed(method) && p.HoldsOwnCode(method.Receiver) {
				p.follow(p.Unwired(method))
			}
		}
	}
	entries := slices.DeleteFunc(slices.Clone(p.Unit.Funcs), func(fn *ir.Func) bool {
		return fn.Entry.Framework == framework.NoFramework || p.IsUnused(fn.At)
	})
	// The heavier of two may call the other, which is then a part of it.
	slices.SortStableFunc(entries, func(a, b *ir.Func) int { return cmp.Compare(b.Weight, a.Weight) })
	for _, fn := range entries {
		if !p.World.Entered(fn) {
			p.follow(p.Unwired(p.Receivers(fn)[0]))
		}
	}
	runs := map[*wiring.Controller][]*flow.Run{}
	for _, pass := range p.Reconciles {
		runs[pass.Controller] = append(runs[pass.Controller], pass.Run)
	}
	p.Finish(runs)
	for _, c := range p.Controllers {
		p.applyResyncSetting(c)
	}
}

// applyResyncSetting lets the user's word stand for each resync period that the code leaves open.
func (p *Package) applyResyncSetting(c *wiring.Controller) {
	for i := range c.Periods {
		if period := &c.Periods[i]; p.Resync > 0 && period.Source == digest.Resync && period.Basis < digest.Constant {
			period.Every, period.Basis = p.Resync, digest.Setting
		}
	}
}

// walkPasses comes after all the wiring, which says how each read can fail.
func (p *Package) walkPasses(managers []digest.Manager) {
	for _, pass := range p.Reconciles {
		p.Problems.Guard(pass.Entry.Func, func() {
			pass.settleReads(managers)
			pass.walk()
		})
	}
}

func (p *Package) isFollowed(method flow.Callable) bool {
	return slices.ContainsFunc(p.Reconciles, func(pass *Reconcile) bool {
		return pass.Entry.Func == method.Func && pass.Entry.Receiver.Only() == method.Receiver.Only()
	})
}

// isImported reports whether an import has already judged a controller to which this package adds nothing.
func (p *Package) isImported(c *wiring.Controller) bool {
	if !c.Site.IsValid() || c.Site.Frame.Func.Package == p.Path {
		return false
	}
	stack := wiringStack(c)
	known := slices.ContainsFunc(p.Imported, func(d digest.Controller) bool {
		return !d.Partial && len(d.Wiring) > 0 && len(d.Wiring) <= len(stack) && slices.Equal(d.Wiring, stack[:len(d.Wiring)])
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

// runUpdateCode runs the code that sees updates, whether or not a known controller is wired to it.
func (p *Package) runUpdateCode() {
	for _, fn := range p.Unit.Funcs {
		p.Problems.Guard(fn, func() {
			if reaction := p.ReactToUpdate(fn); reaction != nil {
				p.UpdateReactions = append(p.UpdateReactions, reaction)
			}
		})
	}
	for _, added := range p.Registrations() {
		p.Problems.Guard(added.Frame.Func, func() {
			p.UpdateReactions = append(p.UpdateReactions, p.React(added.Handler, framework.UpdateEvent, added.Kind))
		})
	}
}
