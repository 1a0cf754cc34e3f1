package saving

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// upsertLosses finds a status that is set in the function given to a create-or-update helper,
// of a kind whose status the run never writes. A helper that does patch the status still creates without it.
func (s *Scope) upsertLosses() (losses []Loss) {
	for _, upsert := range s.Run.Effects {
		if upsert.Op != framework.Upsert || upsert.Has(framework.DryRun) || len(upsert.Objects) != 1 {
			continue
		}
		object, patchesStatus := upsert.Objects[0], upsert.Has(framework.WithStatus)
		store, path := statusStore(upsert, object)
		isSavedApart := func(write *flow.Effect) bool { return write != upsert && mayWriteStatus(write, object.API.Kind) }
		switch {
		case path == "" || !s.mayHaveSubresource(object.API.Kind) || slices.ContainsFunc(s.Run.Effects, isSavedApart):
		case !patchesStatus:
			losses = append(losses, Loss{Way: SentInUpsert, Kind: object.API.Kind, Path: path, Edit: store, Call: upsert})
		case s.Pass != nil && object.API.Read == upsert && !upsert.Own && s.dropsFirstStatus(object.API.Kind):
			losses = append(losses, Loss{Way: SentInCreate, Kind: object.API.Kind, Path: path, Edit: store, Call: upsert, UntilNextPass: true})
		}
	}
	return losses
}

func mayWriteStatus(write *flow.Effect, kind framework.Kind) bool {
	return write.Has(framework.StatusOnly|framework.WithStatus|framework.OtherSubresource) && mayBeOfKind(write, kind)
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
