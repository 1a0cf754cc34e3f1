package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func commit(t *testing.T, repo string, files map[string]string) string {
	t.Helper()
	writeFiles(t, repo, files)
	var out []byte
	for _, args := range []string{"init", "add .", "-c user.name=test -c user.email=test@example.com commit -m test", "rev-parse HEAD"} {
		cmd := exec.Command("git", strings.Fields(args)...)
		cmd.Dir = repo
		var err error
		if out, err = cmd.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, out)
		}
	}
	return strings.TrimSpace(string(out))
}

func TestExportScoreAndAccept(t *testing.T) {
	o := options{clones: t.TempDir(), work: t.TempDir(), data: t.TempDir(), jobs: 2, rescore: true, accept: true}
	repo := filepath.Join(o.clones, "acme", "widgets")
	parent := tree{"acme/widgets", commit(t, repo, map[string]string{"sub/a.go": twoReconcilers}), "sub"}
	fix := tree{"acme/widgets", commit(t, repo, map[string]string{"sub/a.go": "\n" + twoReconcilers}), "sub"}
	row := fmt.Sprintf(`"repo": "acme/widgets", "module": "sub", "file": "sub/a.go", "commit": %q`, parent.Commit)
	writeFiles(t, o.data, map[string]string{
		"seeds.jsonl":      `{` + row + `, "rule": "awaitchange", "lines": [4, 4], "verdict": "bug"}`,
		"judged.jsonl":     `{` + row + `, "file": "a.go", "rule": "forgottenerror", "line": 4, "verdict": "bug"}`,
		"sites.jsonl":      `{` + row + `, "rule": "awaitchange", "lines": [4, 4], "verdict": "fine"}`,
		"bugs.jsonl":       fmt.Sprintf(`{%s, "parent": %q, "fix": %q, "kind": "awaitchange", "func": "A.Reconcile"}`, row, parent.Commit, fix.Commit),
		"new-kinds.jsonl":  fmt.Sprintf(`{%s, "id": "grant", "parent": %q, "fix": %q, "kind": "missingrbac", "func": "B.Reconcile"}`, row, parent.Commit, fix.Commit),
		"later-bugs.jsonl": fmt.Sprintf(`{%s, "id": "secret", "parent": %q, "fix": %q, "kind": "deadwatch", "func": "A.Reconcile"}`, row, parent.Commit, fix.Commit),
		"projects.jsonl":   `{` + row + `, "set": "held-out"}`,
		"verdicts.jsonl":   `{` + row + `, "rule": "awaitchange", "line": 4, "verdict": "right"}`,
	})
	score := func(line int, wants ...string) {
		t.Helper()
		writeFiles(t, filepath.Join(o.work, reportsFolder), map[string]string{
			parent.String() + ".json": fmt.Sprintf(`{"version": 1, "controllers": {"found": 4, "resolved": 3},
				"findings": [{"rule": "awaitchange", "file": "a.go", "line": %d, "message": "waits"}]}`, line),
			parent.String() + plainSuffix: `{"version": 1}`,
			fix.String() + ".json":        `{"version": 1}`,
		})
		var out strings.Builder
		if err := run(t.Context(), o, &out, io.Discard); err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), want) {
				t.Errorf("output lacks %q:\n%s", want, &out)
			}
		}
	}
	score(4, "fine rows flagged: 1 of 1", "core caught 1 of 1", "3 of 4, 75.0%", "1 of 1 100.0%", "no accepted run: 2",
		"== seeds missed awaitchange", "still reported bug 1 of 1", "== new-kinds missed grant missingrbac", "== later-bugs caught secret deadwatch")
	score(4, "accepted run: 0")
	score(7, "core caught 0 of 1", "lost bug forgottenerror", "with no verdict", "+ "+parent.String()+" awaitchange sub/a.go:7: waits", "- "+parent.String()+" awaitchange sub/a.go:4")

	if err := os.RemoveAll(filepath.Join(o.work, parent.folder())); err != nil {
		t.Fatal(err)
	}
	o.clones = t.TempDir()
	if err := run(t.Context(), o, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), "no clone of acme/widgets") {
		t.Errorf("a missing clone gave %v", err)
	}
}

func TestBadRowIsNamed(t *testing.T) {
	dir := writeFiles(t, t.TempDir(), map[string]string{"projects.jsonl": "\n" + `{"repo": "a/b", "commit": "abc", "module": "."}`})
	if _, err := readManifests(dir, filter{}); err == nil || !strings.Contains(err.Error(), `projects.jsonl:2: commit "abc"`) {
		t.Errorf("got %v", err)
	}
}

func TestProjectManifestsAreValid(t *testing.T) {
	if _, err := readManifests("../../test/corpus", filter{}); err != nil {
		t.Error(err)
	}
}
