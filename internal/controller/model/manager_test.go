package model_test

import (
	"testing"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

func TestOptionalSyncPeriodKeepsTheDefault(t *testing.T) {
	managers := buildModel(t, "forgottenerror/optionalresync", func(*model.Reconcile) {}).Managers()
	if len(managers) != 1 || managers[0].Resync.Every != 10*time.Hour || managers[0].Resync.Basis != digest.Default {
		t.Errorf("got the managers %+v, want one with a default resync of ten hours", managers)
	}
}
