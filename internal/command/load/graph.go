// Package load asks the go command which packages and files there are. It compiles nothing.
package load

import (
	"path/filepath"

	"golang.org/x/tools/go/analysis"
)

// Request says what to load.
type Request struct {
	// Dir is the absolute folder in which the go command runs.
	Dir      string
	Tags     string
	Patterns []string
	Overlay  Overlay
	// Workspace, if set, takes the place of GOWORK.
	Workspace string
}

// path makes absolute a name that is spelled as in a pattern.
func (r Request) path(name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(r.Dir, name)
}

// Graph is the packages that were asked for and all that they import.
type Graph struct {
	Request Request
	Env     Env
	// Packages has each package after its imports.
	Packages []*Package
	// WholeModule is set when no package of the linted modules was left out.
	WholeModule bool
	// Unmatched lists the patterns that name no package.
	Unmatched []string
	// NestedModules lists the folders under a "..." pattern that belong to another module.
	NestedModules []string
	// LeftOut has, by import path, the files that were asked for and are not in the build. Tests are not among them.
	LeftOut map[string][]string
}

// Package is one package's metadata.
type Package struct {
	Path string
	Name string
	Dir  string
	// Files holds absolute names, those of cgo files too.
	Files   []string
	UsesCgo bool
	// Imports is keyed by the path that the source spells.
	Imports map[string]*Package
	// Module is nil for the standard library.
	Module *analysis.Module
	// Release names the published, unchanging source of the package. It is empty for files
	// that someone may edit.
	Release string
	// Root is set for the packages that were asked for.
	Root       bool
	FirstParty bool
	// Error is what the go command has against the package.
	Error string
}
