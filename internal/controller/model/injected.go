package model

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// addBlindCall notes an effect that is only a guess at what some implementation does.
func addBlindCall(d *digest.Controller, effect *flow.Effect) {
	call := effect.Instr().Call
	if call == nil || call.Dispatch != ir.Dynamic || !call.Meaning.Has(framework.Guessed) || call.Interface == nil ||
		len(call.Interface.Methods) == 0 || framework.IsLibraryInterface(call.Interface.Name) {
		return
	}
	if at := effect.Position(); !slices.ContainsFunc(d.BlindCalls, func(known digest.BlindCall) bool { return known.At == at }) {
		d.BlindCalls = append(d.BlindCalls, digest.BlindCall{At: at, Name: call.Name, Methods: call.Interface.Methods, IsTakenForRemote: effect.Op.IsRemote()})
	}
}

// injects reports whether this package gives an import's controller a service that the import could not see,
// and some method that it thereby reaches makes remote calls. The pass is then followed again.
func (p *Package) injects(imported *digest.Controller, c *wiring.Controller) bool {
	services, acts := map[string]bool{}, false
	for _, call := range imported.BlindCalls {
		for _, decl := range p.Program.Implementers(&ir.Type{Methods: call.Methods}) {
			method := p.Program.Func(decl.Method(call.Name))
			services[decl.Type.Name], acts = true, acts || method != nil && method.Traits&ir.Acts != 0
		}
	}
	isGivenHere := func(object *flow.Object) bool {
		return object.Type != nil && services[object.Type.Name] && (!object.Site.IsValid() || object.Site.Beside(c.Site).Frame.Func.Package == p.Path)
	}
	return acts && slices.ContainsFunc(c.Entries, func(entry wiring.Entry) bool { return p.Holds(isGivenHere, entry.Captured()...) })
}

// isInjected reports whether a frame runs within a call whose body an import could not see.
func isInjected(imported *digest.Controller, frame *flow.Frame) bool {
	for call := range frame.Caller.Stack() {
		if slices.ContainsFunc(imported.BlindCalls, func(blind digest.BlindCall) bool { return blind.At == call.Position() }) {
			return true
		}
	}
	return false
}

// PlaceFor is Place for something that rests on a remote call, which an import may have had no notion of.
func (p *Reconcile) PlaceFor(site flow.Site, remote *flow.Effect) (source.Position, bool) {
	return p.place(site, func(imported digest.Controller) bool {
		imported.BlindCalls = slices.DeleteFunc(slices.Clone(imported.BlindCalls), func(call digest.BlindCall) bool { return call.IsTakenForRemote })
		return !isInjected(&imported, remote.Frame)
	})
}

// runsInjected reports whether the pass makes remote calls that an import could not see.
func (p *Reconcile) runsInjected(imported *digest.Controller) bool {
	return len(imported.BlindCalls) > 0 && slices.ContainsFunc(p.Run.Effects, func(effect *flow.Effect) bool {
		return effect.Action&flow.Remote != 0 && isInjected(imported, effect.Frame)
	})
}

// PlaceAround returns the wiring, for a site in an import's worker that bears on a remote call of this package's work.
// The import has judged that itself only if it took the work for a remote call.
func (p *Reconcile) PlaceAround(site flow.Site, remote *flow.Effect) (source.Position, bool) {
	_, isInWork := remote.In(p.Work)
	_, isBelowWork := site.In(p.Work)
	hasGuessed := func(imported digest.Controller) bool {
		return imported.Worker == p.Digest.Worker && len(imported.Externals) > 0
	}
	wired, isPlaced := p.pkg.Place(p.Site)
	isOwnWork := p.Work.Func.Package == p.pkg.Path && isInWork && !isBelowWork
	if !isPlaced || !isOwnWork || p.Framework != framework.ClientGo || p.pkg.Program.IsForeign(site.Frame.Func.Package) || slices.ContainsFunc(p.pkg.Imported, hasGuessed) {
		return source.Position{}, false
	}
	return wired.Position(), true
}
