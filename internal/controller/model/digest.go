package model

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// digests describes the package's controllers for importers and for the map.
func (p *Package) digests() []digest.Controller {
	var digests []digest.Controller
	var described [][]*Reconcile
	for _, c := range p.Controllers {
		var passes []*Reconcile
		for _, pass := range p.Reconciles {
			// The tasks of a policy-machinery controller are found apart from it.
			if pass.Controller == c || c.Framework == framework.PolicyMachinery && c.Site.IsValid() && pass.Framework == c.Framework {
				passes = append(passes, pass)
			}
		}
		if len(passes) > 0 || c.Site.IsValid() {
			p.Problems.Contain("the wiring of a controller", p.anchor(c, passes).At, func() { digests, described = append(digests, p.describe(c, passes)), append(described, passes) })
		}
	}
	if p.variant > 0 && len(digests) == 1 && p.anchor(p.Controllers[0], described[0]) == p.Controllers[0].Entries[0].Func {
		nameVariant(&digests[0], p.variant)
	}
	tellApart(digests)
	for i, passes := range described {
		for _, pass := range passes {
			pass.Digest = &digests[i]
		}
	}
	return digests
}

// tellApart gives IDs of their own to controllers that share a function and a kind, but have
// another name or another builder. It reports whether there are any.
func tellApart(digests []digest.Controller) (renamed bool) {
	variants := map[string][]*digest.Controller{}
	for i := range digests {
		d := &digests[i]
		n := slices.IndexFunc(variants[d.ID], func(other *digest.Controller) bool {
			return other.Name == d.Name && (d.Framework != framework.ControllerRuntime.String() ||
				len(d.Wiring) == 0 || len(other.Wiring) == 0 || d.Wiring[0] == other.Wiring[0])
		})
		if n < 0 {
			n, variants[d.ID] = len(variants[d.ID]), append(variants[d.ID], d)
		}
		if n > 0 {
			nameVariant(d, n)
			renamed = true
		}
	}
	return renamed
}

func nameVariant(d *digest.Controller, n int) { d.ID += " " + d.Name + " " + strconv.Itoa(n) }

// anchor returns the function that a controller is known by.
func (p *Package) anchor(c *wiring.Controller, passes []*Reconcile) *ir.Func {
	if len(c.Entries) > 0 && len(passes) > 0 {
		return passes[0].Work.Func
	}
	return c.Site.Frame.Func
}

func (p *Package) describe(c *wiring.Controller, passes []*Reconcile) digest.Controller {
	fn := p.anchor(c, passes)
	d := digest.Controller{
		ID: fn.ID + " " + c.Primary.Name(), Name: c.Name, Package: fn.Package, Framework: c.Framework.String(),
		Reconcile: displayName(fn), ReconcileAt: fn.At, Primary: c.Primary, Gaps: c.Gaps, Periods: c.Periods, Wiring: wiringStack(c),
	}
	if c.Framework == framework.ClientGo {
		d.Name, d.Worker, d.LacksWork = QueueName(c), c.Entries[0].Func.ID, c.LacksWork
	}
	d.Name = cmp.Or(d.Name, strings.ToLower(c.Primary.Name()), path.Base(fn.Package))
	for _, watch := range c.Watches {
		described := describeWatch(watch)
		described.Interest = p.reader().Interest(c, watch)
		if cover := caches.CoverOf(c, watch); cover != nil {
			described.CoveredBy = cover.Position()
		}
		reconcilesNumerous := watch.Role == wiring.Primary && watch.Kind.Facts().Has(framework.Numerous)
		if reconcilesNumerous && described.Interest.Picks.IsZero() && len(passes) == 1 {
			described.Interest.Picks = p.reader().PickingOfPass(passes[0].Run)
		}
		d.Watches = append(d.Watches, described)
	}
	for _, pass := range passes {
		pass.describe(&d)
		d.Delegates = append(d.Delegates, pass.delegates()...)
		p.reader().AddAccesses(&d, c, pass.Run)
	}
	knowsKind := slices.ContainsFunc(d.Accesses, func(access digest.Access) bool { return framework.IsKnown(access.Kind) }) ||
		slices.ContainsFunc(d.Watches, func(watch digest.Watch) bool { return framework.IsKnown(watch.Kind) })
	isTask := !c.Site.IsValid() && c.Framework.RunsTasks()
	d.Partial = isTask || !knowsKind && (len(passes) == 0 || passes[0].Work.Actions&flow.Remote == 0 || passes[0].Work.Actions&flow.CallsOutOfView != 0 || len(fn.TypeParams) > 0)
	return d
}

func displayName(fn *ir.Func) string {
	if fn.Receiver == "" {
		return fn.Name
	}
	return framework.Kind(fn.Receiver).Name() + "." + fn.Name
}

// QueueName returns the field or variable that a worker's queue was taken from, or "".
func QueueName(c *wiring.Controller) string {
	if queue := c.Queue.Only(); queue != nil {
		return queue.Label()
	}
	return ""
}

var mappedChanges = []struct {
	name   string
	change wiring.Change
}{
	{"create", wiring.Created}, {"delete", wiring.Deleted}, {"spec", wiring.Updated(flow.Spec)},
	{"status", wiring.Updated(flow.Status)}, {"finalizers", wiring.Updated(flow.Finalizers)},
	{"labels", wiring.Updated(flow.Labels)}, {"annotations", wiring.Updated(flow.Annotations)}, {"resync", wiring.Resynced},
}

func describeWatch(watch *wiring.Watch) digest.Watch {
	d := digest.Watch{Kind: watch.Kind, Role: string(watch.Role), At: watch.Position(), MetadataOnly: watch.MetadataOnly}
	d.HasUnknownSender = watch.Role == wiring.Other && !watch.HasKnownSender
	if watch.Role != wiring.Other {
		d.Unevaluated = watch.Unevaluated()
		for _, mapped := range mappedChanges {
			d.Admits = append(d.Admits, digest.Admission{Change: mapped.name, Answer: watch.Admits(mapped.change).String()})
		}
	}
	return d
}

var verbs = map[framework.Op][]string{
	framework.Get: {"get"}, framework.List: {"list"}, framework.Create: {"create"}, framework.Update: {"update"},
	framework.Patch: {"patch"}, framework.Delete: {"delete"}, framework.Upsert: {"get", "create", "update"},
}

// describe adds the first place of each thing that the pass does.
func (p *Reconcile) describe(d *digest.Controller) {
	for _, effect := range p.Run.Effects {
		does := verbs[effect.Op]
		if effect.Has(framework.StatusOnly) {
			does = []string{"status"}
		}
		for _, verb := range does {
			for _, kind := range effect.Kinds() {
				if !slices.ContainsFunc(d.Accesses, func(a digest.Access) bool { return a.Kind == kind && a.Verb == verb }) {
					d.Accesses = append(d.Accesses, digest.Access{Kind: kind, Verb: verb, At: effect.Position()})
				}
			}
		}
		addBlindCall(d, effect)
		addOwnership(d, effect)
		if effect.Op == framework.External {
			call := ExternalCall(effect)
			external := digest.External{Name: call.Instr().Call.Name, Mutates: effect.Has(framework.Mutates), At: call.Position()}
			if !slices.ContainsFunc(d.Externals, func(e digest.External) bool { return e.Name == external.Name && e.Mutates == external.Mutates }) {
				d.Externals = append(d.Externals, external)
			}
		}
	}
	for _, timer := range p.Run.Timers {
		described := digest.Timer{At: timer.Position()}
		if delays, complete := timer.Delay.Durations(); complete && len(delays) == 1 {
			described.Delay = delays[0].String()
		}
		if !timer.Delay.IsZero() && !slices.Contains(d.Timers, described) {
			d.Timers = append(d.Timers, described)
		}
	}
}

// addOwnership notes the ways in which an effect may give an object an owner, other than by a write of its kind.
func addOwnership(d *digest.Controller, effect *flow.Effect) {
	switch {
	case effect.Op == framework.SetOwner:
		for _, kind := range effect.Kinds() {
			if !slices.Contains(d.Adopts, kind) {
				d.Adopts = append(d.Adopts, kind)
			}
		}
	case effect.Action&flow.Writes != 0 && !effect.Has(framework.StatusOnly):
		isOfNoKind := func(object *flow.Object) bool { return !object.API.Own && !framework.IsKnown(object.API.Kind) }
		isBlind := effect.Op == framework.KubeHelper || len(effect.Kinds()) == 0 || slices.ContainsFunc(effect.Objects, isOfNoKind)
		d.WritesBlindly = d.WritesBlindly || isBlind && (!effect.Own || effect.Op == framework.KubeHelper)
	case effect.Action&flow.CallsOutOfView != 0:
		d.WritesBlindly = d.WritesBlindly || slices.ContainsFunc(effect.Args, func(arg *flow.Value) bool {
			return slices.ContainsFunc(arg.Objects(), func(object *flow.Object) bool { return object.Holder() != nil })
		})
	}
}

// ExternalCall returns the call that a reader would name for an external effect. For a bare HTTP
// request that is the call into the client package that makes it.
func ExternalCall(effect *flow.Effect) flow.Site {
	if request := effect.Request(); request != nil {
		return request.Site
	}
	if effect.Role != framework.HTTPRequest {
		return effect.Site
	}
	for site := range effect.Stack() {
		if site.Frame.Func.Package != effect.Frame.Func.Package {
			return site
		}
	}
	if effect.Frame.Caller.IsValid() {
		return effect.Frame.Caller
	}
	return effect.Site
}
