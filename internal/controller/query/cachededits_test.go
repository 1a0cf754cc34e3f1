package query_test

import (
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestCachedEdits(t *testing.T) {
	checkAnswersByFunction(t, []string{"cachemutation/stores"}, func(p *query.Package, note noteAnswer) {
		for _, edit := range p.CachedEdits() {
			note(edit.At, edit.ChangesCache, edit.Reader)
		}
	}, map[string]string{
		"stores.OwnField":             "no List",
		"stores.OwnLister":            "no Get",
		"stores.OwnThroughHelper":     "no first",
		"stores.UnknownStore":         "unknown List",
		"stores.WatchedThroughHelper": "yes first",
		"stores.Reflected":            "yes first",
		"stores.Mirrored":             "yes first",
		"stores.InMap":                "yes first",
		"stores.Captured":             "yes first",
	})
}
