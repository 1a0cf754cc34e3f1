package query_test

import (
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestSmallCrowdedPassIsFollowedInFull(t *testing.T) {
	answers := askControllers(t, func(_ *query.Package, r *query.Reconcile) []query.Position { return r.GivenUp }, "forgottenerror/fewflags")
	if places, isFound := answers["fewflags.Suite"]; !isFound || len(places) > 0 {
		t.Errorf("got %v, want the controller with no place given up", answers)
	}
}
