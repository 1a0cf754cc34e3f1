package query

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// StatusWrite is a write to the status of a kind that shows no such subresource.
type StatusWrite struct {
	At     Position
	Phrase string
	Kind   framework.Kind
	// IsRefused says whether the API server answers it with NotFound.
	IsRefused Answer
}

func (e editor) writesToNoStatus() (writes []StatusWrite) {
	program := e.pkg.Program
	for _, write := range e.scope.WritesToNoStatus() {
		at, ok := e.place(write.Site)
		if !ok {
			continue
		}
		kind := write.Objects[0].API.Kind
		found := StatusWrite{At: at, Phrase: model.Describe(write), Kind: kind}
		switch {
		case framework.IsBuiltIn(kind):
			found.IsRefused = answer(Yes, write, "Kubernetes serves no status of %s", kind.WithArticle())
		case program.KindFacts(kind).Has(framework.DefinedByMarkers) || program.MarksStatusIn(kind.Package()):
			unmarked := answer(Yes, write, "markers define %s, and none gives it the subresource", kind.WithArticle())
			found.IsRefused = assuming(unmarked, digest.Premise{Claim: digest.DefinedWithoutStatus, Kind: kind})
		default:
			found.IsRefused = answer(Unknown, write, "the definition of %s may be written by hand", kind.WithArticle())
		}
		writes = append(writes, found)
	}
	return writes
}
