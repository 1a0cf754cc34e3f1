// Package resultwitherror reports delays that an error returned beside them defeats.
package resultwitherror

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "resultwitherror", Severity: rule.Warning, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

func check(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	switch {
	case len(pass.Run.Timers) == 0:
		return nil
	case pass.Framework == framework.ControllerRuntime:
		return checkResults(c, pass)
	case pass.Framework == framework.ClientGo || pass.Framework.RetriesErrors():
		return checkQueue(pass)
	}
	return nil
}

// exits groups the ways in which each return of a pass is taken.
type exits map[flow.Site][]*paths.Event

func exitsOf(pass *model.Reconcile) exits {
	all := exits{}
	for _, graph := range pass.Graphs() {
		for _, event := range graph.Events() {
			if event.Kind == paths.Returned {
				all[event.Site] = append(all[event.Site], event)
			}
		}
	}
	return all
}

// always reports whether a return meets a test however it is reached.
func (e exits) always(site flow.Site, test func(*paths.Event) bool) bool {
	return !slices.ContainsFunc(e[site], func(event *paths.Event) bool { return !test(event) })
}

// everywhere is always, for every call of the function that holds the return.
func (e exits) everywhere(site flow.Site, test func(*paths.Event) bool) bool {
	for other := range e {
		if other.Frame.Func == site.Frame.Func && other.Reg == site.Reg && !e.always(other, test) {
			return false
		}
	}
	return true
}

func checkResults(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	pairs := func(event *paths.Event) bool {
		return event.Error == paths.Yes && (event.Delay == paths.Yes || event.Delay == paths.Maybe && spellsDelay(pass, event))
	}
	// The state is the innermost return of a delay with an error; its callers only forward the pair.
	step := func(pair, event *paths.Event, next func(*paths.Event)) {
		switch {
		case event.Kind == paths.Unfollowed:
			return
		case event.Kind == paths.Returned && pair == nil && pairs(event):
			pair = event
		}
		next(pair)
	}
	var ignored []paths.End[*paths.Event]
	honoured := map[flow.Site]bool{}
	for _, graph := range pass.Graphs() {
		for _, end := range paths.Trace(graph, nil, step) {
			switch {
			case end.State == nil || end.Return.Delay == paths.No:
			case end.Return.Error == paths.Yes:
				ignored = append(ignored, end)
			default:
				honoured[end.State.Site] = true
			}
		}
	}
	exits := exitsOf(pass)
	var findings []report.Finding
	for _, end := range ignored {
		site := end.State.Site
		if honoured[site] || !exits.always(site, pairs) {
			continue
		}
		if !exits.everywhere(site, pairs) && site.Frame.Caller.IsValid() {
			// A helper that builds results is right for its other callers.
			site = site.Frame.Caller
		}
		if home := pass.Work.Func.Package; home != c.Path && site.Frame.Func.Package == home {
			// The reconciler's own package shows this without the wiring.
			continue
		}
		if at, ok := pass.Place(site); ok {
			finding := report.Finding{At: at, Message: resultMessage(pass, end.Return)}
			if end.State.Position() != at {
				finding.Add(end.State, "%s returns both", end.State.Frame.Func.Name)
			} else if !end.Return.Terminal {
				finding.Fixes = dropDelay(c.Pass, at)
			}
			if end.Return.Position() != at {
				finding.Add(end.Return, "both reach controller-runtime, which looks only at the error")
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

// spellsDelay reports whether a return fills in its own Result with a setting or a computed delay,
// as against one that it was handed, which may well be zero beside an error.
func spellsDelay(pass *model.Reconcile, returned *paths.Event) bool {
	fn := returned.Frame.Func
	return slices.ContainsFunc(pass.Run.Timers, func(timer flow.Timer) bool {
		if timer.Frame != returned.Frame || timer.Instr().Op != ir.Store || fn.BlockOf(timer.Reg) != fn.BlockOf(returned.Reg) {
			return false
		}
		delay := timer.Instr().Args[1]
		if delay == ir.NoReg {
			return false
		}
		if instr := &fn.Instrs[delay]; instr.Op == ir.Load && instr.Args[0] != ir.NoReg {
			address := &fn.Instrs[instr.Args[0]]
			return address.Op == ir.Global || address.Op == ir.Field && address.Name != framework.RequeueAfterField
		}
		return fn.Instrs[delay].Op == ir.Binary || fn.Instrs[delay].Op == ir.Invoke
	})
}

func resultMessage(pass *model.Reconcile, end *paths.Event) string {
	if end.Terminal {
		return fmt.Sprintf("the delay is ignored beside a terminal error, so %s is not retried at all; return either the delay or the error", pass.Subject())
	}
	return fmt.Sprintf("the delay is ignored beside a non-nil error, so %s is retried with back-off instead; return either the delay or the error", pass.Subject())
}
