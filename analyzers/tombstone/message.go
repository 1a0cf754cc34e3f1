package tombstone

import (
	"fmt"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

func describe(c *rule.ModelContext, added wiring.Registration, f fault) (report.Finding, bool) {
	cause := f.rejection
	if f.handover.IsValid() {
		cause = f.handover
	}
	site, ok := c.Place(cause)
	if !ok {
		site, ok = added.Site, added.Frame.Func.Package == c.Path
	}
	subject, remedy := "the delete handler", "unwrap it first"
	if f.inFilter {
		subject = "the handler's filter"
	}
	if f.handover.IsValid() {
		subject = fmt.Sprintf("the delete handler passes its argument on to %s, which", f.rejection.Frame.Func.Name)
	}
	action := "calls " + model.CallName(f.rejection)
	switch instr := f.rejection.Instr(); {
	case assertsPointer(f.rejection):
		action, remedy = "tests for a pointer to a tombstone", "test for the value type"
	case instr.Op == ir.Assert:
		action = "expects " + typeName(instr.Type)
	case instr.Call.Meaning.Role == framework.KeyFunc && !f.handover.IsValid():
		remedy = "call " + framework.TombstoneKeyPrefix + instr.Call.Name
	}
	consequence := "that deletion is lost"
	if f.panics {
		consequence = "it panics"
	}
	finding := report.Finding{At: site.Position(), Message: fmt.Sprintf(
		"%s %s, but a deletion that the watch missed arrives as a %s value, so %s; %s", subject, action, framework.TombstoneType, consequence, remedy)}
	finding.Add(added, "the handler is added here")
	if f.handover.IsValid() {
		finding.Add(f.handover, "the tombstone is passed on as it is")
	}
	finding.Add(f.rejection, "this fails for a tombstone")
	finding.Fixes = fix(c, f, site)
	return finding, ok
}

func typeName(t *ir.Type) string {
	name := t.Name[strings.LastIndexByte(t.Name, '.')+1:]
	switch {
	case name == "":
		return "the object itself"
	case t.Shape == ir.Pointer:
		return "a *" + name
	}
	return "the type " + name
}
