package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The packages of testdata/fixes say at their top what they are for.
const (
	pollingFile  = "polling/polling.go"
	lockingFile  = "locking/locking.go"
	variableFile = "variable/variable.go"
	importedFile = "imported/imported.go"
	wrappedFile  = "wrapped/wrapped.go"
	testedFile   = "tested/tested.go"
)

func newFixesProject(t *testing.T) shell {
	t.Helper()
	project := newProject(t).onPath(reconcilelint)
	check(t, os.CopyFS(project.dir, os.DirFS("testdata/fixes")))
	return project
}

func (s shell) wantUnfixed(names ...string) {
	s.t.Helper()
	for _, name := range names {
		if got := s.read(name); got != (shell{t: s.t, dir: "testdata/fixes"}).read(name) {
			s.t.Errorf("%s was changed to:\n%s", name, got)
		}
	}
}

func TestUnattendedDriversApplyOnlySafeFixes(t *testing.T) {
	for driver, fix := range map[string]func(shell){
		"command": func(s shell) { s.exits(1, reconcilelint, "-fix") },
		"go fix":  func(s shell) { s.run("sh", "-c", snippet(s.t, "go-vet.md", "-fixtool")) },
		"golangci-lint": func(s shell) {
			s.golangci(0, golangciConfig(s.t, "strict: false"), "--fix", "--enable-only=reconcilelint", "--issues-exit-code=0")
		},
	} {
		t.Run(driver, func(t *testing.T) {
			project := newFixesProject(t)
			fix(project)
			project.wantUnfixed(pollingFile, lockingFile)
			wantText(t, project.read(bugFile), mendedLine+" // the bug")
			wantText(t, project.read(variableFile), "Update(ctx, &service); err != nil {\n\t\t"+mendedLine)
			for _, name := range []string{variableFile, importedFile} {
				wantText(t, project.read(name), "ConfigMap{}); err != nil {\n\t\t"+mendedLine)
			}
			// This compiles the packages with their tests.
			project.run("go", "list", "-export", "-test", "./...")
		})
	}
}

func TestUnsafeFixesAreCountedAndTakeAFlag(t *testing.T) {
	const delay = "RequeueAfter: time.Minute"
	project := newFixesProject(t)
	wantText(t, project.exits(1, reconcilelint, "./polling", "./locking").String(), "(forgottenerror)", "unsafe fix (", "1 with an unsafe fix")
	if patch := project.exits(1, reconcilelint, "-diff", "./polling").stdout; patch != "" {
		t.Errorf("-diff shows:\n%s", patch)
	}
	wantText(t, project.exits(1, reconcilelint, "-diff", "-unsafe-fixes", "./polling").stdout, delay)
	project.wantUnfixed(pollingFile)

	project.exits(1, reconcilelint, "-fix", "-unsafe-fixes", "./polling", "./locking")
	wantText(t, project.read(pollingFile), delay)
	project.wantUnfixed(lockingFile)
	project.run(reconcilelint, "./polling")
}

func TestGoplsOffersUnsafeFixesButNoHarmfulOnes(t *testing.T) {
	e := newFixesProject(t).startGopls(gopls, "{}")
	for name, want := range map[string]string{bugFile: "Return the error", pollingFile: "Look again after a minute (unsafe)", lockingFile: ""} {
		e.open(name)
		if title, _ := e.quickFix(name); title != want {
			t.Errorf("%s: the quick fix is %q, want %q", name, title, want)
		}
	}
}

func TestFixesThatFailTheirTrialAreLeftOut(t *testing.T) {
	project := newFixesProject(t).gitInit()
	project.run("git", "add", "--all")
	patch := project.exits(1, reconcilelint, "-diff").stdout
	wantText(t, project.exits(1, reconcilelint, "-fix").stderr,
		"declared and not used: pause",
		"would not compile with its tests",
		"would bring a finding of forgottenerror in quietly",
		"fixed 5 findings in 3 files")
	project.wantUnfixed(testedFile, wrappedFile)

	// The patch is just what -fix wrote.
	scratch := newFolder(t)
	scratch.write("patch", patch)
	project.run("git", "apply", "--reverse", filepath.Join(scratch.dir, "patch"))
	project.run("git", "diff", "--exit-code")
}

func TestInterruptedFixWritesNothing(t *testing.T) {
	project, tools := newProject(t), newFolder(t)
	goCommand, err := exec.LookPath("go")
	check(t, err)
	// This go presses Ctrl-C when it is asked about the edited code, and waits to be stopped.
	tools.write("go", "#!/bin/sh\ncase \"$*\" in *-overlay=*) kill -INT $PPID; exec sleep 60;; esac\nexec '"+goCommand+"' \"$@\"\n")
	check(t, os.Chmod(filepath.Join(tools.dir, "go"), 0o755))
	buggy := project.read(bugFile)
	wantText(t, project.onPath(filepath.Join(tools.dir, "go")).exits(130, reconcilelint, "-fix").stderr, "interrupted")
	if got := project.read(bugFile); got != buggy {
		t.Errorf("it wrote:\n%s", got)
	}
}

func TestFixLeavesReadOnlyFilesAlone(t *testing.T) {
	project := newFixesProject(t)
	check(t, os.Chmod(filepath.Join(project.dir, variableFile), 0o444))
	wantText(t, project.exits(1, reconcilelint, "-fix", "./controller", "./variable").stderr, "the file is read-only", "fixed 1 finding in 1 file")
	project.wantUnfixed(variableFile)
}

func TestFixKeepsTheOwner(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can give a file away")
	}
	project := newProject(t)
	check(t, os.Chown(filepath.Join(project.dir, bugFile), 4321, 8765))
	check(t, os.Chmod(filepath.Join(project.dir, bugFile), 0o640))
	wantText(t, project.exits(0, reconcilelint, "-fix").stderr, "fixed 1 finding")
	if listed := strings.Fields(project.run("ls", "-ln", bugFile)); !strings.HasPrefix(listed[0], "-rw-r-----") || listed[2] != "4321" || listed[3] != "8765" {
		t.Errorf("the file is now %q", listed)
	}
}

func TestFixAcrossModules(t *testing.T) {
	repository := newFolder(t)
	first, second := repository.addProject("first"), repository.addProject("second")
	wantText(t, repository.exits(0, reconcilelint, "-all-modules", "-fix").stderr, "fixed 2 findings in 2 files")
	for _, module := range []shell{first, second} {
		wantText(t, module.read(bugFile), mendedLine+" // the bug")
	}
}
