package model_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

func TestVendoredCopyOfAFolderIsFollowed(t *testing.T) {
	const index = `# example.com/operator/api v0.0.0 => ./api
## explicit; go 1.22
example.com/operator/api/v1
# example.com/sibling v1.2.0 => ../sibling
# example.com/forked v1.0.0 => example.com/fork v1.0.1
# example.com/plain v1.0.0
# k8s.io/client-go v0.30.0 => ./staging/client-go
`
	vendor := filepath.Join(t.TempDir(), "vendor")
	if err := os.Mkdir(vendor, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(vendor, "modules.txt"), []byte(index), 0o600); err != nil {
		t.Fatal(err)
	}
	for module, want := range map[string]bool{
		"example.com/operator/api": true, "example.com/sibling": true,
		"example.com/forked": false, "example.com/plain": false, "k8s.io/client-go": false,
	} {
		dependency := model.Dependency{Module: &analysis.Module{Path: module}, Path: module + "/v1", File: filepath.Join(vendor, module, "v1", "types.go")}
		if got := dependency.IsFollowed(); got != want {
			t.Errorf("%s is followed: got %t, want %t", module, got, want)
		}
	}
}
