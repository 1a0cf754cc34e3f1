package trees

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Export returns the folder that holds the files of t's commit, and writes it if it is not there.
func Export(ctx context.Context, clones, work string, t Tree) (string, error) {
	folder := filepath.Join(work, t.Folder())
	if _, err := os.Stat(folder); err == nil {
		return folder, nil
	}
	gitDir, err := findClone(clones, t.Repo)
	if err != nil {
		return "", err
	}
	// A folder that exists is trusted, so an interrupted export must not leave one.
	scratch, err := os.MkdirTemp(work, ".export-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	files := filepath.Join(scratch, "files")
	if err := os.Mkdir(files, 0o777); err != nil {
		return "", err
	}
	git := func(args ...string) (string, error) {
		cmd := exec.CommandContext(ctx, "git", args...)
		cmd.Dir = files
		cmd.Env = append(os.Environ(), "GIT_DIR="+gitDir, "GIT_WORK_TREE="+files,
			"GIT_INDEX_FILE="+filepath.Join(scratch, "index"), "GIT_LFS_SKIP_SMUDGE=1", "LC_ALL=C")
		out, err := cmd.CombinedOutput()
		return string(bytes.TrimSpace(out)), err
	}
	if out, err := git("read-tree", t.Commit); err != nil {
		return "", fmt.Errorf("%s lacks commit %s; some are only under refs/pull: %s (%w)", gitDir, t.Commit, out, err)
	}
	if out, err := git("checkout-index", "--all", "--force"); err != nil && !onlyAssetsMissing(out) {
		return "", fmt.Errorf("exporting %s: %s (%w)", t.Folder(), out, err)
	}
	if err := os.Rename(files, folder); err != nil {
		// Another module of the same commit may have been exported meanwhile.
		if _, statErr := os.Stat(folder); statErr != nil {
			return "", err
		}
	}
	return folder, nil
}

// onlyAssetsMissing reports whether git failed only on absent blobs, as a clone without
// its large files has them. If the linter needs one, it reports that as a problem.
func onlyAssetsMissing(gitOutput string) bool {
	for line := range strings.SplitSeq(gitOutput, "\n") {
		if !strings.Contains(line, "unable to read sha1 file") {
			return false
		}
	}
	return true
}

// findClone returns the git directory of repo's clone, bare or not.
func findClone(clones, repo string) (string, error) {
	if clones == "" {
		return "", fmt.Errorf("%s is not exported yet, and -clones is not set", repo)
	}
	owner, name, _ := strings.Cut(repo, "/")
	layouts := []string{owner + "+" + name, owner + "+" + name + "/repo", repo, name}
	for _, layout := range layouts {
		for _, suffix := range []string{"/.git", "", ".git"} {
			dir := filepath.Join(clones, layout+suffix)
			// In a linked worktree .git is a file, which git follows.
			_, headErr := os.Stat(filepath.Join(dir, "HEAD"))
			if info, err := os.Stat(dir); headErr == nil || err == nil && suffix == "/.git" && !info.IsDir() {
				return dir, nil
			}
		}
	}
	return "", fmt.Errorf("no clone of %s in %s: looked for %s", repo, clones, strings.Join(layouts, ", "))
}
