package model

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// plan is the reconcile functions that a package has to follow, and what the wiring tells them all.
type plan struct {
	// wired leaves out the controllers that an import has judged.
	wired []*wiring.Controller
	// returned lists other packages' reconcilers that a constructor here fills in.
	returned []flow.Callable
	// unwired lists the package's other reconcile functions. The heavier of two may call the other, which is then a part of it.
	unwired []*ir.Func

	managers  []digest.Manager
	informers []digest.Informer
}

// discover runs the wiring on a new heap. Each call builds the same one.
func (p *Package) discover() {
	p.Program = p.Program.Fork()
	p.Setup = wiring.Discover(p.Unit, p.Program, p.Problems.Guard, p.IsUnused)
	p.plan = plan{wired: slices.DeleteFunc(slices.Clone(p.Controllers), p.isImported)}
	for _, returned := range p.Returned {
		for _, method := range p.World.Methods(flow.Ref(returned), framework.ReconcileMethod) {
			if fn := method.Func; fn != nil && fn.Package != p.Path && fn.Entry.Framework != framework.NoFramework &&
				!p.plan.has(method) && p.HoldsOwnCode(method.Receiver) {
				p.plan.returned = append(p.plan.returned, method)
			}
		}
	}
	p.plan.unwired = slices.DeleteFunc(slices.Clone(p.Unit.Funcs), func(fn *ir.Func) bool {
		return fn.Entry.Framework == framework.NoFramework || p.IsUnused(fn.At) || p.World.Entered(fn)
	})
	slices.SortStableFunc(p.plan.unwired, func(a, b *ir.Func) int { return cmp.Compare(b.Weight, a.Weight) })
	p.surveyCaches()
}

func (p *Package) surveyCaches() {
	imported := p.Caching.Imported
	p.plan.managers, p.plan.informers = appendNew(imported.Managers, p.Managers()...), appendNew(imported.Informers, p.Informers()...)
}

func (p plan) has(method flow.Callable) bool {
	isMethod := func(other flow.Callable) bool {
		return other.Func == method.Func && other.Receiver.Only() == method.Receiver.Only()
	}
	return slices.ContainsFunc(p.returned, isMethod) || slices.ContainsFunc(p.wired, func(c *wiring.Controller) bool {
		return slices.ContainsFunc(c.Entries, func(entry wiring.Entry) bool { return isMethod(entry.Callable) })
	})
}

// sharesWork reports whether some controller can be understood only beside the others: any code may
// fill a worker's queue, and the tasks of a policy-machinery controller are found apart from it.
func (p plan) sharesWork() bool {
	shares := func(calls framework.Framework) bool {
		return calls == framework.ClientGo || calls == framework.Knative || calls == framework.Lasso || calls == framework.PolicyMachinery
	}
	return slices.ContainsFunc(p.wired, func(c *wiring.Controller) bool { return shares(c.Framework) }) ||
		slices.ContainsFunc(p.unwired, func(fn *ir.Func) bool { return fn.Entry.Framework == framework.PolicyMachinery })
}

// variantOf numbers the builders of one function and one kind as tellApart would, so that each can be followed apart.
func (p plan) variantOf(index int) int {
	own := p.wired[index]
	if own.Framework != framework.ControllerRuntime || len(own.Entries) != 1 {
		return 0
	}
	type builder struct {
		name string
		at   source.Position
	}
	builderOf := func(c *wiring.Controller) builder { return builder{c.Name, wiringStack(c)[0]} }
	var builders []builder
	for _, c := range p.wired[:index+1] {
		isTwin := c.Framework == own.Framework && c.Primary == own.Primary && len(c.Entries) == 1 && c.Entries[0].Func == own.Entries[0].Func
		if isTwin && c.Site.IsValid() && !slices.Contains(builders, builderOf(c)) {
			builders = append(builders, builderOf(c))
		}
	}
	if len(builders) < 2 || !own.Site.IsValid() {
		return 0
	}
	return slices.Index(builders, builderOf(own))
}
