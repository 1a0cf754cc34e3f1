package caches_test

import (
	"strings"
	"testing"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func TestCheck(t *testing.T) {
	const secret, service, node framework.Kind = "k8s.io/api/core/v1.Secret", "k8s.io/api/core/v1.Service", "k8s.io/api/core/v1.Node"
	manager := func(line int, every time.Duration, basis digest.Basis) digest.Manager {
		return digest.Manager{At: source.Position{File: "main.go", Line: line}, Resync: digest.Interval{Every: every, Basis: basis}}
	}
	short, limit := manager(1, time.Minute, digest.Constant), manager(2, 5*time.Minute, digest.Default)
	long, computed := manager(3, 5*time.Minute+time.Second, digest.Constant), manager(4, 0, digest.RunTime)
	uncached, consistent := long, long
	uncached.Uncached, consistent.ReadsOwnWrites = []framework.Kind{secret}, true

	controller := func(id string, reaches framework.Truth, watches ...digest.Watch) digest.Controller {
		period := digest.Period{Source: digest.Resync, Interval: digest.Interval{Basis: digest.OutOfView}, Reaches: reaches}
		return digest.Controller{ID: id, Framework: framework.ControllerRuntime.String(), Periods: []digest.Period{period}, Watches: watches}
	}
	controllers := []digest.Controller{
		controller("filtered", framework.No),
		controller("reader", framework.Yes),
		controller("watcher", framework.Yes, digest.Watch{Kind: secret}, digest.Watch{Kind: node, MetadataOnly: true}),
	}
	noPeriod := func(id string) []digest.Premise {
		return []digest.Premise{{Claim: digest.NoShortPeriod, Controller: id}}
	}
	reading := func(claim digest.Claim, kind framework.Kind) []digest.Premise {
		return []digest.Premise{{Claim: claim, Controller: "reader", Kind: kind}}
	}
	type links = map[string][]digest.Manager
	together := links{"reader": {long}, "watcher": {long}}
	starts, stale := reading(digest.StartsInformer, secret), reading(digest.ReadsMayBeStale, secret)

	for _, test := range []struct {
		name     string
		linked   links
		premises []digest.Premise
		want     framework.Truth
		why      string
	}{
		{"no premise", links{"reader": {short}}, nil, framework.Yes, ""},
		{"short resync", links{"reader": {short}}, noPeriod("reader"), framework.No, "every 1m0s"},
		{"resync at the limit", links{"reader": {limit}}, noPeriod("reader"), framework.No, "every 5m0s"},
		{"resync past the limit", links{"reader": {long}}, noPeriod("reader"), framework.Yes, ""},
		{"short resync of another program", links{"watcher": {short}}, noPeriod("reader"), framework.Yes, ""},
		{"short resync that a predicate drops", links{"filtered": {short}}, noPeriod("filtered"), framework.Yes, ""},
		{"computed resync", links{"reader": {computed}}, noPeriod("reader"), framework.Unknown, "set at run time"},
		{"managers that differ", links{"reader": {short, long}}, noPeriod("reader"), framework.Unknown, "may bring the key back"},

		{"kind that another controller watches", together, starts, framework.No, "starts the informer of Secrets"},
		{"kind that none watches", together, reading(digest.StartsInformer, service), framework.Yes, ""},
		{"watch of metadata only", together, reading(digest.StartsInformer, node), framework.Yes, ""},
		{"watch under another manager", links{"reader": {long}, "watcher": {short}}, starts, framework.Yes, ""},
		{"watched kind that is read live", links{"reader": {uncached}, "watcher": {uncached}}, starts, framework.Yes, ""},

		{"cached read", together, stale, framework.Yes, ""},
		{"live read", links{"reader": {uncached}}, stale, framework.No, "never reads a Secret that is older"},
		{"client that reads its own writes", links{"reader": {consistent}}, stale, framework.No, "never reads a Secret that is older"},

		{"weakest of two", links{"reader": {computed}, "watcher": {computed}}, append(noPeriod("reader"), starts...), framework.No, "starts the informer"},
	} {
		t.Run(test.name, func(t *testing.T) {
			view := caches.View{Managers: []digest.Manager{short, limit, long, computed}, LinkedWith: test.linked, Controllers: controllers}
			got, why := view.Check(test.premises)
			if got != test.want || !strings.Contains(why.Message, test.why) {
				t.Errorf("got %s (%s), want %s (%s)", got, why.Message, test.want, test.why)
			}
		})
	}
}
