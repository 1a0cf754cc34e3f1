package query_test

import (
	"maps"
	"testing"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

func TestRequeueOfFinishedPassIsPeriod(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	probe := rule.New(&rule.Rule{Name: "probe", Doc: "# probe\n\nIt asks nothing.\n", Forms: []rule.Form{{Name: "any"}}, Check: func(*rule.Context) {}})
	got := map[string]time.Duration{}
	for _, c := range runProbe(t, probe, nil, []string{"deadwatch/deletes", "deadwatch/generation", "unwatchedchild/flagged/..."}).Controllers {
		for _, period := range c.Periods {
			if period.Source == digest.Requeue {
				got[c.Reconcile] = period.Every
			}
		}
	}
	// Polling asks for another pass only while it waits.
	if want := map[string]time.Duration{"Polls.Reconcile": time.Minute, "Flagged.Reconcile": 30 * time.Second}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
