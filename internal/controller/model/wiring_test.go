package model_test

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/command/driver"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
)

// TestWiring checks that the controllers of the fixtures are exactly those that their
// "// wired:" comments describe.
func TestWiring(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	for _, fixtures := range []struct{ module, folder string }{{".", "src/wiring"}, {"frameworks", "src"}, {"legacy", "src"}} {
		t.Run(fixtures.module, func(t *testing.T) {
			dir, err := filepath.Abs(filepath.Join("..", "..", "..", "testdata", fixtures.module))
			if err != nil {
				t.Fatal(err)
			}
			missing := wiredComments(t, filepath.Join(dir, fixtures.folder))
			for _, controller := range survey(t, dir, "./"+fixtures.folder+"/...") {
				found := filepath.Base(controller.Package) + ": " + summarize(controller)
				if i := slices.Index(missing, found); i >= 0 {
					missing = slices.Delete(missing, i, i+1)
				} else {
					t.Errorf("unexpected %s", found)
				}
			}
			for _, wanted := range missing {
				t.Errorf("missing %s", wanted)
			}
		})
	}
}

func survey(t *testing.T, dir, pattern string) []digest.Controller {
	t.Helper()
	graph, err := load.List(t.Context(), load.Request{Dir: dir, Patterns: []string{pattern}})
	if err != nil {
		t.Fatal(err)
	}
	run, err := driver.Run(t.Context(), graph, driver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(run.Problems) > 0 || len(run.Controllers) == 0 {
		t.Errorf("%d controllers, and the problems %v", len(run.Controllers), run.Problems)
	}
	return run.Controllers
}

func wiredComments(t *testing.T, root string) (comments []string) {
	t.Helper()
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		text, err := os.ReadFile(path)
		for line := range strings.Lines(string(text)) {
			if comment, ok := strings.CutPrefix(strings.TrimSpace(line), "// wired: "); ok {
				comments = append(comments, filepath.Base(filepath.Dir(path))+": "+comment)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return comments
}

// summarize writes "name function kind: watches", with the first of status and resync that each watch drops, and whether it is redundant.
func summarize(controller digest.Controller) string {
	var parts []string
	for _, watch := range controller.Watches {
		text := strings.TrimSpace(watch.Role + " " + watch.Kind.Name())
		for _, change := range []string{"status", "resync"} {
			if slices.Contains(watch.Admits, digest.Admission{Change: change, Answer: "no"}) {
				text += " (no " + change + ")"
				break
			}
		}
		if watch.CoveredBy.IsValid() {
			text += " (redundant)"
		}
		parts = append(parts, text)
	}
	if !controller.Resolved() {
		parts = append(parts, "unresolved")
	}
	head := controller.Name + " " + controller.Reconcile + " " + cmp.Or(controller.Primary.Name(), "-")
	return strings.TrimSpace(head + ": " + strings.Join(parts, ", "))
}
