package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/engine/spelling"
)

var hintNames = map[string]ir.Hint{
	"idempotent": ir.Idempotent, "external": ir.External, "externalread": ir.ExternalRead,
	"retries": ir.Retries, "besteffort": ir.BestEffort,
}

// HintNames lists the hints as comments and settings spell them.
func HintNames() []string { return slices.Sorted(maps.Keys(hintNames)) }

// parseHint reads a comment of the form //reconcilelint:NAME. It returns the name even if no
// hint has it, and "" for any other comment.
func parseHint(comment string) (name string, hint ir.Hint) {
	rest, ok := strings.CutPrefix(comment, "//reconcilelint:")
	if !ok {
		return "", 0
	}
	if fields := strings.Fields(rest); len(fields) > 0 {
		return fields[0], hintNames[fields[0]]
	}
	return "", 0
}

// readHints collects the hints on functions and interface methods, and notes any that has no effect.
func (s *summarizer) readHints(files []*ast.File) []ir.NamedHint {
	var hints []ir.NamedHint
	used := map[*ast.Comment]bool{}
	read := func(name *ast.Ident, groups ...*ast.CommentGroup) {
		fn, ok := s.Info.Defs[name].(*types.Func)
		for _, group := range groups {
			if group == nil || !ok {
				continue
			}
			for _, comment := range group.List {
				if _, hint := parseHint(comment.Text); hint != 0 {
					used[comment] = true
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
			case *ast.InterfaceType:
				for _, method := range node.Methods.List {
					for _, name := range method.Names {
						read(name, method.Doc, method.Comment)
					}
				}
			}
			return true
		})
		s.noteUnused(file, used)
	}
	return hints
}

func (s *summarizer) noteUnused(file *ast.File, used map[*ast.Comment]bool) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			_, hintAfterSpace := parseHint(strings.Replace(comment.Text, "// ", "//", 1))
			switch name, hint := parseHint(comment.Text); {
			case name == "" && hintAfterSpace != 0:
				s.Note(source.At(s.Fset, comment.Pos()), "this hint has no effect; remove the space after the slashes")
			case name == "" || used[comment]:
			case hint == 0:
				nearest, _ := spelling.Nearest(name, HintNames())
				s.Note(source.At(s.Fset, comment.Pos()), fmt.Sprintf("there is no hint %q; the nearest is %q (valid: %s)", name, nearest, strings.Join(HintNames(), ", ")))
			default:
				s.Note(source.At(s.Fset, comment.Pos()), fmt.Sprintf("the hint %s has no effect here; put it in the doc comment of a function or an interface method", name))
			}
		}
	}
}
