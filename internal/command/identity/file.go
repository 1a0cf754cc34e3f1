// Package identity knows a finding again by its code, whatever its line and its wording.
package identity

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// File is the source of a file that holds findings.
type File struct {
	Syntax  *ast.File
	fset    *token.FileSet
	content []byte
	lines   []string
	// calls keeps what each declaration calls, since one may hold many findings.
	calls map[ast.Node][]string
	spans []span
}

// Parse makes what it can of a file with syntax errors.
func Parse(name string, content []byte) *File {
	f := &File{fset: token.NewFileSet(), content: content, lines: strings.Split(string(content), "\n"), calls: map[ast.Node][]string{}}
	f.Syntax, _ = parser.ParseFile(f.fset, name, content, parser.ParseComments|parser.SkipObjectResolution)
	return f
}

// Function names the declaration that holds a line.
func (f *File) Function(line int) string {
	name, _ := f.declarationAt(line)
	return name
}

// Site describes the code of a finding, apart from its trace.
func (f *File) Site(at source.Position) outcome.Site {
	site := outcome.Site{Near: f.Near(at.Line)}
	_, declaration := f.declarationAt(at.Line)
	if declaration != nil {
		if _, known := f.calls[declaration]; !known {
			f.calls[declaration] = callsIn(declaration)
		}
		site.AllCalls = slices.Clip(f.calls[declaration])
	}
	own, guards := f.approach(at)
	parts := []string{f.lineTokens(at.Line)}
	for _, node := range slices.Concat(append(guards, own)...) {
		parts = append(parts, tokens(f.text(node)))
	}
	const codeBytes = 8
	site.Code = hash(codeBytes, parts...)
	if len(guards) > 0 {
		own = append(own, guards[0]...)
	}
	site.Calls = callsIn(own...)
	return site
}

func (f *File) declarationAt(line int) (string, ast.Node) {
	if f.spans == nil {
		for name, node := range f.declarations() {
			f.spans = append(f.spans, span{name, node, source.At(f.fset, node.Pos()).Line, source.At(f.fset, node.End()).Line})
		}
	}
	for _, declared := range f.spans {
		if declared.first <= line && line <= declared.last {
			return declared.name, declared.node
		}
	}
	return "", nil
}

// span is a declaration with its lines.
type span struct {
	name        string
	node        ast.Node
	first, last int
}

// declarations yields the functions, and the variables, which may hold function literals.
func (f *File) declarations() iter.Seq2[string, ast.Node] {
	return func(yield func(string, ast.Node) bool) {
		for _, declaration := range f.Syntax.Decls {
			switch declaration := declaration.(type) {
			case *ast.FuncDecl:
				if !yield(receiverPrefix(declaration)+declaration.Name.Name, declaration) {
					return
				}
			case *ast.GenDecl:
				for _, spec := range declaration.Specs {
					if value, ok := spec.(*ast.ValueSpec); ok && !yield(value.Names[0].Name, value) {
						return
					}
				}
			}
		}
	}
}

func receiverPrefix(function *ast.FuncDecl) string {
	if function.Recv.NumFields() == 0 {
		return ""
	}
	name, _, _ := strings.Cut(strings.Trim(types.ExprString(function.Recv.List[0].Type), "(*)"), "[")
	return name + "."
}

// Near has one byte of hash for a line and for each line of code above it, nearest first.
// Baselines of every version hold it, so it must not change.
func (f *File) Near(line int) string {
	const depth = 4
	var hashes []string
	for i := min(line, len(f.lines)) - 1; i >= 0 && len(hashes) < depth; i-- {
		if code := strings.Join(strings.Fields(f.lines[i]), ""); code != "" && !strings.HasPrefix(code, "//") {
			hashes = append(hashes, hash(1, code))
		}
	}
	return strings.Join(hashes, "")
}

func (f *File) lineTokens(line int) string {
	if line < 1 || line > len(f.lines) {
		return ""
	}
	return tokens([]byte(f.lines[line-1]))
}

// text returns the source of a node up to its first block, so that an edit inside a function literal does not show.
func (f *File) text(node ast.Node) []byte {
	end := node.End()
	for inner := range ast.Preorder(node) {
		if block, ok := inner.(*ast.BlockStmt); ok {
			end = min(end, block.Lbrace)
		}
	}
	file := f.fset.File(f.Syntax.FileStart)
	return f.content[file.Offset(node.Pos()):file.Offset(max(end, node.Pos()))]
}

// tokens spells code without its comments and its layout.
func tokens(code []byte) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), code, nil, 0)
	var words []string
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if kind != token.SEMICOLON && kind != token.COMMA {
			words = append(words, cmp.Or(text, kind.String()))
		}
	}
	return strings.Join(words, " ")
}

// hash ends each part with a zero byte, so that parts cannot run into each other.
func hash(bytes int, parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00") + "\x00"))
	return hex.EncodeToString(sum[:bytes])
}
