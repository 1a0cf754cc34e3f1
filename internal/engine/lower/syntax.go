package lower

import (
	"go/ast"
	"go/token"
	"iter"
	"strings"
)

// callSite is what the syntax of a call tells and SSA does not.
type callSite struct {
	name  string
	pos   token.Pos
	blank uint8
}

// callSites indexes calls by their opening parenthesis, which is their position in SSA.
func callSites(files []*ast.File) map[token.Pos]callSite {
	sites := map[token.Pos]callSite{}
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.AssignStmt:
				if call, ok := ast.Unparen(node.Rhs[0]).(*ast.CallExpr); ok && len(node.Rhs) == 1 {
					sites[call.Lparen] = callSite{blank: blanks(node.Lhs)}
				}
			case *ast.CallExpr:
				site := sites[node.Lparen]
				site.pos = node.Pos()
				if name := calledName(node.Fun); name != nil {
					site.name, site.pos = name.Name, name.Pos()
				}
				sites[node.Lparen] = site
			}
			return true
		})
	}
	return sites
}

func blanks(targets []ast.Expr) (mask uint8) {
	for i, target := range targets {
		if ident, ok := target.(*ast.Ident); ok && ident.Name == "_" {
			mask |= 1 << i
		}
	}
	return mask
}

func calledName(fun ast.Expr) *ast.Ident {
	switch fun := ast.Unparen(fun).(type) {
	case *ast.Ident:
		return fun
	case *ast.SelectorExpr:
		return fun.Sel
	case *ast.IndexExpr:
		return calledName(fun.X)
	case *ast.IndexListExpr:
		return calledName(fun.X)
	}
	return nil
}

// typeSpecs yields each type that a file declares, with the end of whatever stands before it.
func typeSpecs(file *ast.File) iter.Seq2[*ast.TypeSpec, token.Pos] {
	return func(yield func(*ast.TypeSpec, token.Pos) bool) {
		previousEnd := file.Name.End()
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.TYPE {
				for _, spec := range group.Specs {
					if !yield(spec.(*ast.TypeSpec), previousEnd) {
						return
					}
					previousEnd = spec.End()
				}
			}
			previousEnd = decl.End()
		}
	}
}

// markers returns the generators' markers in the comments between two positions.
// Kubebuilder reads them from the doc comment and from the group before it.
func markers(file *ast.File, after, before token.Pos) []string {
	var found []string
	for _, group := range file.Comments {
		if group.Pos() < after || group.Pos() > before {
			continue
		}
		for _, comment := range group.List {
			if marker, ok := strings.CutPrefix(strings.TrimLeft(comment.Text, "/ \t"), "+"); ok {
				found = append(found, strings.TrimSpace(marker))
			}
		}
	}
	return found
}
