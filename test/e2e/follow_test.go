package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/plugin/nogo"
)

// newFollowingProject makes a project that uses the module example.com/kit. That lies in a folder
// named as those of the module cache are, by which every driver takes it for a dependency.
func newFollowingProject(t *testing.T) shell {
	t.Helper()
	root := newFolder(t)
	add := func(from, folder, module string) shell {
		s := shell{t: t, dir: filepath.Join(root.dir, folder)}
		check(t, os.CopyFS(s.dir, os.DirFS("testdata/followed/"+from)))
		s.write("go.mod", "module "+module+"\ngo 1.22\n")
		return s
	}
	kit, project := add("kit", "kit@v1.0.0", "example.com/kit"), add("project", "project", "example.com/project")
	// A dependency's own settings are not the user's.
	kit.write(".reconcilelint.yaml", "follow: example.com/kit")
	project.write("go.mod", project.read("go.mod")+"require example.com/kit v1.0.0\nreplace example.com/kit => ../kit@v1.0.0\n")
	return project
}

// followCases name the calls that get a finding. One with none comes after one with some, so that
// an answer left in a driver's cache shows. The call of Tidy never gets one, for the hint on it.
var followCases = []struct {
	follow, externalRead string
	calls                []string
}{
	{follow: "example.com/kit", calls: []string{"remote.Reserve("}},
	{},
	{follow: "example.com/k*", externalRead: "example.com/kit/remote.Quo*", calls: []string{"remote.Quota(", "remote.Reserve("}},
}

func (s shell) wantCalls(driver string, findings []finding, calls []string) {
	s.t.Helper()
	var got, want []string
	for _, f := range findings {
		got = append(got, f.Place[:strings.LastIndex(f.Place, ":")]+" "+f.Rule)
	}
	for _, call := range calls {
		before, _, _ := strings.Cut(s.read(bugFile), call)
		want = append(want, fmt.Sprintf("%s:%d %s", bugFile, strings.Count(before, "\n")+1, bugRule))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		s.t.Errorf("%s: got %q, want %q", driver, got, want)
	}
}

func TestFollowUnderEachDriver(t *testing.T) {
	for _, layout := range []string{"downloaded", "vendored"} {
		t.Run(layout, func(t *testing.T) {
			project := newFollowingProject(t)
			if layout == "vendored" {
				project.run("go", "mod", "vendor")
			}
			for _, c := range followCases {
				settings := fmt.Sprintf("{follow: [%s], externalread: [%s]}", c.follow, c.externalRead)
				project.write(".reconcilelint.yaml", settings)
				if len(c.calls) == 0 {
					project.run(reconcilelint)
				} else {
					project.wantCalls("the command with "+settings, project.findingsOf(reconcilelint), c.calls)
				}
				project.wantCalls("go vet with "+settings, project.vetFindings(), c.calls)
				project.wantCalls("golangci-lint with "+settings, project.golangciFindings(golangciConfig(t, settings), "--enable-only=reconcilelint"), c.calls)
				e := project.startGopls(gopls, "{}")
				project.wantCalls("gopls with "+settings, e.findings(bugFile), c.calls)
				e.stop()
			}
		})
	}
}

func TestControllerCodeOfADependencyNeedsNoSetting(t *testing.T) {
	project := newFollowingProject(t)
	project.write("../client-go@v0.1.0/go.mod", "module k8s.io/client-go\ngo 1.22\n")
	project.write("../client-go@v0.1.0/util/workqueue/doc.go", "package workqueue\n")
	project.write("go.mod", project.read("go.mod")+"require k8s.io/client-go v0.1.0\nreplace k8s.io/client-go => ../client-go@v0.1.0\n")
	for _, name := range []string{"worker", "remote"} {
		project.write("../kit@v1.0.0/"+name+"/imports.go", "package "+name+"\n\nimport _ \"k8s.io/client-go/util/workqueue\"\n")
	}
	calls := followCases[0].calls
	project.wantCalls("the command", project.findingsOf(reconcilelint), calls)
	project.wantCalls("go vet", project.vetFindings(), calls)
	project.wantCalls("golangci-lint", project.golangciFindings(golangciConfig(t, "{}"), "--enable-only=reconcilelint"), calls)
	e := project.startGopls(gopls, "{}")
	defer e.stop()
	project.wantCalls("gopls", e.findings(bugFile), calls)
}

func TestVendoredFolderNeedsNoSetting(t *testing.T) {
	project := newFollowingProject(t)
	check(t, os.Rename(filepath.Join(project.dir, "../kit@v1.0.0"), filepath.Join(project.dir, "../kit")))
	project.write("go.mod", strings.Replace(project.read("go.mod"), "../kit@v1.0.0", "../kit", 1))
	project.run("go", "mod", "vendor")
	calls := followCases[0].calls
	project.wantCalls("the command", project.findingsOf(reconcilelint), calls)
	project.wantCalls("go vet", project.vetFindings(), calls)
}

func TestFollowUnderNogo(t *testing.T) {
	project, flags := newFollowingProject(t), &nogo.Analyzer.Flags
	set := func(module, follow, externalRead string) {
		check(t, errors.Join(flags.Set("module", module), flags.Set("follow", follow), flags.Set("externalread", externalRead)))
	}
	t.Cleanup(func() { set("", "", "") })
	analyse := project.nogoDriver()
	for _, c := range followCases {
		set("example.com/project", c.follow, c.externalRead)
		got, err := analyse()
		check(t, err)
		project.wantCalls("with "+c.follow, got, c.calls)
	}
	if err := flags.Set("follow", "./vendor"); err == nil {
		t.Error("a folder was taken for a module")
	}
}
