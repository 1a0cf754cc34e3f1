package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var (
	checkout, _   = filepath.Abs("../..")
	fixtures      = filepath.Join(checkout, "testdata")
	reconcilelint = filepath.Join(checkout, "bin", "reconcilelint")
	golangciLint  = filepath.Join(checkout, "bin", "golangci-lint")
	gopls         = filepath.Join(checkout, "bin", "gopls")
)

func TestMain(m *testing.M) {
	for _, program := range []string{reconcilelint, golangciLint, gopls, "git", "pre-commit", "actionlint", "shellcheck"} {
		if _, err := exec.LookPath(program); err != nil {
			fmt.Fprintf(os.Stderr, "%v\nmake e2e builds what is in bin/, and .ci/run installs the rest\n", err)
			os.Exit(2)
		}
	}
	// The tests share caches with each other, but not with the user or with an earlier run.
	caches, err := os.MkdirTemp("", "reconcilelint-e2e-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	defer os.RemoveAll(caches)
	for _, name := range []string{"RECONCILELINT_CACHE", "GOLANGCI_LINT_CACHE", "GOPLSCACHE", "PRE_COMMIT_HOME"} {
		os.Setenv(name, filepath.Join(caches, name))
	}
	// On GitHub, the scratch projects' findings would land in the summary of the job that runs the tests.
	os.Unsetenv("GITHUB_STEP_SUMMARY")
	m.Run()
}

// shell runs programs in one folder.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func (s shell) with(env ...string) shell {
	s.env = append(s.env[:len(s.env):len(s.env)], env...)
	return s
}

type output struct{ stdout, stderr string }

func (o output) String() string { return o.stdout + o.stderr }

// exits runs a program that must end with the given status.
func (s shell) exits(want int, program string, args ...string) output {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), s.env...)
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		s.t.Fatal(err)
	}
	out := output{stdout.String(), stderr.String()}
	if got := cmd.ProcessState.ExitCode(); got != want {
		s.t.Fatalf("%s: exit status %d, want %d\n%.5000s", cmd, got, want, out)
	}
	return out
}

func (s shell) run(program string, args ...string) string {
	s.t.Helper()
	return strings.TrimSpace(s.exits(0, program, args...).stdout)
}

// onPath puts the folder of program first on the PATH.
func (s shell) onPath(program string) shell {
	return s.with("PATH=" + filepath.Dir(program) + string(os.PathListSeparator) + os.Getenv("PATH"))
}

func wantText(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("output lacks %q:\n%s", want, got)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
