package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/testkit/shapes"
)

// shapeModule is a copy of the fixtures' module, to which shapes are added.
type shapeModule struct{ dir string }

func newShapeModule(t *testing.T) shapeModule {
	t.Helper()
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	m := shapeModule{t.TempDir()}
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join("..", "..", "testdata", name))
		if err := errors.Join(err, os.WriteFile(filepath.Join(m.dir, name), content, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv(asCommand, "1")
	t.Setenv("RECONCILELINT_CACHE", t.TempDir())
	return m
}

func (m shapeModule) add(t *testing.T, shape shapes.Shape) []shapes.Bug {
	t.Helper()
	bugs, err := shape.Write(m.dir, "example.com/fixtures")
	if err != nil || len(bugs) == 0 {
		t.Fatalf("%s: %d bugs, %v", shape, len(bugs), err)
	}
	return bugs
}

func (m shapeModule) run(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), os.Args[0], args...)
	command.Dir = m.dir
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%.2000s", args, err, printed)
	}
	return filepath.ToSlash(string(printed))
}

func (m shapeModule) lint(t *testing.T, shape shapes.Shape) string {
	t.Helper()
	return m.run(t, "-enable", "all", "-format", "line", "-fail-on", "never", "./"+shape.Folder()+"/...")
}

func TestNoBugIsLostToSize(t *testing.T) {
	m := newShapeModule(t)
	for _, shape := range []shapes.Shape{
		{Name: "errvars", N: 4}, {Name: "errvars", N: 30}, {Name: "flags", N: 30}, {Name: "imports", N: 12}, {Name: "farwait", N: 12},
		{Name: "injected", N: 20}, {Name: "generic", N: 60}, {Name: "shared", N: 10, M: 30}, {Name: "fanout", N: 9, M: 6}, {Name: "reads", N: 600},
	} {
		t.Run(shape.String(), func(t *testing.T) {
			bugs := m.add(t, shape)
			output := m.lint(t, shape)
			for _, bug := range bugs {
				if !regexp.MustCompile(fmt.Sprintf(`%s:%d:.*%s`, filepath.Base(bug.File), bug.Line, bug.Rule)).MatchString(output) {
					t.Errorf("%s misses line %d:\n%.3000s", bug.Rule, bug.Line, output)
				}
			}
			if !strings.Contains(output, fmt.Sprintf(": %d finding", len(bugs))) {
				t.Errorf("want %d findings:\n%.3000s", len(bugs), output)
			}
		})
	}
}

func TestLoopOverManyStructsGivesNothingUp(t *testing.T) {
	m, shape := newShapeModule(t), shapes.Shape{Name: "parts", N: 60}
	bugs := m.add(t, shape)
	if output := m.lint(t, shape); !strings.Contains(output, fmt.Sprintf(": %d findings", len(bugs))) || strings.Contains(output, "unknown ending") {
		t.Errorf("want %d findings and no unknown ending:\n%s", len(bugs), output)
	}
}

func TestWhatIsGivenUpIsSaid(t *testing.T) {
	m := newShapeModule(t)
	for _, row := range []struct {
		shape  shapes.Shape
		reason string
	}{
		{shapes.Shape{Name: "generic", N: 220}, "lies too deep"},
		{shapes.Shape{Name: "imports", N: 40}, "too many imports away"},
		{shapes.Shape{Name: "injected", N: 40}, "may be too many functions"},
	} {
		t.Run(row.shape.String(), func(t *testing.T) {
			bugs := m.add(t, row.shape)
			if output := m.lint(t, row.shape); !strings.Contains(output, "unknown ending") || strings.Contains(output, "forgottenerror") {
				t.Errorf("want an unknown ending in place of the dropped error:\n%s", output)
			}
			dropped := bugs[slices.IndexFunc(bugs, func(bug shapes.Bug) bool { return bug.Rule == "forgottenerror" })]
			if output := m.run(t, "why", fmt.Sprintf("%s:%d", dropped.File, dropped.Line)); !strings.Contains(output, row.reason) {
				t.Errorf("why does not say %q:\n%s", row.reason, output)
			}
		})
	}
}
