package load

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// EachModule splits a request into those that together cover every module below its patterns:
// one for each workspace, and one for each module that is in none.
func EachModule(ctx context.Context, whole Request) ([]Request, error) {
	trees, err := whole.trees()
	if err != nil {
		return nil, err
	}
	var requests []Request
	indexOfWorkspace := map[string]int{}
	for _, dir := range startingFolders(trees) {
		request := Request{Dir: dir, Tags: whole.Tags, Workspace: whole.Workspace, Patterns: []string{"./..."}}
		workspace := request.workspaceHoldingDir(ctx)
		if workspace == "" {
			request.Workspace = "off"
			requests = append(requests, request)
			continue
		}
		if _, isKnown := indexOfWorkspace[workspace]; !isKnown {
			indexOfWorkspace[workspace] = len(requests)
			request.Dir, request.Workspace, request.Patterns = filepath.Dir(workspace), workspace, nil
			if !Within(whole.Dir, request.Dir) {
				request.Dir = whole.Dir
			}
			requests = append(requests, request)
		}
		shared := &requests[indexOfWorkspace[workspace]]
		shared.Patterns = append(shared.Patterns, dir+"/...")
	}
	return requests, nil
}

func (r Request) trees() ([]string, error) {
	if len(r.Patterns) == 0 {
		return []string{r.Dir}, nil
	}
	var trees []string
	for _, pattern := range r.Patterns {
		base, isTree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		tree := r.path(base)
		if info, err := os.Stat(tree); err != nil || !info.IsDir() || !isTree {
			return nil, fmt.Errorf("-all-modules takes folders, as in ./... or ./operators/..., and %s is not one", pattern)
		}
		trees = append(trees, tree)
	}
	return trees, nil
}

// startingFolders lists the modules in the trees, and each tree that starts inside a module.
func startingFolders(trees []string) (folders []string) {
	for _, tree := range trees {
		if moduleAround(tree) != "" {
			folders = append(folders, tree)
		}
		folders = append(folders, survey(tree).modules...)
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// workspaceHoldingDir returns the go.work that uses the module of the request's folder, or "".
// One that the go command rejects is returned too, so that listing says what is wrong with it.
func (r Request) workspaceHoldingDir(ctx context.Context) string {
	env, err := r.readEnv(ctx)
	if err != nil || !env.inWorkspace() {
		return ""
	}
	modules, err := r.workspaceModules(ctx)
	isOwn := func(module string) bool { return resolved(module) == resolved(moduleAround(r.Dir)) }
	if err == nil && !slices.ContainsFunc(modules, isOwn) {
		return ""
	}
	return env.GOWORK
}

// moduleAround returns the nearest folder at or above dir that has a go.mod, or "".
func moduleAround(dir string) string {
	for ; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.mod")) {
			return dir
		}
	}
	return ""
}

// ModulePathsBelow returns the path of each module at or below a folder.
func ModulePathsBelow(dir string) (paths []string) {
	for _, module := range survey(dir).modules {
		paths = append(paths, modulePath(module))
	}
	return paths
}

func modulePath(dir string) string {
	content, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return modfile.ModulePath(content)
}

// GoFilesBelow lists the Go files that some package at or below a folder could hold, but for the tests.
func GoFilesBelow(dir string) []string { return survey(dir).files }

// contents is what lies in a tree, apart from the folders in which the go command looks for no packages.
type contents struct {
	// modules holds folders, and files the Go files that are not tests.
	modules, files []string
}

func survey(tree string) (found contents) {
	// The separator makes the walk enter a tree that is named through a link.
	root := tree + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == root:
			return nil //nolint:nilerr // go list reports the folders that cannot be read
		case entry.IsDir() && holdsNoPackages(entry.Name()):
			return filepath.SkipDir
		case entry.Name() == "go.mod":
			found.modules = append(found.modules, filepath.Dir(path))
		case !entry.IsDir() && isSource(entry.Name()):
			found.files = append(found.files, path)
		}
		return nil
	})
	return found
}

func holdsNoPackages(folder string) bool {
	return isHidden(folder) || folder == "testdata" || folder == "vendor" || folder == "node_modules"
}

func isSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !isHidden(name)
}

func isHidden(name string) bool { return name[0] == '.' || name[0] == '_' }
