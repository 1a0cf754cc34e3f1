package missingrbac

import (
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

// addMarker puts a marker below the imports. A fix cannot leave the main package.
func addMarker(e *edit.Editor, missing query.MissingGrant) []analysis.SuggestedFix {
	if !missing.Resource.HasGroup || missing.Ignored.At.IsValid() {
		return nil
	}
	e.InsertBelowImports(missing.Resource.Grant(missing.Verbs).Marker())
	return e.Fix("Add an RBAC marker for " + missing.Resource.String())
}
