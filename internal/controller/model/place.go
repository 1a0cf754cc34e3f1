package model

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Place returns the innermost place on the way to site that lies in this package.
func (p *Package) Place(site flow.Site) (flow.Site, bool) {
	for at := range site.Stack() {
		if fn := at.Frame.Func; fn.Package == p.Path && !fn.Synthetic {
			return at, true
		}
	}
	return flow.Site{}, false
}

// Place returns where to report something that the pass alone shows: at site or the call in this
// package that leads to it, or else at the wiring, if no import has seen that part of the pass.
func (p *Reconcile) Place(site flow.Site) (source.Position, bool) {
	return p.place(site, func(digest.Controller) bool { return true })
}

// PlaceWired is Place for something that shows only once the watches are known.
func (p *Reconcile) PlaceWired(site flow.Site) (source.Position, bool) {
	return p.place(site, func(imported digest.Controller) bool { return imported.Resolved() })
}

// PlaceUnwoken is Place for something that shows only once no source may bring the key back at any time.
func (p *Reconcile) PlaceUnwoken(site flow.Site) (source.Position, bool) {
	if p.IsJudgedForAnyKind(site) {
		return source.Position{}, false
	}
	return p.place(site, knowsItsSources)
}

func knowsItsSources(imported digest.Controller) bool {
	_, _, mayBeWoken := imported.UnknownSource()
	return !mayBeWoken
}

// IsJudgedForAnyKind reports whether a change lies in an import's generic controller, to which this package adds a kind and no remote call.
func (p *Reconcile) IsJudgedForAnyKind(site flow.Site) bool {
	isGeneric := func(d digest.Controller) bool {
		return d.Partial && d.ReconcileAt == p.Work.Func.At && len(d.Watches) > 0 && knowsItsSources(d)
	}
	isHandedIn := func(effect *flow.Effect) bool {
		if effect.Action&flow.Remote == 0 {
			return false
		}
		for call := range effect.Frame.Caller.Stack() {
			if call.Frame.Depth >= p.Work.Depth && call.Instr().Call != nil && call.Instr().Call.Dispatch != ir.Static {
				return true
			}
		}
		return false
	}
	_, isHere := p.pkg.Place(site)
	return !isHere && site.Actions()&flow.Changes != 0 && slices.ContainsFunc(p.pkg.Imported, isGeneric) && !slices.ContainsFunc(p.Run.Effects, isHandedIn)
}

// IsWiringJudged reports whether some wiring lies in an import that has resolved the controller and evaluated its watches.
func (p *Reconcile) IsWiringJudged(site flow.Site) bool {
	isUnevaluated := func(watch digest.Watch) bool { return len(watch.Unevaluated) > 0 }
	return site.Frame.Func.Package != p.pkg.Path && p.pkg.importsController(p.Work, func(d digest.Controller) bool {
		return d.Resolved() && !slices.ContainsFunc(d.Watches, isUnevaluated)
	})
}

// importsController reports whether an import has followed the whole of a controller whose work is in frame, and that matches.
func (p *Package) importsController(work *flow.Frame, matches func(digest.Controller) bool) bool {
	return slices.ContainsFunc(p.Imported, func(d digest.Controller) bool { return d.ReconcileAt == work.Func.At && !d.Partial && matches(d) })
}

func (p *Reconcile) place(site flow.Site, judged func(digest.Controller) bool) (source.Position, bool) {
	hasJudged := func(d digest.Controller) bool { return judged(d) && !isInjected(&d, site.Frame) }
	if own, ok := p.pkg.Place(site); ok {
		if own != site {
			if inner := p.forwardedTo(); inner != nil && own == inner.Caller && p.pkg.importsController(inner, hasJudged) {
				return source.Position{}, false
			}
		}
		return own.Position(), true
	}
	seen := p.pkg.importsController(p.Work, hasJudged)
	if own, ok := p.pkg.Place(p.Site); ok && !seen && p.Work.Func.Package != p.pkg.Path && !p.pkg.Program.IsForeign(p.Work.Func.Package) {
		return own.Position(), true
	}
	return source.Position{}, false
}

// forwardedTo returns the reconcile function of another package, if the work does nothing but call that and return its results.
func (p *Reconcile) forwardedTo() (inner *flow.Frame) {
	fn := p.Work.Func
	last := flow.Site{Frame: p.Work, Reg: ir.Reg(len(fn.Instrs) - 1)}
	if len(fn.Blocks) != 1 || last.Instr().Op != ir.Return {
		return nil
	}
	for _, reg := range fn.WithOp(ir.Invoke) {
		call := flow.Site{Frame: p.Work, Reg: reg}
		switch callees := call.Step().Callees; {
		case len(callees) == 1 && callees[0].Func.Entry.Framework == p.Framework && callees[0].Func.Package != fn.Package && flow.IsTailCall(call, last):
			inner = callees[0]
		case call.Actions()&^flow.ReadsClock != 0:
			return nil
		}
	}
	return inner
}
