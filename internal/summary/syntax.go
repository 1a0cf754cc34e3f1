package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/ir"
)

// callSite is what the syntax of a call tells and SSA does not.
type callSite struct {
	name    string
	pos     token.Pos
	blank   uint8
	excused bool
}

// callSites indexes calls by their opening parenthesis, which is their position in SSA.
func callSites(fset *token.FileSet, files []*ast.File) map[token.Pos]callSite {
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
		for _, call := range excusedCalls(fset, file) {
			site := sites[call.Lparen]
			site.excused = true
			sites[call.Lparen] = site
		}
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

var hintNames = map[string]ir.Hint{
	"idempotent": ir.Idempotent, "external": ir.External, "retries": ir.Retries, "besteffort": ir.BestEffort,
}

// ParseHint reads a comment of the form //reconcilelint:NAME. It returns the name even if no
// hint has it, and "" for any other comment.
func ParseHint(comment string) (name string, hint ir.Hint) {
	rest, ok := strings.CutPrefix(comment, "//reconcilelint:")
	if fields := strings.Fields(rest); ok && len(fields) > 0 {
		return fields[0], hintNames[fields[0]]
	}
	return "", 0
}

// readHints collects the hints on functions and interface methods.
func readHints(files []*ast.File, info *types.Info) []ir.NamedHint {
	var hints []ir.NamedHint
	read := func(name *ast.Ident, groups ...*ast.CommentGroup) {
		fn, ok := info.Defs[name].(*types.Func)
		for _, group := range groups {
			if group == nil || !ok {
				continue
			}
			for _, comment := range group.List {
				if _, hint := ParseHint(comment.Text); hint != 0 {
					hints = append(hints, ir.NamedHint{Func: fn.FullName(), Hint: hint})
				}
			}
		}
	}
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				read(node.Name, node.Doc)
				return false
			case *ast.InterfaceType:
				for _, method := range node.Methods.List {
					for _, name := range method.Names {
						read(name, method.Doc, method.Comment)
					}
				}
			}
			return true
		})
	}
	return hints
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
