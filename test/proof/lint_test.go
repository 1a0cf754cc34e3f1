package proof

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const linter = "../../bin/reconcilelint"

type finding struct {
	Rule, File, Message, Fix string
}

type lintResult struct {
	findings map[string][]finding // by folder
	fixed    map[string]string    // the flagged controllers after -fix, by file
}

func folder(rule, variant string) string { return path.Join("controllers", rule, variant) }

func source(rule, variant string) string { return path.Join(folder(rule, variant), "controller.go") }

// lintControllers lints every controller with every rule, and runs -fix on a copy of the module.
func lintControllers() (lintResult, error) {
	result := lintResult{findings: map[string][]finding{}, fixed: map[string]string{}}
	var findings []finding
	// Each variant is linted apart, lest the RBAC marker of a twin count for the flagged binary too.
	for _, variant := range []string{"flagged", "mended", "patient"} {
		found, err := lint(variant)
		if err != nil {
			return result, err
		}
		findings = append(findings, found...)
	}
	for _, f := range findings {
		result.findings[path.Dir(f.File)] = append(result.findings[path.Dir(f.File)], f)
	}

	scratch, err := os.MkdirTemp("", "reconcilelint-proof")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(scratch)
	if err := os.CopyFS(scratch, os.DirFS(".")); err != nil {
		return result, err
	}
	if _, err := lint("flagged", "-C", scratch, "-fix", "-unsafe-fixes"); err != nil {
		return result, err
	}
	for _, f := range findings {
		text, err := fs.ReadFile(os.DirFS(scratch), f.File)
		if err != nil {
			return result, err
		}
		result.fixed[f.File] = string(text)
	}
	return result, nil
}

// lint fails on a controller that the command did not resolve, since its silence there would prove nothing.
func lint(variant string, flags ...string) ([]finding, error) {
	command := exec.Command(linter, append(flags, "-enable", "all", "-format", "json", "-fail-on", "never", "./controllers/.../"+variant)...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is missing: run make proof", linter)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, &stderr)
	}
	var report struct {
		Findings    []finding
		Controllers struct{ Found, Resolved int }
	}
	if err := json.Unmarshal(stdout, &report); err != nil {
		return nil, fmt.Errorf("%s: %w", command, err)
	}
	controllers, err := filepath.Glob(source("*", variant))
	if err != nil {
		return nil, err
	}
	if report.Controllers.Resolved != len(controllers) {
		return nil, fmt.Errorf("%s resolved %d of %d controllers\n%s", command, report.Controllers.Resolved, len(controllers), &stderr)
	}
	return report.Findings, nil
}

// An origin says who wrote a mended twin.
type origin bool

const (
	byFix  origin = true
	byEdit origin = false
)

// checkLint checks that the flagged controller has the rule's finding and no other, that its twin has
// none, and that the twin is the output of the fix if there is one.
func checkLint(t *testing.T, rule string, twin origin) {
	t.Helper()
	checkClean(t, rule, "mended")
	findings := linted.findings[folder(rule, "flagged")]
	if len(findings) != 1 || findings[0].Rule != rule {
		t.Errorf("%s: want one finding of %s, got %+v", folder(rule, "flagged"), rule, findings)
		return
	}
	t.Log("finding:", findings[0].Message)
	switch fix := findings[0].Fix; {
	case twin == byEdit && fix != "":
		t.Errorf("the finding has the fix %q, so the twin must be its output", fix)
	case twin == byFix:
		mended, err := os.ReadFile(source(rule, "mended"))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(mended), linted.fixed[findings[0].File]); diff != "" {
			t.Errorf("the twin is not the output of -fix (-twin +output):\n%s", diff)
		}
	}
}

func checkClean(t *testing.T, rule, variant string) {
	t.Helper()
	if findings := linted.findings[folder(rule, variant)]; len(findings) > 0 {
		t.Errorf("%s: want no finding, got %+v", folder(rule, variant), findings)
	}
}
