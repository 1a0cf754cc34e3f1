package load

import (
	"context"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// selection is the user's patterns in the form that go list takes.
type selection struct {
	patterns []string
	// trees lists the folders named with "/...".
	trees []string
	// mainModules lists the folders of the main module, or of those in the workspace.
	mainModules []string
}

func selectPackages(ctx context.Context, request Request, env Env) (*selection, error) {
	s := &selection{mainModules: []string{filepath.Dir(env.GOMOD)}}
	if env.inWorkspace() {
		var err error
		if s.mainModules, err = request.workspaceModules(ctx); err != nil {
			return nil, err
		}
	}
	patterns := request.Patterns
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	for _, pattern := range patterns {
		if err := s.add(request.Dir, pattern); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (r Request) workspaceModules(ctx context.Context) (folders []string, err error) {
	modules, _, err := goJSON[listedModule](ctx, r, "list", "-m", "-json=Dir")
	for _, module := range modules {
		folders = append(folders, module.Dir)
	}
	return folders, err
}

func (s *selection) add(dir, pattern string) error {
	base, isTree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	path := filepath.FromSlash(base)
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil && strings.HasSuffix(pattern, ".go") && (build.IsLocalImport(base) || !hasHost(base)):
		return fmt.Errorf("%s: no such file", pattern)
	case err != nil, !build.IsLocalImport(base) && !filepath.IsAbs(base) && info.IsDir() && !s.isOwn(path):
		s.patterns = append(s.patterns, pattern)
	case !info.IsDir():
		s.patterns = append(s.patterns, local(dir, filepath.Dir(path)))
	case isTree:
		s.addTree(dir, path)
	default:
		s.patterns = append(s.patterns, local(dir, path))
	}
	return nil
}

// addTree also names each workspace module below root, which go list would refuse to find
// from a folder that is in no module.
func (s *selection) addTree(dir, root string) {
	s.trees = append(s.trees, root)
	before := len(s.patterns)
	for _, module := range s.mainModules {
		if module != root && Within(root, module) {
			s.patterns = append(s.patterns, local(dir, module)+"/...")
		}
	}
	if s.isOwn(root) || len(s.patterns) == before {
		s.patterns = append(s.patterns, local(dir, root)+"/...")
	}
}

func (s *selection) isOwn(path string) bool {
	return slices.ContainsFunc(s.mainModules, func(module string) bool { return Within(module, path) })
}

// covers reports whether each module with a package to lint is selected whole.
func (s *selection) covers(all []listed) bool {
	covered := false
	for i := range all {
		module := all[i].Module
		if all[i].DepOnly || module == nil || !module.Main {
			continue
		}
		covered = slices.ContainsFunc(s.trees, func(tree string) bool { return Within(tree, module.Dir) }) ||
			slices.ContainsFunc(s.patterns, func(p string) bool { return p == "all" || p == "work" || p == module.Path+"/..." })
		if !covered {
			return false
		}
	}
	return covered
}

// hasHost tells an import path such as github.com/nats-io/nats.go from a file name.
func hasHost(path string) bool {
	host, _, nested := strings.Cut(path, "/")
	return nested && strings.Contains(host, ".")
}

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// local spells path as a pattern relative to dir. An absolute one would be refused when the
// module is reached through a link.
func local(dir, path string) string {
	relative, err := filepath.Rel(dir, path)
	if realDir, realPath := resolved(dir), resolved(path); err != nil || !filepath.IsLocal(relative) && Within(realDir, realPath) {
		if relative, err = filepath.Rel(realDir, realPath); err != nil {
			return path
		}
	}
	if relative = filepath.ToSlash(relative); build.IsLocalImport(relative) {
		return relative
	}
	return "./" + relative
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Moved returns the request for a copy of its tree, without the patterns whose files and folders
// the copy lacks. It reports whether there is anything left to list.
func (r Request) Moved(inCopy func(name string) string) (Request, bool) {
	moved := Request{Dir: inCopy(r.Dir), Tags: r.Tags}
	if workspace := os.Getenv("GOWORK"); filepath.IsAbs(workspace) {
		moved.Workspace = inCopy(workspace)
	}
	for _, pattern := range r.Patterns {
		base, isTree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		info, err := os.Stat(r.path(base))
		if err != nil {
			moved.Patterns = append(moved.Patterns, pattern)
			continue
		}
		folder := r.path(base)
		if !info.IsDir() {
			folder = filepath.Dir(folder)
		}
		if folder = inCopy(folder); !exists(folder) {
			continue
		}
		if isTree {
			folder += "/..."
		}
		moved.Patterns = append(moved.Patterns, folder)
	}
	return moved, exists(moved.Dir) && (len(moved.Patterns) > 0 || len(r.Patterns) == 0)
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
