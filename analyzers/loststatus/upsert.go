package loststatus

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// lostMutations finds a status that is set in the function given to a create-or-update helper,
// of a kind whose status the run never writes.
func (s *scope) lostMutations(hasSubresource func(framework.Kind) bool) []report.Finding {
	var findings []report.Finding
	for _, upsert := range s.run.Effects {
		if upsert.Op != framework.Upsert || upsert.Has(framework.WithStatus) || len(upsert.Objects) != 1 {
			continue
		}
		object := upsert.Objects[0]
		store, path := statusStore(upsert, object)
		if path == "" || !hasSubresource(object.API.Kind) || slices.ContainsFunc(s.run.Effects, func(write *flow.Effect) bool {
			return write.Has(framework.StatusOnly|framework.WithStatus) && mayBeOfKind(write, object.API.Kind)
		}) {
			continue
		}
		if at, ok := s.place(store); ok {
			finding := report.Finding{At: at, Message: fmt.Sprintf(
				"%s is set for %s, which ignores the status of a %s, so the change is lost; write the status afterwards",
				path, upsert.Name(), object.API.Kind.Name())}
			finding.Add(upsert, "this saves all but the status")
			findings = append(findings, finding)
		}
	}
	return findings
}

// statusStore returns the first store of an upsert's function to the object's status, and the field that it sets.
func statusStore(upsert *flow.Effect, object *flow.Object) (flow.Site, string) {
	for _, mutate := range upsert.Step().Callees {
		for store := range mutate.Sites(ir.Store) {
			location := store.Operand(0).Only()
			if location != nil && location.Holder() == object && flow.PartOf(location.Path()) == flow.Status && store.Frame == mutate {
				return store, location.Path()
			}
		}
	}
	return flow.Site{}, ""
}
