package model_test

import (
	"testing"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

func TestOptionalSyncPeriodKeepsTheDefault(t *testing.T) {
	var managers []digest.Manager
	probe := newProbe(func(c *rule.Context) {
		managers = append(managers, c.Pass.ResultOf[model.Analyzer].(*model.Package).Managers()...)
	})
	probe.Requires = append(probe.Requires, model.Analyzer)
	runProbe(t, probe, "forgottenerror/optionalresync")
	if len(managers) != 1 || managers[0].Resync.Every != 10*time.Hour || managers[0].Resync.Basis != digest.Default {
		t.Errorf("got the managers %+v, want one with a default resync of ten hours", managers)
	}
}
