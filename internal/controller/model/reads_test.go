package model_test

import (
	"slices"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

func TestReadSources(t *testing.T) {
	got := map[string][]flow.ReadSource{}
	probe := newProbe(func(c *rule.Context) {
		for _, pass := range c.Pass.ResultOf[model.Analyzer].(*model.Package).Reconciles {
			for _, effect := range pass.Run.Effects {
				if effect.Action == flow.Reads {
					got[pass.Digest.Reconcile] = append(got[pass.Digest.Reconcile], effect.Source)
				}
			}
		}
	})
	probe.Requires = append(probe.Requires, model.Analyzer)
	runProbe(t, probe, "forgottenerror/wakers")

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
