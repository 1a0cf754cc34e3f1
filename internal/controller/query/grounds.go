package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// grounds is all that decides some tests. Unlike their origins it has what decides a flag or a phase, which is only set to constants.
type grounds struct {
	// reply is an external call whose answer is among them.
	reply *flow.Effect
	// progress holds the fields of other objects that change by themselves, and settings the rest.
	progress, settings []*flow.Object
	// own holds the fields of the reconciled object, as it was read.
	own        []*flow.Object
	readsClock bool
	// namesStage says that a state is compared with one that is named for being on the way, or for the goal.
	namesStage bool
	isUnknown  bool

	r    *review
	seen map[flow.Site]bool
}

// maxGrounds is how many values may go into some tests before their grounds are given up.
const maxGrounds = 300

func (r *review) groundsOf(tests []*paths.Event) *grounds {
	g := &grounds{r: r, seen: map[flow.Site]bool{}}
	for _, test := range tests {
		g.addTest(test.Site)
	}
	return g
}

func (g *grounds) addTest(test flow.Site) {
	if test.Instr().Args[0] == ir.NoReg || asksOfError(test) {
		return
	}
	state, _, _ := (&paths.Event{Kind: paths.Branched, Site: test}).Equates()
	g.namesStage = g.namesStage || framework.IsInterimState(state) || framework.IsReadyState(state)
	g.addValue(test.Frame, test.Instr().Args[0])
}

// addDeciders adds the tests on which a site depends within its function.
func (g *grounds) addDeciders(site flow.Site) {
	for _, test := range decidersOf(site) {
		if !g.seen[test] {
			g.seen[test] = true
			g.addTest(test)
			g.addDeciders(test)
		}
	}
}

func (g *grounds) addValue(frame *flow.Frame, reg ir.Reg) {
	site := flow.Site{Frame: frame, Reg: reg}
	if len(g.seen) > maxGrounds {
		g.isUnknown = true
		return
	}
	if reg == ir.NoReg || g.seen[site] || tellsOnlyFailure(site) {
		return
	}
	g.seen[site] = true
	for _, origin := range frame.Value(reg).Origins() {
		g.addOrigin(origin, site)
	}
	switch instr := site.Instr(); instr.Op {
	case ir.Not, ir.Binary, ir.Convert:
		for _, arg := range instr.Args {
			g.addValue(frame, arg)
		}
	case ir.Load, ir.Field, ir.Len:
		if value := frame.Value(reg); g.reply == nil && len(value.Origins()) == 0 {
			g.reply = g.r.decodedFrom(site)
		}
	case ir.Phi:
		g.addChoice(site)
	case ir.Extract:
		g.addResult(flow.Site{Frame: frame, Reg: instr.Args[0]}, int(instr.Index))
	case ir.Invoke:
		g.addResult(site, 0)
	}
}

// tellsOnlyFailure recognises a helper's flag that is the same whenever nothing fails. What follows from that is a Failure.
func tellsOnlyFailure(flag flow.Site) bool {
	step := flag.Step()
	if !flag.Instr().Type.Is(ir.Bool) || !step.Followed || len(step.Callees) != 1 {
		return false
	}
	returns := successesOf(step.Callees[0])
	if len(returns) != 1 {
		return false
	}
	fn := step.Callees[0].Func
	result := fn.Returned(returns[0].Reg, 0)
	return result != ir.NoReg && (fn.Instrs[result].Op == ir.Const || fn.Instrs[result].Op == ir.Zero)
}

// decodedFrom returns the last external call of the helper whose result a value is part of, if that helper reads nothing else.
// A reply loses its origin in a decoder that is not followed.
func (r *review) decodedFrom(part flow.Site) (call *flow.Effect) {
	for slices.Contains([]ir.Op{ir.Load, ir.Field, ir.Element, ir.Extract, ir.Convert, ir.Len}, part.Instr().Op) && part.Instr().Args[0] != ir.NoReg {
		part.Reg = part.Instr().Args[0]
	}
	if part.Instr().Op != ir.Invoke || part.Actions()&flow.Remote&^(flow.ReadsOutside|flow.MutatesOutside) != 0 {
		return nil
	}
	for _, effect := range r.model.Run.Effects {
		if within, _ := effect.In(part.Frame); effect.Op == framework.External && within == part {
			call = effect
		}
	}
	return call
}

// isChosen reports whether a value is one that code picks, and so tells of the tests that led there.
func isChosen(value *flow.Value, t *ir.Type) bool {
	return t.Is(ir.Bool) || len(value.Consts) > 0
}

func (g *grounds) addChoice(phi flow.Site) {
	fn := phi.Frame.Func
	if !isChosen(phi.Frame.Value(phi.Reg), phi.Instr().Type) {
		return
	}
	block := fn.BlockOf(phi.Reg)
	for _, arg := range phi.Instr().Args {
		g.addValue(phi.Frame, arg)
	}
	// Only the tests between the sides' parting and their meeting choose.
	parting := fn.Blocks[block].Dominator
	var addFrom func(from int32)
	addFrom = func(from int32) {
		last := flow.Site{Frame: phi.Frame, Reg: fn.Blocks[from].End - 1}
		if !fn.Dominates(parting, from) || g.seen[last] {
			return
		}
		if g.seen[last] = true; last.Instr().Op == ir.If && len(last.Instr().Args) > 0 {
			g.addTest(last)
		}
		for _, decider := range fn.Control().Deciders[from] {
			addFrom(decider)
		}
	}
	for _, pred := range fn.Blocks[block].Preds {
		addFrom(pred)
	}
}

func (g *grounds) addResult(call flow.Site, index int) {
	if call.Reg == ir.NoReg || call.Instr().Op != ir.Invoke || !call.Step().Followed {
		return
	}
	for _, callee := range call.Step().Callees {
		if index >= len(callee.Func.Results) || !isChosen(callee.Result(index), callee.Func.Results[index]) {
			continue
		}
		returns := successesOf(callee)
		for _, returned := range returns {
			if g.addValue(callee, callee.Func.Returned(returned.Reg, index)); len(returns) > 1 {
				g.addDeciders(returned)
			}
		}
	}
}

func (g *grounds) addOrigin(origin *flow.Object, use flow.Site) {
	holder := origin.Holder()
	switch {
	case origin.Source == flow.Reply:
		if g.reply == nil {
			g.reply = origin.Made
		}
	case origin.Source == flow.Clock:
		g.readsClock = true
	case origin.Source == flow.Request, origin.Source == flow.Delay, holder != nil && origin.Part() == flow.Identity:
	case slices.Contains(g.progress, origin), slices.Contains(g.settings, origin):
	case isOwnField(origin):
		g.addOwn(origin, use)
	case holder == nil || holder.API.Read == nil || !framework.IsKnown(holder.API.Kind):
		g.isUnknown = true
	case origin.Part() == flow.Status, origin.Part() == flow.AnyPart, framework.IsFilledInLater(holder.API.Kind, origin.Path()):
		g.progress = append(g.progress, origin)
	default:
		g.settings = append(g.settings, origin)
	}
}

// addOwn takes a field of the status that the pass has set on its way for whatever went into it.
func (g *grounds) addOwn(field *flow.Object, use flow.Site) {
	if slices.Contains(g.own, field) {
		return
	}
	if g.own = append(g.own, field); field.Part() != flow.Status {
		return
	}
	for _, edit := range g.r.model.Run.Effects {
		if edit.Action != flow.Edits || !edit.Own || edit.Path != field.Path() || !alwaysPrecedes(edit.Site, use) {
			continue
		}
		for _, origin := range edit.Stored.Origins() {
			g.addOrigin(origin, edit.Site)
		}
		for site := range edit.Stack() {
			if _, isShared := use.In(site.Frame); isShared {
				break
			}
			g.addDeciders(site)
		}
	}
}

// alwaysPrecedes reports whether the call that leads to one site is made on every way to another.
func alwaysPrecedes(first, second flow.Site) bool {
	call := first.Beside(second)
	if !call.IsValid() {
		return false
	}
	later, _ := second.In(call.Frame)
	fn := call.Frame.Func
	return call.Reg < later.Reg && fn.Dominates(fn.BlockOf(call.Reg), fn.BlockOf(later.Reg))
}

// changesTo lists the changes that would alter some fields of other objects.
func (r *review) changesTo(fields []*flow.Object) (changes []awaited) {
	for _, field := range fields {
		object, change := field.Holder().API, wiring.Updated(field.Part())
		if field.Part() == flow.AnyPart || object.List && field.Path() == framework.ItemsField {
			change = wiring.Updated(flow.Status)
		}
		if next := (awaited{object.Kind, change, r.whoseIs(object.Read, change)}); !slices.Contains(changes, next) {
			changes = append(changes, next)
		}
	}
	return changes
}
