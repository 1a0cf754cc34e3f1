package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reconcilelint/reconcilelint/internal/testkit/testrules"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reconcilelint": func() { Main(testrules.All) }})
}

// TestScripts runs the command as a user would, on the small modules in testdata/script.
func TestScripts(t *testing.T) {
	settings, err := exec.Command("go", "env", "-json", "GOCACHE", "CGO_ENABLED").Output()
	if err != nil {
		t.Fatal(err)
	}
	var goEnv map[string]string
	if err := json.Unmarshal(settings, &goEnv); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GOCACHE", goEnv["GOCACHE"])
			env.Setenv("GOPATH", filepath.Join(env.WorkDir, ".gopath"))
			env.Setenv("GOPROXY", "off")
			env.Setenv("GOTOOLCHAIN", "local")
			env.Setenv("RECONCILELINT_CACHE", filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Condition: func(name string) (bool, error) { return name == "cgo" && goEnv["CGO_ENABLED"] == "1", nil },
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "windowsfile": windowsFile},
	})
}

// exits runs reconcilelint with the arguments after the first, which is the status to expect.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec("reconcilelint", args[1:]...); err != nil {
		exit, ok := err.(*exec.ExitError) //nolint:errorlint // Exec does not wrap
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = strconv.Itoa(exit.ExitCode())
	}
	if got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}

// windowsFile gives files a byte order mark and CRLF line endings.
func windowsFile(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args {
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte("\ufeff"+strings.ReplaceAll(ts.ReadFile(name), "\n", "\r\n")), 0o666))
	}
}
