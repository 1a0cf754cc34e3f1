package model_test

import (
	"maps"
	"path/filepath"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func TestLibraryGoResyncSurelyReachesOnlyTheDefaultKey(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	dir, err := filepath.Abs(filepath.Join("..", "..", "..", "testdata", "frameworks"))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]framework.Truth{}
	for _, controller := range survey(t, dir, "./src/librarygo") {
		for _, period := range controller.Periods {
			if period.Source == digest.Ticker {
				got[controller.Name] = period.Reaches
			}
		}
	}
	if want := map[string]framework.Truth{"periodic": framework.Yes, "keyed": framework.Unknown}; !maps.Equal(got, want) {
		t.Errorf("the resyncs reach %v, want %v", got, want)
	}
}
