package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedPackagesAreLinked(t *testing.T) {
	dir := t.TempDir()
	if err := errors.Join(newModule(dir, "../.."), writeControllers(dir, 3), writeChain(dir, 3)); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"go.mod":           "module example.com/growth\n",
		"main.go":          "c3.Setup(mgr)",
		"c3/controller.go": "package c3\n",
		"link1/link.go":    "c.Update(ctx, object)",
		"link3/link.go":    "link2.Save(ctx, c, object)",
	} {
		if got, err := os.ReadFile(filepath.Join(dir, file)); err != nil || !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %q (%v):\n%s", file, want, err, got)
		}
	}
}
