package query_test

import (
	"maps"
	"testing"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

func TestRequeueOfFinishedPassIsPeriod(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	type pace struct {
		every  time.Duration
		goesOn query.Truth
	}
	probe := rule.New(&rule.Rule{Name: "probe", Doc: "# probe\n\nIt asks nothing.\n", Forms: []rule.Form{{Name: "any"}}, Check: func(*rule.Context) {}})
	got := map[string]pace{}
	for _, c := range runProbe(t, probe, nil, []string{"awaitchange/usual", "deadwatch/deletes", "deadwatch/generation", "unwatchedchild/flagged/...", "unwatchedchild/settled", "unwatchedchild/arms"}).Controllers {
		for _, period := range c.Periods {
			if period.Source == digest.Requeue {
				got[c.Reconcile] = pace{period.Every, period.Reaches}
			}
		}
	}
	// Polling asks for another pass only while it waits.
	want := map[string]pace{
		"Polls.Reconcile":       {time.Minute, query.Yes},
		"Flagged.Reconcile":     {30 * time.Second, query.Yes},
		"GoesOn.Reconcile":      {time.Second, query.Yes},
		"ChecksAgain.Reconcile": {time.Second, query.Unknown},
		"AsksHelper.Reconcile":  {time.Second, query.Unknown},

		"ByInterval.Reconcile":    {90 * time.Second, query.Yes},
		"BySeconds.Reconcile":     {20 * time.Second, query.Yes},
		"HasNoDefault.Reconcile":  {0, query.Yes},
		"Spreads.Reconcile":       {2 * time.Minute, query.Yes},
		"DropsSign.Reconcile":     {15 * time.Second, query.Yes},
		"ComparesAside.Reconcile": {time.Minute, query.Yes},
		"ReadyMade.Reconcile":     {5 * time.Second, query.Yes},
		"SlowsDown.Reconcile":     {3 * time.Minute, query.Yes},
		"FromHelper.Reconcile":    {3 * time.Minute, query.Yes},
		"EveryArm.Reconcile":      {2 * time.Minute, query.Yes},
		"Overridable.Reconcile":   {4 * time.Minute, query.Yes},
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
