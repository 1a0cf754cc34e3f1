package model_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
)

func TestReadSources(t *testing.T) {
	got := map[string][]flow.ReadSource{}
	var guard sync.Mutex
	buildModel(t, "forgottenerror/wakers", func(pass *model.Reconcile) {
		guard.Lock()
		defer guard.Unlock()
		for _, effect := range pass.Run.Effects {
			if effect.Action == flow.Reads {
				got[pass.Digest.Reconcile] = append(got[pass.Digest.Reconcile], effect.Source)
			}
		}
	})

	// All but the last begin by getting their own Widget.
	for name, want := range map[string][]flow.ReadSource{
		"ReadsWatched":         {flow.SyncedCache, flow.SyncedCache},
		"ReadsOwnClient":       {flow.SyncedCache, flow.SyncedCache},
		"ReadsUnwatched":       {flow.SyncedCache, flow.UnsyncedCache},
		"ReadsMetadataWatched": {flow.SyncedCache, flow.UnsyncedCache},
		"ReadsUncached":        {flow.SyncedCache, flow.APIServer},
		"ReadsUntyped":         {flow.SyncedCache, flow.APIServer},
		"ReadsAnyKind":         {flow.SyncedCache, flow.UnknownSource},
		"ReadsThenWrites":      {flow.UnsyncedCache},
	} {
		if sources := got[name+".Reconcile"]; !slices.Equal(sources, want) {
			t.Errorf("%s reads from %v, want %v", name, sources, want)
		}
	}
}
