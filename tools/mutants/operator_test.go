package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reconcilelint/reconcilelint/tools/internal/trees"
)

var update = flag.Bool("update", false, "write testdata/mutants.golden")

const repo = "acme/backups"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func command(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return strings.TrimSpace(string(out))
}

// clone commits the files of some folders, and returns the folder of the clones.
func clone(t *testing.T, folders ...string) (string, trees.Tree) {
	t.Helper()
	clones := t.TempDir()
	dir := filepath.Join(clones, repo)
	for _, folder := range folders {
		must(t, os.CopyFS(dir, os.DirFS(folder)))
	}
	command(t, dir, "git", "init")
	command(t, dir, "git", "add", ".")
	command(t, dir, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "test")
	return clones, trees.Tree{Repo: repo, Commit: command(t, dir, "git", "rev-parse", "HEAD"), Module: "."}
}

// TestOperator loads the module once for all its subtests.
func TestOperator(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	clones, tree := clone(t, "../../examples/operator", "testdata/operator")
	work, data, binary := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "reconcilelint")
	command(t, "../..", "go", "build", "-o", binary, "./cmd/reconcilelint")
	parse := func(t *testing.T, args ...string) options {
		o, err := parseFlags(append([]string{"-linter", binary, "-clones", clones, "-work", work, "-data", data}, args...))
		must(t, err)
		return o
	}
	files, err := openCopy(t.Context(), clones, work, tree)
	must(t, err)
	files.unlock()
	prog, err := load(t.Context(), files.dir)
	must(t, err)
	var all []*mutant
	for _, k := range allKinds {
		all = append(all, keep(prog.mutants(repo, k), func(m *mutant) bool { return m.compile() == nil })...)
	}
	const archive = "internal/archive/archive.go"
	named := func(t *testing.T, name string) *mutant {
		i := slices.IndexFunc(all, func(m *mutant) bool { return strings.HasPrefix(m.id+":", repo+":"+name+":") })
		if i < 0 {
			t.Fatalf("no mutant %s", name)
		}
		return all[i]
	}
	checkRestored := func(t *testing.T) {
		t.Helper()
		if changes := command(t, filepath.Join(clones, repo), "git", "--work-tree", files.root, "status", "--porcelain"); changes != "" {
			t.Errorf("the copy is left changed:\n%s", changes)
		}
	}

	t.Run("sites", func(t *testing.T) {
		var got strings.Builder
		for _, m := range all {
			fmt.Fprintln(&got, strings.TrimPrefix(m.id, repo+":"))
			for _, line := range strings.Split(m.diff(), "\n")[2:] {
				if strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") {
					fmt.Fprintln(&got, line)
				}
			}
		}
		const golden = "testdata/mutants.golden"
		if *update {
			must(t, os.WriteFile(golden, []byte(got.String()), 0o666))
		}
		want, err := os.ReadFile(golden)
		must(t, err)
		if diff := udiff.Unified(golden, "got", string(want), got.String()); diff != "" {
			t.Error(diff)
		}
	})

	t.Run("draw", func(t *testing.T) {
		draw := func(seed, n int) (ids []string) {
			for _, m := range (&runner{options: options{seed: seed, each: n}}).draw(prog.mutants(repo, swallowError)) {
				ids = append(ids, m.id)
			}
			return ids
		}
		if few, more := draw(1, 2), draw(1, 4); len(more) != 4 || !slices.Equal(few, more[:2]) {
			t.Errorf("a draw of two gave %v, and of four %v", few, more)
		}
		if slices.Equal(draw(1, 0), draw(2, 0)) {
			t.Error("the seed changes nothing")
		}
	})

	t.Run("type error", func(t *testing.T) {
		broken := *named(t, "plain-update:"+archive+":92")
		broken.content = []byte(strings.Replace(string(broken.content), "r.Update(ctx, &backup)", "r.Update(ctx, backup)", 1))
		if broken.compile() == nil {
			t.Error("it compiles")
		}
	})

	t.Run("fates", func(t *testing.T) {
		tests := []struct {
			name string
			fate fate
			said string
		}{
			{"swallow-error:" + archive + ":92", found, "(forgottenerror/"},
			{"swallow-error:" + archive + ":80", explained, "asks for another after a delay"},
			{"drop-requeue:" + archive + ":70", found, "(awaitchange/"},
			{"drop-requeue:" + archive + ":89", explained, "the watch on Jobs admits the change"},
			{"remove-watch:" + archive + ":48", found, "(unwatchedchild/"},
			{"remove-watch:" + archive + ":49", explained, "makes or changes a k8s.io/api/core/v1.Service for it to own"},
			{"remove-watch:internal/mirror/mirror.go:18", survived, "map: pod: - for k8s.io/api/core/v1.Pod"},
			{"generation-filter:" + archive + ":47", found, "(filteredwakeup/"},
			{"generation-filter:internal/controller/backup_controller.go:34", found, "(awaitchange/"},
			{"requeue-after-delete:" + archive + ":62", found, "(finalizerequeue/"},
			{"drop-selector:cmd/archiver/main.go:24", found, "(unlabeledwatch/"},
			{"plain-update:" + archive + ":92", found, "(loststatus/"},
			{"drop-verb:internal/archive/role.go:4:72", explained, "map: nothing uses get on backups"},
			{"drop-verb:internal/archive/role.go:4:76", found, "(missingrbac/"},
		}
		var mutants []*mutant
		for _, test := range tests {
			mutants = append(mutants, named(t, test.name))
		}
		r := &runner{options: parse(t), stdout: io.Discard, progress: io.Discard}
		must(t, r.score(t.Context(), project{tree, tuned}, files, mutants))
		for i, test := range tests {
			if got, said := r.results[i].fate, strings.Join(r.results[i].said, "\n"); got != test.fate || !strings.Contains(said, test.said) {
				t.Errorf("%s: %s, want %s with %q:\n%s", test.name, got, test.fate, test.said, said)
			}
		}
		checkRestored(t)
	})

	t.Run("interrupted", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		_, err := (&trial{mutant: all[0], linter: linter{binary: binary, dir: files.dir}, files: files}).score(ctx)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		checkRestored(t)
	})

	t.Run("one id after a killed run", func(t *testing.T) {
		must(t, files.change(archive, []byte("half a file")))
		id := named(t, "drop-requeue:internal/archive/steps.go:18").id
		row := fmt.Sprintf(`"repo": %q, "commit": %q, "module": "."`, repo, tree.Commit)
		must(t, os.WriteFile(filepath.Join(data, projectsFile), fmt.Appendf(nil, `{%s, "set": "held-out"}`, row), 0o666))
		must(t, os.WriteFile(filepath.Join(data, verdictsFile), fmt.Appendf(nil, `{%s, "id": %q, "verdict": "harmless", "why": "nothing runs it"}`, row, id), 0o666))
		var out strings.Builder
		must(t, run(t.Context(), parse(t, "-id", id), &out, io.Discard))
		for _, want := range []string{"== harmless " + id, "-\t\treturn poll()", "verdict harmless: nothing runs it"} {
			if !strings.Contains(out.String(), want) {
				t.Errorf("the output lacks %q:\n%s", want, &out)
			}
		}
		checkRestored(t)
		if err := run(t.Context(), parse(t), io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), "no project of the set tuned") {
			t.Errorf("a run that does not name the held-out set gave %v", err)
		}
	})
}
