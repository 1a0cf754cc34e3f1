// Package loststatus reports changes to an object that no write carries to the API server.
package loststatus

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

var (
	empty       = rule.Form{Name: "empty", Summary: "An object is changed, and patched against itself or a copy made afterwards."}
	overwritten = rule.Form{Name: "overwritten", Summary: "A reply replaces the changed status before that is written."}
	plain       = rule.Form{Name: "plain", Summary: "A changed status reaches only a plain Update, Patch or CreateOrUpdate."}
	spec        = rule.Form{Name: "spec", Summary: "A changed spec, or a custom resource's metadata, reaches only a write of the status."}
	unsaved     = rule.Form{Name: "unsaved", Summary: "The reconciled object's status is changed, and no write follows on any path."}
	finalizer   = rule.Form{Name: "finalizer", Off: true, Summary: "A finalizer is added in memory, and no write that could store it follows on any path."}
	created     = rule.Form{Name: "created", Off: true, Summary: "A new object is given a status, which Create drops."}
	postponed   = rule.Form{Name: "postponed", Off: true, Summary: "Only another pass would store a status that this one drops, and nothing starts one."}
	departing   = rule.Form{Name: "departing", Off: true, Summary: "A reply replaces a status that only a deletion sets, in the pass that removes the finalizer."}
	reverted    = rule.Form{Name: "reverted", Off: true, Summary: "The Create of a crossplane external client sets a status, which the reconciler puts back."}
	absent      = rule.Form{Name: "absent", Off: true, Summary: "The status is written of a kind that has no such subresource."}
	aliased     = rule.Form{Name: "aliased", Off: true, Summary: "The test for a change compares the object with itself, so the write is never made."}
	idle        = rule.Form{Name: "idle", Off: true, Summary: "An object is patched against itself with no change in view, which only fetches it."}
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "loststatus", Severity: rule.Error, Doc: doc, Check: check,
	Forms: []rule.Form{empty, overwritten, plain, spec, unsaved, finalizer, created, postponed, departing, reverted, absent, aliased, idle},
})

func check(c *rule.Context) {
	rule.EachReconcile(checkSnapshots)(c)
	c.EachEditor(func(edits query.Edits) {
		for _, patch := range edits.SelfPatches {
			c.ReportIf(patch.IsEmpty, describePatch(patch))
		}
		for _, write := range edits.WritesToNoStatus {
			c.ReportIf(write.IsRefused, report.Finding{Form: absent.Name, At: write.At, Message: fmt.Sprintf(
				"%s has no status subresource, so %s fails with NotFound and saves nothing; use a plain write, or give the kind the subresource", write.Kind.WithArticle(), write.Phrase)})
		}
		for _, edit := range edits.Unstored {
			form, message := describeEdit(edit)
			if edit.UntilNextPass {
				form = postponed
			} else if edit.IsOnRelease {
				form = departing
			}
			c.ReportIf(edit.IsLost, report.Finding{Form: form.Name, At: edit.At, Message: message, Fixes: useStatusWriter(c.Pass, edit.At, edit.Call)})
		}
	})
}

func checkSnapshots(c *rule.Context, r *query.Reconcile) {
	for _, snapshot := range r.AliasedSnapshots {
		c.Report(report.Finding{Form: aliased.Name, At: snapshot.At, Controller: r.Controller, Trace: snapshot.Trace, Message: fmt.Sprintf(
			"both sides of this comparison are the same %s in memory, so no change is ever saved; take a DeepCopy before changing the object", snapshot.Kind.Name())})
	}
}

func describePatch(patch query.SelfPatch) report.Finding {
	form, base := empty, "the object itself"
	if patch.LateCopy {
		base = "a copy made after the changes"
	}
	if !patch.HasChanges {
		form = idle
	}
	return report.Finding{Form: form.Name, At: patch.At, Message: fmt.Sprintf(
		"the base given to %s is %s, so the patch is empty and %s saves nothing; take a DeepCopy before changing the object", patch.Base, base, patch.Write)}
}

func describeEdit(edit query.UnstoredEdit) (rule.Form, string) {
	field, call, kind := edit.Field, edit.Call, edit.Kind.Name()
	switch edit.Fate {
	case query.EditOverwritten:
		return overwritten, fmt.Sprintf(
			"%s overwrites the unsaved %s with what the API server has, so the later write of the status does not store it; set the status after this call", call.Phrase, field)
	case query.EditSentPlain:
		return plain, fmt.Sprintf(
			"%s is changed and then sent by a plain %s, which ignores the status of %s, so the change is lost; save it with %s", field, call.Name, edit.Kind.WithArticle(), statusWrite(call))
	case query.EditSentInUpsert:
		return plain, fmt.Sprintf(
			"%s is set for %s, which ignores the status of %s, so the change is lost; write the status afterwards", field, call.Name, edit.Kind.WithArticle())
	case query.EditSentInCreate:
		return created, fmt.Sprintf(
			"%s is set for %s, but %s is created without its status, so the change is lost; write the status once it exists", field, call.Name, edit.Kind.WithArticle())
	case query.EditReverted:
		return reverted, fmt.Sprintf(
			"%s is set in Create, after which the managed reconciler puts the stored status back, so the change is lost; set it in Observe", field)
	case query.EditOfFinalizers:
		return finalizer, fmt.Sprintf(
			"the finalizer is added only in memory, so the %s can be deleted with no cleanup; save it with a plain Update or Patch", kind)
	case query.EditSentAsStatus:
		return spec, fmt.Sprintf(
			"%s is changed and then sent by %s, which saves nothing else, so the change is lost; save it with a plain Update or Patch", field, call.Phrase)
	}
	return unsaved, fmt.Sprintf(
		"%s of the %s is set and no write of its status follows, so the change is lost; save the status of this copy before returning", field, kind)
}

// statusWrite names the twin of a plain write that goes to the status.
func statusWrite(call query.DroppingCall) string {
	if call.OfClientset {
		return "Update" + framework.StatusWriterMethod
	}
	return framework.StatusWriterMethod + "()." + call.Name
}
