package identity

import (
	"go/ast"
	"os"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Function names a declaration as a finding does.
type Function struct{ Package, Name string }

// Index knows the functions of a run's packages from their syntax, by which code is followed when
// it moves. It reads a package only when asked about it.
type Index struct {
	sources  map[string]outcome.Source
	packages map[string]map[string][]declaration
	callers  map[[2]string]callers
}

type declaration struct {
	file      *File
	node      ast.Node
	isLeftOut bool
}

// NewIndex takes the files of each package.
func NewIndex(sources map[string]outcome.Source) *Index {
	return &Index{sources: sources, packages: map[string]map[string][]declaration{}, callers: map[[2]string]callers{}}
}

func (x *Index) declarations(pkg string) map[string][]declaration {
	if byName, isRead := x.packages[pkg]; isRead {
		return byName
	}
	byName, files := map[string][]declaration{}, x.sources[pkg]
	for i, name := range slices.Concat(files.Files, files.LeftOut) {
		content, _ := os.ReadFile(name)
		file := Parse(name, content)
		for name, node := range file.declarations() {
			byName[name] = append(byName[name], declaration{file, node, i >= len(files.Files)})
		}
	}
	x.packages[pkg] = byName
	return byName
}

func (x *Index) find(f Function) []declaration { return x.declarations(f.Package)[f.Name] }

// Declares reports whether a function is there, in the build or not.
func (x *Index) Declares(f Function) bool { return len(x.find(f)) > 0 }

// LeavesOut reports whether a function is declared in a file that is not in the build.
func (x *Index) LeavesOut(f Function) bool {
	return len(x.sources[f.Package].LeftOut) > 0 && slices.ContainsFunc(x.find(f), func(d declaration) bool { return d.isLeftOut })
}

// HasLine reports whether some line of a function has this Near.
func (x *Index) HasLine(f Function, near string) bool {
	for _, d := range x.find(f) {
		for line := source.At(d.file.fset, d.node.Pos()).Line; line <= source.At(d.file.fset, d.node.End()).Line; line++ {
			if d.file.Near(line) == near {
				return true
			}
		}
	}
	return false
}
