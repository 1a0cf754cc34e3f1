package saving

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// upsertLosses finds a status that is set in the function given to a create-or-update helper,
// of a kind whose status the run never writes.
func (s *Scope) upsertLosses() (losses []Loss) {
	for _, upsert := range s.Run.Effects {
		if upsert.Op != framework.Upsert || upsert.Has(framework.WithStatus|framework.DryRun) || len(upsert.Objects) != 1 {
			continue
		}
		object := upsert.Objects[0]
		writesStatus := func(write *flow.Effect) bool {
			return write.Has(framework.StatusOnly|framework.WithStatus|framework.OtherSubresource) && mayBeOfKind(write, object.API.Kind)
		}
		store, path := statusStore(upsert, object)
		if path != "" && s.mayHaveSubresource(object.API.Kind) && !slices.ContainsFunc(s.Run.Effects, writesStatus) {
			losses = append(losses, Loss{Way: SentInUpsert, Kind: object.API.Kind, Path: path, Edit: store, Call: upsert})
		}
	}
	return losses
}

// statusStore returns the first store of an upsert's function to the object's status, and the field that it sets.
func statusStore(upsert *flow.Effect, object *flow.Object) (flow.Site, string) {
	for _, mutate := range upsert.Step().Callees {
		for store := range mutate.Sites(ir.Store) {
			location := store.Operand(0).Only()
			if store.Frame == mutate && location.Holder() == object && flow.PartOf(location.Path()) == flow.Status {
				return store, location.Path()
			}
		}
	}
	return flow.Site{}, ""
}
