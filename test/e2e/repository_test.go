package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// repository has two modules and no go.work. Each is the scratch project, with its one finding, and is committed.
type repository struct {
	shell
	operator, agent shell
}

// The agent's path lies below the operator's, although its folder does not.
const agentModule = "example.com/project/agent"

func newRepository(t *testing.T) repository {
	t.Helper()
	root := newFolder(t).gitInit()
	r := repository{root, root.addProject("operator"), root.addProject("agent")}
	r.agent.run("go", "mod", "edit", "-module", agentModule)
	for _, file := range []string{bugFile, "store/store.go"} {
		r.agent.edit(file, "example.com/project", agentModule)
	}
	r.commit("Add two controllers")
	return r
}

func (s shell) commit(subject string) (id string) {
	s.t.Helper()
	s.run("git", "add", "--all")
	s.run("git", "commit", "--quiet", "-m", subject)
	return s.run("git", "rev-parse", "HEAD")
}

// undo returns to the last commit.
func (s shell) undo() {
	s.t.Helper()
	s.run("git", "reset", "--quiet", "--hard")
	s.run("git", "clean", "--quiet", "--force", "-d")
}

func (s shell) replaceAll(name, from, to string) {
	s.t.Helper()
	s.write(name, strings.ReplaceAll(replace(s.t, s.read(name), from, from), from, to))
}

func (s shell) add(name, code string) {
	s.t.Helper()
	s.write(name, s.read(name)+"\n"+code+"\n")
}

func (s shell) remove(name string) {
	s.t.Helper()
	check(s.t, os.RemoveAll(filepath.Join(s.dir, name)))
}

// report is what a gate reads of -format json.
type report struct {
	Findings      []struct{ File, Rule, Severity, Message string }
	StaleBaseline []struct{ Package string }
	Uncovered     []struct{ Kind, Name string }
	Controllers   struct{ Found, Resolved int }
	stderr        string
}

func (s shell) report(status int, args ...string) (r report) {
	s.t.Helper()
	out := s.exits(status, reconcilelint, append([]string{"-format", "json"}, args...)...)
	check(s.t, json.Unmarshal([]byte(out.stdout), &r))
	r.stderr = out.stderr
	return r
}

// wantFindingsIn runs the command, which must report one finding for each file that is listed.
func (s shell) wantFindingsIn(files []string, args ...string) report {
	s.t.Helper()
	r := s.report(min(len(files), 1), args...)
	var got []string
	for _, finding := range r.Findings {
		got = append(got, finding.File)
	}
	if !slices.Equal(got, files) {
		s.t.Errorf("%v: want findings in %q, got %+v", args, files, r.Findings)
	}
	return r
}

var (
	inOperator = []string{"operator/" + bugFile}
	inAgent    = []string{"agent/" + bugFile}
	inBoth     = slices.Concat(inAgent, inOperator)
)

// addBug gives a project a second finding, about a Secret.
func (s shell) addBug() {
	s.t.Helper()
	s.edit(bugFile, reportedLine, "if err := r.Create(ctx, &corev1.Secret{}); err != nil {\n\t\treturn ctrl.Result{}, nil\n\t}\n\t"+reportedLine)
}
