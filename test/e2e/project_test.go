package e2e

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The scratch project has one finding, of bugRule in bugFile. It is reported at
// reportedLine, and goes when mendedLine takes the place of buggyLine.
const (
	bugRule      = "forgottenerror"
	bugFile      = "controller/controller.go"
	reportedLine = "if err := store.MarkSeen"
	buggyLine    = "return ctrl.Result{}, nil // the bug"
	mendedLine   = "return ctrl.Result{}, err"
)

func newFolder(t *testing.T) shell {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	return shell{t: t, dir: dir}
}

// newProject makes the scratch project outside the checkout.
func newProject(t *testing.T) shell {
	t.Helper()
	return newFolder(t).addProject(".")
}

// addProject gives the project the requirements of the fixtures, so that those are compiled once.
func (s shell) addProject(folder string) shell {
	s.t.Helper()
	s.dir = filepath.Join(s.dir, folder)
	check(s.t, os.CopyFS(s.dir, os.DirFS("testdata/project")))
	for _, name := range []string{"go.mod", "go.sum"} {
		s.write(name, shell{t: s.t, dir: fixtures}.read(name))
	}
	s.run("go", "mod", "edit", "-module", "example.com/project")
	return s
}

func (s shell) read(name string) string {
	s.t.Helper()
	content, err := os.ReadFile(filepath.Join(s.dir, name))
	check(s.t, err)
	return string(content)
}

func (s shell) write(name, content string) {
	s.t.Helper()
	file := filepath.Join(s.dir, name)
	check(s.t, os.MkdirAll(filepath.Dir(file), 0o777))
	check(s.t, os.WriteFile(file, []byte(content), 0o666))
}

func (s shell) edit(name, from, to string) {
	s.t.Helper()
	s.write(name, replace(s.t, s.read(name), from, to))
}

func replace(t *testing.T, text, from, to string) string {
	t.Helper()
	if !strings.Contains(text, from) {
		t.Fatalf("no %q in:\n%s", from, text)
	}
	return strings.Replace(text, from, to, 1)
}

// snippet returns the one code block of a page of the manual that contains marker.
func snippet(t *testing.T, page, marker string) string {
	t.Helper()
	text := shell{t: t, dir: checkout}.read("docs/" + page)
	var found []string
	for _, block := range regexp.MustCompile("(?ms)^```\\w+\n(.*?)^```").FindAllStringSubmatch(text, -1) {
		if strings.Contains(block[1], marker) {
			found = append(found, block[1])
		}
	}
	if len(found) != 1 {
		t.Fatalf("docs/%s has %d code blocks with %q, want 1", page, len(found), marker)
	}
	return found[0]
}

func (s shell) gitInit() shell {
	s.t.Helper()
	s = s.with("GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	s.run("git", "init")
	s.run("git", "config", "user.name", "test")
	s.run("git", "config", "user.email", "test@example.com")
	return s
}

const releaseTag = "v0.1.0"

// newRelease commits the working tree, uncommitted changes included, to a repository of its own and tags it.
func newRelease(t *testing.T) shell {
	t.Helper()
	source, release := shell{t: t, dir: checkout}, newFolder(t).gitInit()
	names := source.run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	for name := range strings.SplitSeq(strings.TrimSuffix(names, "\x00"), "\x00") {
		if _, err := os.Stat(filepath.Join(checkout, name)); !errors.Is(err, fs.ErrNotExist) {
			release.write(name, source.read(name))
		}
	}
	release.run("git", "add", "--all")
	release.run("git", "commit", "-m", "Release")
	release.run("git", "tag", releaseTag)
	return release
}
