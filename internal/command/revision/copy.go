package revision

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Copy is the files of a revision, in a temporary folder.
type Copy struct {
	workTree, temp, root string
}

// Copy writes the revision out. The caller must Remove the copy.
func (r *Revision) Copy(ctx context.Context) (*Copy, error) {
	temp, err := makeFolder(r.root)
	if err != nil {
		return nil, err
	}
	c := &Copy{workTree: r.root, temp: temp, root: filepath.Join(temp, "tree")}
	if err = os.Mkdir(c.root, 0o777); err == nil {
		err = c.write(ctx, r.root, r.commit)
	}
	if err == nil {
		err = c.borrowIgnored(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, c.Remove())
	}
	return c, nil
}

// makeFolder prefers one name for each repository, since the cache knows a file by its whole path.
// Another run may be using that name.
func makeFolder(workTree string) (string, error) {
	name := fmt.Sprintf("reconcilelint-revision-%.6x", sha256.Sum256([]byte(workTree)))
	usual := filepath.Join(resolved(os.TempDir()), name)
	if os.Mkdir(usual, 0o700) == nil {
		return usual, nil
	}
	return os.MkdirTemp(filepath.Dir(usual), name+"-")
}

// Remove deletes the copy. It follows no link.
func (c *Copy) Remove() error { return os.RemoveAll(c.temp) }

// Path returns the name in the copy of something in the work tree. Any other name stays as it is.
func (c *Copy) Path(name string) string { return moved(name, c.workTree, c.root) }

// Origin is the reverse of Path.
func (c *Copy) Origin(name string) string { return moved(name, c.root, c.workTree) }

// moved looks behind links first, since one in the copy may lead back to the work tree.
func moved(name, from, to string) string {
	for _, spelling := range []string{resolved(name), name} {
		if relative, err := filepath.Rel(from, spelling); err == nil && filepath.IsLocal(relative) {
			return filepath.Join(to, relative)
		}
	}
	return name
}

func resolved(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}

// write goes through an index of its own. git archive would leave out what export-ignore names.
func (c *Copy) write(ctx context.Context, repository, commit string) error {
	into := c.Path(repository)
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(c.temp, "index"), "GIT_LFS_SKIP_SMUDGE=1"}
	plain := []string{"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}
	for _, args := range [][]string{{"read-tree", commit}, {"checkout-index", "--all", "--prefix=" + into + "/"}} {
		if _, err := git(ctx, repository, env, append(plain, args...)...); err != nil {
			return err
		}
	}
	files, err := entries(ctx, repository, nil, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return err
	}
	for _, file := range files {
		about, name, _ := strings.Cut(file, "\t")
		original := filepath.Join(repository, name)
		if _, pinned, isSubmodule := strings.Cut(about, " commit "); isSubmodule {
			err = c.writeSubmodule(ctx, original, pinned)
		} else if base := filepath.Base(name); base == "go.mod" || base == "go.work" {
			err = c.anchor(c.Path(original))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeSubmodule leaves empty one that the work tree has not fetched at that commit. If Go code
// needs it, the package's problem says so.
func (c *Copy) writeSubmodule(ctx context.Context, dir, commit string) error {
	if _, err := git(ctx, dir, []string{"GIT_DIR=.git"}, "cat-file", "-e", commit); err != nil {
		return ctx.Err()
	}
	return c.write(ctx, dir, commit)
}
