package query_test

import (
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestTombstoneRejections(t *testing.T) {
	harms := map[query.TombstoneHarm]string{query.Panics: "panics", query.SkipsWork: "skips", query.KeepsEntries: "keeps"}
	checkAnswersByFunction(t, []string{"tombstone/constants"}, func(p *query.Package, note noteAnswer) {
		p.EachDeleteHandler(func(handler query.DeleteHandler) {
			for _, rejection := range handler.Rejections() {
				note(rejection.At, rejection.Harms, harms[rejection.Harm]+" "+rejection.Name)
			}
		})
	}, map[string]string{
		"constants.notify":             "",
		"constants.Captured":           "",
		"constants.Queued":             "",
		"constants.NoWorkForDeletions": "",
		"constants.OwnCase":            "yes panics *Pod",
		"constants.Loop":               "yes skips *Pod",
		"constants.Entry":              "yes keeps *Pod",
		"constants.OutOfView":          "unknown skips *Pod",
	})
}
