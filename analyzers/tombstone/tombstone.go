// Package tombstone reports delete handlers that panic on, or lose, a DeletedFinalStateUnknown.
package tombstone

import (
	_ "embed"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "tombstone", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(check)})

// fault is the way in which one handler or filter fails a tombstone.
type fault struct {
	*walk
	// rejection is the assertion or call that fails. It lies in a worker if handover is valid.
	rejection, handover flow.Site
	panics, inFilter    bool
}

func check(c *rule.ModelContext) []report.Finding {
	var findings []report.Finding
	for _, added := range c.Registrations() {
		c.Guard(added.Frame.Func, func() {
			for _, found := range faults(c, added) {
				finding, ok := describe(c, added, found)
				if ok && !slices.ContainsFunc(findings, func(other report.Finding) bool { return other.At == finding.At }) {
					findings = append(findings, finding)
				}
			}
		})
	}
	return findings
}

func faults(c *rule.ModelContext, added wiring.Registration) (found []fault) {
	runs := c.React(added.Handler, framework.DeleteEvent, added.Kind).Runs
	if len(runs) > 0 && added.Handler.Role() == framework.FilteredHandler {
		for _, filter := range flow.Callables(c.World.Field(flow.Ref(added.Handler), framework.FilterField)) {
			w, results := start(c.World.Call(filter, nil, flow.Options{}))
			switch drops := member(results, 0) == unset; {
			case w.crash.IsValid():
				found = append(found, fault{walk: w, rejection: w.crash, panics: true, inFilter: true})
			case drops && len(w.rejections) > 0 && !w.unwrapped:
				found = append(found, fault{walk: w, rejection: w.rejections[0], inFilter: true})
			case drops || w.escaped:
				// The filter may keep tombstones from the handler on purpose.
				return nil
			}
		}
	}
	for _, run := range runs {
		w, _ := start(run)
		if f, ok := w.verdict(); ok {
			found = append(found, f)
		} else if f, ok := followHandovers(c, w); ok {
			found = append(found, f)
		}
	}
	return found
}

// start walks a function whose last parameter is the event's object.
func start(run *flow.Run) (*walk, []fact) {
	w, params := newWalk(nil), run.Root.Func.Params
	args := make([]fact, len(params))
	if last := len(params) - 1; last >= 0 && params[last].Shape == ir.Interface {
		args[last] = raw
	}
	return w, w.run(run.Root, args)
}

func (w *walk) verdict() (fault, bool) {
	if w.crash.IsValid() {
		return fault{walk: w, rejection: w.crash, panics: true}, true
	}
	if len(w.rejections) == 0 || w.escaped {
		return fault{}, false
	}
	last := w.rejections[len(w.rejections)-1]
	if call := last.Instr().Call; call != nil && call.Meaning.Role == framework.KeyFunc && (call.BlanksError() || w.skips && !w.enqueues) {
		return fault{walk: w, rejection: last}, true
	}
	if at := slices.IndexFunc(w.rejections, assertsPointer); at >= 0 {
		last = w.rejections[at]
	} else if last.Instr().Op == ir.Assert {
		last = w.rejections[max(slices.IndexFunc(w.rejections, wantsObject), 0)]
	}
	return fault{walk: w, rejection: last}, !w.unwrapped && w.skips && !w.enqueues && len(w.handovers) == 0
}

// wantsObject is false for a test for a string or the like, which the object itself fails too.
func wantsObject(site flow.Site) bool {
	return site.Instr().Op != ir.Assert || site.Instr().Type.IsReference()
}

// assertsPointer recognises a test for *DeletedFinalStateUnknown, which informers never send.
func assertsPointer(site flow.Site) bool {
	return site.Instr().Op == ir.Assert && framework.RoleOf(site.Instr().Type.Name) == framework.Tombstone
}

// followHandovers goes on in the workers that take the tombstone from a queue, bare or in a field.
func followHandovers(c *rule.ModelContext, handler *walk) (fault, bool) {
	if handler.unwrapped || handler.escaped {
		return fault{}, false
	}
	var first fault
	for _, handover := range handler.handovers {
		arrives := func(site flow.Site) bool { return receives(site, handover) }
		for _, pass := range c.Reconciles {
			for frame := range pass.Run.Root.Frames() {
				if !hasSite(frame, arrives) {
					continue
				}
				w := newWalk(arrives)
				w.run(frame, nil)
				if w.unwrapped || w.escaped {
					return fault{}, false
				}
				// What else the worker adds to queues is no stand-in for the deletion.
				w.enqueues = false
				if f, ok := w.verdict(); ok && first.walk == nil {
					first, first.walk, first.handover = f, handler, handover
				}
			}
		}
	}
	return first, first.walk != nil
}

func hasSite(frame *flow.Frame, matches func(flow.Site) bool) bool {
	for reg := range frame.Func.Instrs {
		if matches(flow.Site{Frame: frame, Reg: ir.Reg(reg)}) {
			return true
		}
	}
	return false
}

// receives reports whether site takes from the queue, or reads the field, that handover fills.
func receives(site, handover flow.Site) bool {
	instr := site.Instr()
	if handover.Instr().Op != ir.Store {
		return instr.Call != nil && instr.Call.Meaning.Op == framework.QueueGet &&
			site.Operand(0).Only() != nil && site.Operand(0).Only() == handover.Operand(0).Only()
	}
	if instr.Op != ir.Load || instr.Args[0] == ir.NoReg {
		return false
	}
	read, written := &site.Frame.Func.Instrs[instr.Args[0]], &handover.Frame.Func.Instrs[handover.Instr().Args[0]]
	return read.Op == ir.Field && read.Name == written.Name && read.Owner.Name != "" && read.Owner.Name == written.Owner.Name
}
