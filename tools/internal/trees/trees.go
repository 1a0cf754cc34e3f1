// Package trees names a module at a commit of a public repository, and exports its files from a clone.
package trees

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

// Tree is one module at one commit.
type Tree struct {
	Repo   string `json:"repo"`
	Commit string `json:"commit"`
	Module string `json:"module"`
}

// Folder names the export of the tree's commit.
func (t Tree) Folder() string { return strings.ReplaceAll(t.Repo, "/", "+") + "@" + t.Commit[:12] }

// String names the tree, in a form that is also a file name.
func (t Tree) String() string {
	if t.Module == "." {
		return t.Folder()
	}
	return t.Folder() + "+" + strings.ReplaceAll(t.Module, "/", "+")
}

var (
	repoPattern   = regexp.MustCompile(`^[\w.-]+/[\w.-]+$`)
	commitPattern = regexp.MustCompile(`^[0-9a-f]{40}$`)
)

// Validate checks the fields, which become parts of file names.
func (t Tree) Validate() error {
	switch {
	case !repoPattern.MatchString(t.Repo):
		return fmt.Errorf("repo %q is not owner/name", t.Repo)
	case !commitPattern.MatchString(t.Commit):
		return fmt.Errorf("commit %q is not 40 hex digits", t.Commit)
	case !filepath.IsLocal(t.Module):
		return fmt.Errorf(`module %q is not a folder in the repository; use "." for its root`, t.Module)
	}
	return nil
}
