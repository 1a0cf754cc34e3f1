// Package queueprotocol reports workers that break the contract of their work queue.
package queueprotocol

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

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
var Analyzer = rule.New(&rule.Rule{Name: "queueprotocol", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

// worker is one turn of a loop that takes keys from a queue.
type worker struct {
	*model.Reconcile
	context *rule.ModelContext
	get     *flow.Effect
}

func check(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	get := pass.QueueGet()
	if get == nil || pass.NotDeleting == nil || pass.NotDeleting.Exhausted {
		return nil
	}
	w := &worker{pass, c, get}
	return slices.Concat(w.missingDone(), w.missingForget(), w.needlessForget())
}

// place leaves what a shared worker does itself to that worker's own package.
func (w *worker) place(site flow.Site, message string) (report.Finding, bool) {
	own, ok := w.context.Place(site)
	if !ok || w.get.Frame.Func.Package != w.context.Path && site.Frame == w.get.Frame {
		return report.Finding{}, false
	}
	return report.Finding{At: own.Position(), Message: message}, true
}

func (w *worker) queueName() string { return cmp.Or(fieldName(w.Queue.Only()), "the queue") }

// fieldName returns the field that holds a queue, or "" for one in a variable, a slice or a map.
func fieldName(queue *flow.Object) string {
	if queue == nil || strings.HasPrefix(queue.Label(), "[") {
		return ""
	}
	return queue.Label()
}

// isOn reports whether a call with the given op is made on the worker's queue: certainly, or
// perhaps, since two unknown values can be one queue.
func (w *worker) isOn(effect *flow.Effect, op framework.Op) paths.Certainty {
	if effect.Op != op || len(effect.Args) == 0 {
		return paths.No
	}
	own, other := w.Queue.Only(), effect.Args[0].Only()
	switch {
	case own != nil && own == other, len(w.Queue.Objects()) > 0 && slices.Equal(w.Queue.Objects(), effect.Args[0].Objects()):
		return paths.Yes
	case fieldName(own) != "" && fieldName(other) != "" && fieldName(own) != fieldName(other) &&
		(own.Made != nil) == (other.Made != nil) && !other.Within(own):
		return paths.No
	}
	return paths.Maybe
}

func (w *worker) may(event *paths.Event, op framework.Op) bool {
	return event.Kind == paths.Acted && w.isOn(event.Effect, op) != paths.No
}

// mayHide reports whether op may be done where the paths do not show it: on another goroutine,
// by code out of view, or by a function that this turn does not call.
func (w *worker) mayHide(op framework.Op) bool {
	for _, effect := range w.Run.Effects {
		isShown := func(event *paths.Event) bool { return event.Effect == effect }
		if w.isOn(effect, op) != paths.No && !w.isPostponed(effect) && !slices.ContainsFunc(w.NotDeleting.Events(), isShown) {
			return true
		}
		takesQueue := slices.ContainsFunc(effect.Args, func(arg *flow.Value) bool { return arg.Only() != nil && arg.Only() == w.Queue.Only() })
		if effect.Action == flow.CallsOutOfView && (takesQueue || effect.Frame == w.get.Frame && len(effect.Instr().Call.Results) == 0) {
			return true
		}
	}
	return len(w.elsewhere(op)) > 0
}

// elsewhere lists the calls on the queue's field in the functions that this turn does not run.
func (w *worker) elsewhere(op framework.Op) (sites []flow.Site) {
	owner, field := fieldOf(w.get.Frame.Func, w.get.Instr().Args[0])
	ran := map[*ir.Func]bool{}
	for frame := range w.Run.Root.Frames() {
		ran[frame.Func] = true
	}
	for _, fn := range w.context.Unit.Funcs {
		for reg := 0; reg < len(fn.Instrs) && !ran[fn] && field != ""; reg++ {
			if instr := &fn.Instrs[reg]; instr.Call != nil && instr.Call.Meaning.Op == op && len(instr.Args) > 0 {
				if o, f := fieldOf(fn, instr.Args[0]); o == owner && f == field {
					sites = append(sites, flow.Site{Frame: &flow.Frame{Func: fn}, Reg: ir.Reg(reg)})
				}
			}
		}
	}
	return sites
}

// fieldOf names the field that a value was read from.
func fieldOf(fn *ir.Func, reg ir.Reg) (owner, field string) {
	for reg != ir.NoReg && (fn.Instrs[reg].Op == ir.Load || fn.Instrs[reg].Op == ir.Convert) {
		reg = fn.Instrs[reg].Args[0]
	}
	if reg == ir.NoReg || fn.Instrs[reg].Op != ir.Field {
		return "", ""
	}
	return fn.Instrs[reg].Owner.Name, fn.Instrs[reg].Name
}

// findsNoKey matches the side on which what the queue gave is nil or of the wrong type.
func findsNoKey(test flow.Site, taken bool) bool {
	instr, fn := test.Instr(), test.Frame.Func
	switch instr.Op {
	case ir.Extract:
		assertion := flow.Site{Frame: test.Frame, Reg: instr.Args[0]}
		return !taken && assertion.Instr().Op == ir.Assert && isKey(assertion.Operand(0))
	case ir.Binary:
		return instr.Args[1] != ir.NoReg && fn.Instrs[instr.Args[1]].Op == ir.Zero && isKey(test.Operand(0)) && taken == (instr.Name == "==")
	}
	return false
}

func isKey(value *flow.Value) bool { return value.Only() != nil && value.Only().Source == flow.Request }
