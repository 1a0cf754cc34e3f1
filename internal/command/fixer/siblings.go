package fixer

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/load"
)

// checkSiblings type-checks an edited package with the files that linting leaves out: its tests, and those for
// other builds. Their imports are not loaded, so only an error that the edits bring counts.
func checkSiblings(file string, edited load.Overlay) error {
	known := typeErrors(file, nil)
	for _, err := range typeErrors(file, edited) {
		at := slices.IndexFunc(known, func(old types.Error) bool { return old.Msg == err.Msg })
		if at < 0 {
			return fmt.Errorf("the package would not compile with its tests: %w", err)
		}
		known = slices.Delete(known, at, at+1)
	}
	return nil
}

// typeErrors checks all the files in a file's folder that belong to its package.
func typeErrors(file string, overlay load.Overlay) (found []types.Error) {
	dir, fset := filepath.Dir(file), token.NewFileSet()
	entries, _ := os.ReadDir(dir)
	byPackage, own := map[string][]*ast.File{}, ""
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasSuffix(name, ".go") || name[0] == '.' || name[0] == '_' {
			continue
		}
		name := filepath.Join(dir, entry.Name())
		content, err := overlay.ReadFile(name)
		if err != nil {
			continue
		}
		syntax, _ := parser.ParseFile(fset, name, content, parser.SkipObjectResolution)
		if byPackage[syntax.Name.Name] = append(byPackage[syntax.Name.Name], syntax); name == file {
			own = syntax.Name.Name
		}
	}
	config := types.Config{IgnoreFuncBodies: true, FakeImportC: true, Importer: noImports{}, Error: func(err error) {
		if typeErr, ok := errors.AsType[types.Error](err); ok && !strings.Contains(typeErr.Msg, errNotLoaded.Error()) {
			found = append(found, typeErr)
		}
	}}
	_, _ = config.Check(own, fset, byPackage[own], nil)
	return found
}

var errNotLoaded = errors.New("imports are not loaded")

type noImports struct{}

func (noImports) Import(string) (*types.Package, error) { return nil, errNotLoaded }
