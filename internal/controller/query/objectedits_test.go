package query_test

import (
	"fmt"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestUnstoredEdits(t *testing.T) {
	fates := map[query.EditFate]string{
		query.EditUnsaved: "unsaved", query.EditSentPlain: "plain", query.EditSentInUpsert: "upsert",
		query.EditSentAsStatus: "status", query.EditOverwritten: "overwritten",
	}
	checkAnswersByFunction(t, []string{"loststatus/subresources", "loststatus/unsaved"}, func(p *query.Package, note noteAnswer) {
		p.EachEditor(func(edits query.Edits) {
			for _, edit := range edits.Unstored {
				note(edit.At, edit.IsLost, fates[edit.Fate]+" "+edit.Field)
			}
		})
	}, map[string]string{
		"subresources.Debug":       "",
		"subresources.Resize":      "",
		"subresources.Validate":    "",
		"subresources.Heartbeat":   "",
		"subresources.RawPatch":    "",
		"subresources.Defaults":    "",
		"subresources.NamedStatus": "yes status Spec.Resources",
		"subresources.RawRequest":  "unknown unsaved Status.Phase",
		"subresources.Unmarked":    "unknown plain Status.Ready",
		"unsaved.Returns":          "yes unsaved Status.Phase",
		"unsaved.Fetches":          "yes unsaved Status.Message",
		"unsaved.HandsOver":        "unknown unsaved Status.Ready",
		"unsaved.MarkRead":         "unknown plain Status.Ready",
	})
}

func TestSelfPatches(t *testing.T) {
	checkAnswersByFunction(t, []string{"loststatus/subresources", "loststatus/patch"}, func(p *query.Package, note noteAnswer) {
		p.EachEditor(func(edits query.Edits) {
			for _, patch := range edits.SelfPatches {
				note(patch.At, patch.IsEmpty, fmt.Sprintf("copy=%t changes=%t", patch.LateCopy, patch.HasChanges))
			}
		})
	}, map[string]string{
		"subresources.Fetch": "yes copy=false changes=false",
		"patch.Itself":       "yes copy=false changes=true",
		"patch.CopiedLast":   "yes copy=true changes=true",
	})
}
