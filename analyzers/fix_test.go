package analyzers_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"go/format"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

type lintReport struct {
	Findings []struct{ Rule, File, Function, Message, Fix string }
	Problems []struct{ Message string }
}

// TestFixesSettle applies every rule's fixes to a copy of the fixtures, as a user would.
func TestFixesSettle(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	command, dir := filepath.Join(t.TempDir(), "reconcilelint.exe"), t.TempDir()
	if output, err := exec.Command("go", "build", "-o", command, "../cmd/reconcilelint").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	if err := os.CopyFS(dir, os.DirFS("../testdata")); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("go", "-C", dir, "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("go mod download: %v\n%s", err, output)
	}
	t.Setenv("RECONCILELINT_CACHE", t.TempDir())

	original, before := readSources(t, dir), lint(t, command, dir)
	// The other drivers apply the safe fixes with no trial, so none may need one.
	if _, messages := runCommand(t, command, dir, "-diff"); strings.Contains(messages, "skipped the fix") {
		t.Errorf("a safe fix failed its trial:\n%s", messages)
	}
	after := lint(t, command, dir, "-fix", "-unsafe-fixes")
	fixed := readSources(t, dir)

	type place struct{ rule, file, function string }
	allowed, hasFix := map[place]int{}, map[string]bool{}
	for _, finding := range before.Findings {
		at := place{finding.Rule, finding.File, finding.Function}
		if allowed[at]++; finding.Fix != "" {
			allowed[at]--
			hasFix[filepath.ToSlash(finding.File)] = true
		}
	}
	// A fix may bring another rule's finding to light: a status that is now saved can loop.
	for _, finding := range after.Findings {
		at := place{finding.Rule, finding.File, finding.Function}
		_, wasReported := allowed[at]
		if allowed[at]--; wasReported && allowed[at] < 0 || finding.Fix != "" {
			t.Errorf("%s: %s: left by -fix: %s", finding.File, finding.Function, finding.Message)
		}
	}
	for name, content := range fixed {
		// analysistest passes over a golden file for which no fix is offered.
		_, hasGolden := original[name+".golden"]
		if changed := !bytes.Equal(content, original[name]); changed != hasFix[name] || hasGolden && !changed {
			t.Errorf("%s: has a fix: %t, has a golden file: %t, changed: %t", name, hasFix[name], hasGolden, changed)
		}
		if formatted, err := format.Source(content); hasFix[name] && (err != nil || !bytes.Equal(formatted, content)) {
			t.Errorf("%s is not formatted", name)
		}
	}

	lint(t, command, dir, "-fix", "-unsafe-fixes")
	for name, content := range readSources(t, dir) {
		if !bytes.Equal(content, fixed[name]) {
			t.Errorf("a second -fix changed %s", name)
		}
	}
}

// runCommand fails the test on status 2.
func runCommand(t *testing.T, command, dir string, flags ...string) (output []byte, messages string) {
	t.Helper()
	run := exec.Command(command, append(flags, "-enable", "all", *pattern)...)
	var stderr strings.Builder
	run.Dir, run.Stderr = dir, &stderr
	output, err := run.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		t.Fatalf("reconcilelint %s: %v\n%s", flags, err, &stderr)
	}
	return output, stderr.String()
}

func lint(t *testing.T, command, dir string, flags ...string) (report lintReport) {
	t.Helper()
	output, _ := runCommand(t, command, dir, append(flags, "-format", "json")...)
	if err := json.Unmarshal(output, &report); err != nil {
		t.Fatal(err)
	}
	for _, problem := range report.Problems {
		t.Errorf("reconcilelint %s: %s", flags, problem.Message)
	}
	return report
}

// readSources reads the Go and golden files of the packages under test.
func readSources(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	sources, files := map[string][]byte{}, os.DirFS(dir)
	root := filepath.ToSlash(filepath.Clean(strings.TrimSuffix(*pattern, "...")))
	err := fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			sources[name], err = fs.ReadFile(files, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}
