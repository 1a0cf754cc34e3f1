package deadwatch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// selfComparisons reports update predicates and handlers that compare one object of the event with itself.
func selfComparisons(c *rule.ModelContext) []report.Finding {
	var findings []report.Finding
	for _, fn := range c.Unit.Funcs {
		c.Guard(fn, func() {
			if reaction := c.ReactToUpdate(fn); reaction != nil {
				findings = append(findings, judge(c, reaction)...)
			}
		})
	}
	for _, added := range c.Registrations() {
		c.Guard(added.Frame.Func, func() {
			findings = append(findings, judge(c, c.React(added.Handler, framework.UpdateEvent, added.Kind))...)
		})
	}
	return findings
}

func judge(c *rule.ModelContext, reaction *wiring.Reaction) []report.Finding {
	for _, run := range reaction.Runs {
		for _, site := range slices.Concat(slices.Collect(run.Root.Sites(ir.Binary)), slices.Collect(run.Root.Sites(ir.Invoke))) {
			x, y := compared(site)
			age, fields := x.EventFields()
			otherAge, otherFields := y.EventFields()
			if age == flow.NoEvent || age != otherAge || !slices.Equal(fields, otherFields) || slices.ContainsFunc(fields, isElement) ||
				isCallback(site.Frame) || readsOther(run, age) {
				continue
			}
			// A filter on the new object alone may compare its parts in the helpers that it calls.
			if age == flow.New && site.Frame.Depth > 1 {
				continue
			}
			// A helper that compares its two arguments is not at fault.
			at, _ := site.In(run.Root)
			if at.Frame.Func.Synthetic {
				at, _ = site.In(run.Root.Step(at.Reg).Callees[0])
			}
			if at, ok := c.Place(at); ok {
				used, unused := "old", "new"
				if age == flow.New {
					used, unused = unused, used
				}
				finding := report.Finding{At: at.Position(), Message: fmt.Sprintf(
					"compares the update's %s object with itself, so it never sees a change; take one side from the %s object", used, unused)}
				finding.Add(site, "both sides come from the %s object", used)
				return []report.Finding{finding}
			}
		}
	}
	return nil
}

// isElement reports whether a field lies in a list, two members of which may well be compared.
func isElement(field string) bool { return strings.Contains(field, "[]") }

// isCallback reports whether a library runs a frame, as a search does for each member of a list.
func isCallback(frame *flow.Frame) bool {
	return frame.Caller.IsValid() && frame.Caller.Step().Effect != nil
}

// compared returns the operands of a test for equality, or nils.
func compared(site flow.Site) (x, y *flow.Value) {
	if instr := site.Instr(); instr.Op == ir.Binary && (instr.Name == "==" || instr.Name == "!=") {
		return site.Operand(0), site.Operand(1)
	}
	if effect := site.Step().Effect; effect != nil && effect.Op == framework.Equal {
		return effect.Argument(effect.Arg), effect.Argument(effect.Arg + 1)
	}
	return nil, nil
}

// readsOther reports whether the event's other object is read at all, a test for nil aside.
// If it is, then a comparison within one object may well be meant.
func readsOther(run *flow.Run, age flow.Age) bool {
	for _, op := range []ir.Op{ir.Field, ir.Invoke} {
		for site := range run.Root.Sites(op) {
			if step := site.Step(); step.Followed || step.Effect != nil && step.Effect.Op == framework.Log {
				continue
			}
			for i := range site.Instr().Args {
				if other, _ := site.Operand(i).EventFields(); other != flow.NoEvent && other != age {
					return true
				}
			}
		}
	}
	return false
}
