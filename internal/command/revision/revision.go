// Package revision copies a git revision out of its repository, and leaves the work tree, the index and the refs alone.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Revision is a commit of the repository whose work tree is at root.
type Revision struct {
	// Name is what the user called it.
	Name         string
	root, commit string
}

// Find looks a name up in the repository that holds dir.
func Find(ctx context.Context, dir, name string) (*Revision, error) {
	if name == "" {
		return nil, errors.New("it names no revision")
	}
	root, err := git(ctx, dir, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	commit, err := git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err == nil {
		return &Revision{Name: name, root: filepath.FromSlash(root), commit: commit}, nil
	}
	if isShallow, _ := git(ctx, dir, nil, "rev-parse", "--is-shallow-repository"); isShallow == "true" {
		return nil, errors.New("the repository has no such commit; it is a shallow clone, so fetch that one first")
	}
	return nil, errors.New("the repository has no such commit")
}

// git returns what a git command prints, without the last line break.
func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir, command.Env = dir, append(environment(), env...)
	printed, err := command.Output()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		return "", fmt.Errorf("git failed: %s", strings.Join(strings.Fields(string(exit.Stderr)), " "))
	}
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not on PATH")
	}
	return strings.TrimSuffix(string(printed), "\n"), err
}

// environment drops what git tells a hook of its repository, which holds only in the hook's own folder.
func environment() (env []string) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); name != "GIT_DIR" && name != "GIT_WORK_TREE" && name != "GIT_INDEX_FILE" {
			env = append(env, variable)
		}
	}
	return env
}

// entries runs a git command that ends each of its entries with a zero byte.
func entries(ctx context.Context, dir string, env []string, args ...string) ([]string, error) {
	printed, err := git(ctx, dir, env, args...)
	return strings.FieldsFunc(printed, func(r rune) bool { return r == 0 }), err
}
