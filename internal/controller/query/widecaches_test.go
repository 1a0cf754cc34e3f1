package query_test

import (
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestWideCachesServeOthers(t *testing.T) {
	checkAnswersByFunction(t, []string{"unlabeledwatch/readers"}, func(p *query.Package, note noteAnswer) {
		for _, wide := range p.WideCaches() {
			if holds := wide.HoldsAll(); holds.Truth != query.Yes {
				t.Errorf("%s: HoldsAll is %s", wide.At, holds.Truth)
			}
			note(wide.At, wide.ServesOthers(), wide.Kind.Name())
		}
	}, map[string]string{
		"readers.Owns":           "no ConfigMap, no Pod, no Service, yes Job, yes Secret",
		"readers.StartsInformer": "yes Pod",
		"readers.FailsInstead":   "",
		"readers.MayFailInstead": "",
		"readers.ReadsElsewhere": "",
	})
}
