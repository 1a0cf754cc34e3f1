// Package loststatus reports changes to an object that no write carries to the API server.
package loststatus

import (
	_ "embed"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "loststatus", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(check)})

// scope is a reconcile pass, or a function that no pass reaches.
type scope struct {
	*rule.ModelContext
	run    *flow.Run
	graphs []*paths.Graph
	// whole says that nobody saves the object after the run.
	whole bool
	place func(flow.Site) (source.Position, bool)
}

func check(c *rule.ModelContext) []report.Finding {
	var scopes []*scope
	for _, pass := range c.Reconciles {
		whole := !pass.Framework.SavesObject() && pass.Framework != framework.PolicyMachinery
		scopes = append(scopes, &scope{c, pass.Run, pass.Graphs(), whole, pass.Place})
	}
	scopes = append(scopes, otherScopes(c)...)

	// A write to the status of a kind shows its subresource as well as a marker does.
	written := map[framework.Kind]bool{}
	for _, s := range scopes {
		for _, effect := range s.run.Effects {
			if kinds := effect.Kinds(); effect.Has(framework.StatusOnly) && len(kinds) == 1 {
				written[kinds[0]] = true
			}
		}
	}
	hasSubresource := func(kind framework.Kind) bool {
		has := c.Program.KindFacts(kind).HasStatusSubresource
		return has == framework.Yes || has == framework.Unknown && written[kind]
	}
	var findings []report.Finding
	for _, s := range scopes {
		c.Guard(s.run.Root.Func, func() {
			for _, finding := range slices.Concat(s.emptyPatches(), s.lostEdits(hasSubresource), s.lostMutations(hasSubresource)) {
				if !slices.ContainsFunc(findings, func(f report.Finding) bool { return f.At == finding.At }) {
					findings = append(findings, finding)
				}
			}
		})
	}
	return findings
}

// otherScopes runs the functions that edit and write an object outside any pass: handlers, timers, commands.
func otherScopes(c *rule.ModelContext) []*scope {
	inPass := map[*ir.Func]bool{}
	for _, pass := range c.Reconciles {
		for frame := range pass.Run.Root.Frames() {
			inPass[frame.Func] = true
		}
	}
	place := func(site flow.Site) (source.Position, bool) {
		own, ok := c.Place(site)
		if !ok {
			return source.Position{}, false
		}
		return own.Position(), true
	}
	// A heap of its own keeps these runs from changing what other rules see.
	world := flow.NewWorld(c.Program)
	var scopes []*scope
	for _, fn := range c.Unit.Funcs {
		if inPass[fn] || fn.Synthetic || fn.Anonymous && world.Entered(fn) || fn.Weight > maxWeight || !editsObject(fn) || !writes(c.Program, fn, 2) {
			continue
		}
		c.Guard(fn, func() {
			args := make([]*flow.Value, len(fn.Params))
			for i, t := range fn.Params {
				if framework.IsKnown(t.Kind) && !t.List && t.Shape == ir.Pointer {
					args[i] = world.APIValue(flow.APIObject{Kind: t.Kind, Own: true})
				}
			}
			run := world.Call(flow.Callable{Func: fn}, args, flow.Options{})
			graphs := []*paths.Graph{paths.Walk(run, paths.Scenario{})}
			if run.Root.Actions&flow.SeesDeletion != 0 {
				graphs = append(graphs, paths.Walk(run, paths.Scenario{Deleting: true}))
			}
			scopes = append(scopes, &scope{c, run, graphs, false, place})
		})
	}
	return scopes
}

// maxWeight leaves out functions that start a whole program.
const maxWeight = 20_000

// editsObject reports whether fn stores to a status or a spec, hands one to a call, or computes a patch.
func editsObject(fn *ir.Func) bool {
	inPart := func(reg ir.Reg) bool {
		for ; reg != ir.NoReg; reg = fn.Instrs[reg].Args[0] {
			instr := &fn.Instrs[reg]
			if instr.Op != ir.Field && instr.Op != ir.Element && instr.Op != ir.Load {
				break
			}
			if instr.Op == ir.Field && instr.Owner.Kind != "" {
				return instr.Name == framework.StatusField || instr.Name == framework.SpecField
			}
		}
		return false
	}
	for i := range fn.Instrs {
		switch instr := &fn.Instrs[i]; {
		case instr.Call != nil && instr.Call.Meaning.Role == framework.PatchBase:
			return true
		case len(instr.Args) == 0 || instr.Args[0] == ir.NoReg:
		case instr.Op == ir.Store || instr.Op == ir.MapStore || instr.Call != nil && fn.Instrs[instr.Args[0]].Op == ir.Field:
			if inPart(instr.Args[0]) {
				return true
			}
		}
	}
	return false
}

// writes reports whether fn updates or patches an object within so many calls.
func writes(program *ir.Program, fn *ir.Func, depth int) bool {
	for i := 0; fn.Traits&ir.Acts != 0 && i < len(fn.Instrs); i++ {
		instr := &fn.Instrs[i]
		if instr.Call != nil && (instr.Call.Meaning.Op == framework.Update || instr.Call.Meaning.Op == framework.Patch) {
			return true
		}
		if callee := program.Callee(instr); callee != nil && depth > 0 && writes(program, callee, depth-1) {
			return true
		}
	}
	return false
}
