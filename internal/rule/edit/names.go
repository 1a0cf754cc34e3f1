package edit

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"unicode"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Lookup returns what a name means at a place in the file, or nil.
func (e *Editor) Lookup(name string, at token.Pos) types.Object {
	scope := e.pass.TypesInfo.Scopes[e.syntax]
	if scope == nil {
		return nil
	}
	if inner := scope.Innermost(at); inner != nil {
		scope = inner
	}
	_, object := scope.LookupParent(name, at)
	return object
}

// Fresh returns name, with a number if need be, so that a variable declared at the position
// neither hides nor repeats another.
func (e *Editor) Fresh(name string) string {
	taken := map[string]bool{}
	if _, body := e.Function(); body != nil {
		for node := range ast.Preorder(body) {
			if ident, ok := node.(*ast.Ident); ok && e.pass.TypesInfo.Defs[ident] != nil {
				taken[ident.Name] = true
			}
		}
	}
	fresh := name
	for n := 2; taken[fresh] || e.Lookup(fresh, e.pos) != nil; n++ {
		fresh = name + strconv.Itoa(n)
	}
	return fresh
}

// Type writes a type as the file has to, and imports what that needs.
func (e *Editor) Type(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string { return e.importName(pkg.Path(), pkg.Name()) })
}

// Zero writes the zero value of a type.
func (e *Editor) Zero(t types.Type) string {
	if _, isParameter := t.(*types.TypeParam); isParameter {
		return "*new(" + e.Type(t) + ")"
	}
	switch under := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return e.Type(t) + "{}"
	case *types.Basic:
		switch {
		case under.Info()&types.IsBoolean != 0:
			return "false"
		case under.Info()&types.IsString != 0:
			return `""`
		case under.Info()&types.IsNumeric != 0:
			return "0"
		}
	}
	return "nil"
}

// dropOrphans removes the imports whose last use the edits remove. It fails if they do that to a local variable.
func (e *Editor) dropOrphans() bool {
	for _, object := range e.orphans() {
		imported, ok := object.(*types.PkgName)
		if !ok {
			return false
		}
		e.dropImport(imported)
	}
	return true
}

// LeaveUnused reports whether some edits of one file, made together, leave an import or a local variable unused.
func LeaveUnused(pass *analysis.Pass, edits []analysis.TextEdit) bool {
	e := At(pass, source.At(pass.Fset, edits[0].Pos))
	e.edits = edits
	return !e.withdrawn && len(e.orphans()) > 0
}

// orphans lists the imports and local variables whose last use the edits remove.
func (e *Editor) orphans() (orphans []types.Object) {
	if !slices.ContainsFunc(e.edits, e.replacesName) {
		return nil
	}
	var touched []types.Object
	kept := map[types.Object]bool{}
	assigned := map[ast.Expr]bool{}
	for node := range ast.Preorder(e.syntax) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				assigned[target] = true
			}
		case *ast.Ident:
			switch object := e.pass.TypesInfo.Uses[node]; {
			case object == nil || assigned[node]:
			case e.removes(node.Pos()) && !e.writes(node.Name):
				touched = append(touched, object)
			default:
				kept[object] = true
			}
		}
	}
	for _, object := range touched {
		_, isImport := object.(*types.PkgName)
		variable, isVariable := object.(*types.Var)
		mustBeUsed := isImport || isVariable && variable.Kind() == types.LocalVar
		if mustBeUsed && !kept[object] && !e.removes(object.Pos()) {
			kept[object], orphans = true, append(orphans, object)
		}
	}
	return orphans
}

func (e *Editor) removes(pos token.Pos) bool {
	return slices.ContainsFunc(e.edits, func(edit analysis.TextEdit) bool { return edit.Pos <= pos && pos < edit.End })
}

var commentOrString = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\])*"`)

// writes reports whether the new text uses a name.
func (e *Editor) writes(name string) bool {
	word := regexp.MustCompile(`(^|[^.\pL\pN_])` + name + `($|[^\pL\pN_])`)
	return slices.ContainsFunc(e.edits, func(edit analysis.TextEdit) bool {
		return word.Match(commentOrString.ReplaceAll(edit.NewText, nil))
	})
}

// replacesName spares most fixes the search of the whole file.
func (e *Editor) replacesName(edit analysis.TextEdit) bool {
	return bytes.ContainsFunc(e.content[e.file.Offset(edit.Pos):e.file.Offset(max(edit.Pos, edit.End))], unicode.IsLetter)
}
