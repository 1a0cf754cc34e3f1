package query_test

import (
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestHiddenWrites(t *testing.T) {
	checkAnswersByFunction(t, []string{"selectormismatch/namespaces"}, func(p *query.Package, note noteAnswer) {
		for _, hidden := range p.HiddenWrites() {
			note(hidden.At, hidden.IsHidden, hidden.Write.Kind.Name()+" "+hidden.Failed.Key)
		}
	}, map[string]string{
		"namespaces.mixed":    "yes Service team",
		"namespaces.volumes":  "yes PersistentVolume tier",
		"namespaces.settings": "unknown ConfigMap team",
	})
}
