package load

import (
	"context"
	"os"
	"path/filepath"
)

// Around lists the whole module that holds a file, and the rest of its workspace, since any
// package there may wire the file's code into a controller.
func Around(ctx context.Context, file, tags string) (*Graph, error) {
	request := Request{Dir: filepath.Dir(file), Tags: tags, Patterns: []string{"./..."}}
	env, err := request.readEnv(ctx)
	if err != nil {
		return nil, err
	}
	if env.inModule() {
		request.Dir = filepath.Dir(env.GOMOD)
	}
	if env.inWorkspace() {
		request.Patterns = append(request.Patterns, filepath.Dir(env.GOWORK)+"/...")
	}
	return List(ctx, request)
}

// NameOf returns the name that a first-party file has in the graph, whatever links lead to it, or "".
func (g *Graph) NameOf(file string) string {
	wanted, _ := os.Stat(file)
	for _, pkg := range g.Packages {
		if !pkg.FirstParty {
			continue
		}
		for _, name := range pkg.Files {
			if info, err := os.Stat(name); err == nil && os.SameFile(info, wanted) {
				return name
			}
		}
	}
	return ""
}
