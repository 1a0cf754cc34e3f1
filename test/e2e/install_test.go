package e2e

import (
	"archive/zip"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestGoInstallFromGit(t *testing.T) {
	release, home := newRelease(t), newFolder(t)
	// A module cache of its own, since the shared one would keep the first content of the tag for ever.
	home.with(
		"REPO=file://"+release.dir, "GOBIN="+home.dir, "GOMODCACHE="+filepath.Join(home.dir, "mod"), "GOFLAGS=-modcacherw -trimpath",
		"GOPROXY=file://"+home.run("go", "env", "GOMODCACHE")+"/cache/download,"+home.run("go", "env", "GOPROXY"),
	).run("sh", "-c", snippet(t, "install.md", "GOPRIVATE"))
	installed := filepath.Join(home.dir, "reconcilelint")
	wantText(t, home.run(installed, "version"), releaseTag)

	// Nothing but the binary may be needed from here on.
	check(t, os.RemoveAll(release.dir))
	check(t, os.RemoveAll(filepath.Join(home.dir, "mod")))
	project := newProject(t)
	bug := project.theBug()
	wantFindings(t, "the installed binary", project.findingsOf(installed), bug)

	goEnv := strings.Split(home.run("go", "env", "GOCACHE", "GOPATH", "GOENV"), "\n")
	out := home.onPath(installed).with("HOME="+home.dir, "GOCACHE="+goEnv[0], "GOPATH="+goEnv[1], "GOENV="+goEnv[2]).
		exits(0, "sh", "-c", snippet(t, "gopls.md", "build-gopls"))
	wantText(t, out.stderr, "[3/3]")
	built := filepath.Join(home.dir, ".local/bin/gopls-reconcilelint")
	wantText(t, home.run(built, "version"), "+reconcilelint")
	wantFindings(t, "its gopls", project.startGopls(built, "{}").findings(bugFile), bug)
}

func TestDist(t *testing.T) {
	release, host := newRelease(t), runtime.GOOS+"/"+runtime.GOARCH
	platforms := []string{"linux/amd64", "darwin/arm64", "windows/amd64"}
	if !slices.Contains(platforms, host) {
		platforms = append(platforms, host)
	}
	release.run("make", "dist", "PLATFORMS="+strings.Join(platforms, " "))

	for _, platform := range platforms {
		goos, goarch, _ := strings.Cut(platform, "/")
		name := fmt.Sprintf("reconcilelint_%s_%s_%s", releaseTag, goos, goarch)
		archive, binary := name+".tar.gz", name+"/reconcilelint"
		unpacked := newFolder(t)
		if goos == "windows" {
			archive, binary = name+".zip", binary+".exe"
			files, err := zip.OpenReader(filepath.Join(release.dir, "dist", archive))
			check(t, err)
			check(t, os.CopyFS(unpacked.dir, fs.FS(files)))
			files.Close()
		} else {
			unpacked.run("tar", "-xzf", filepath.Join(release.dir, "dist", archive))
		}
		wantText(t, release.read("dist/SHA256SUMS"), fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(release.read("dist/"+archive))), archive))
		wantText(t, unpacked.read(name+"/LICENSE"), "License")
		binary = filepath.Join(unpacked.dir, binary)
		info, err := buildinfo.ReadFile(binary)
		check(t, err)
		wantText(t, info.String(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
		if platform == host {
			project := newProject(t)
			wantText(t, project.run(binary, "version"), releaseTag)
			wantFindings(t, "the archive's binary", project.findingsOf(binary), project.theBug())
		}
	}
}
