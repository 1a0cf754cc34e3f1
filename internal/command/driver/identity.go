package driver

import (
	"bytes"
	"encoding/hex"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// lintedFiles parses, once each, the few files that hold findings. Their packages may have
// come from the cache.
type lintedFiles struct {
	run    *run
	fset   *token.FileSet
	unitOf map[string]*unit
	parsed map[string]*lintedFile
}

type lintedFile struct {
	unit   *unit
	syntax *ast.File
	lines  []string
}

func newLintedFiles(r *run) *lintedFiles {
	return &lintedFiles{run: r, fset: token.NewFileSet(), unitOf: map[string]*unit{}, parsed: map[string]*lintedFile{}}
}

func (l *lintedFiles) add(u *unit) {
	for _, name := range u.Files {
		l.unitOf[name] = u
	}
}

// open returns nil for a file of no linted package.
func (l *lintedFiles) open(name string) *lintedFile {
	u := l.unitOf[name]
	if file := l.parsed[name]; file != nil || u == nil {
		return file
	}
	var content bytes.Buffer
	// It was read and parsed before; if it has changed since, read stops the caching.
	_ = l.run.read(u, name, &content)
	syntax, _ := parser.ParseFile(l.fset, name, &content, parser.ParseComments|parser.SkipObjectResolution)
	l.parsed[name] = &lintedFile{unit: u, syntax: syntax, lines: strings.Split(content.String(), "\n")}
	return l.parsed[name]
}

// identify names each finding in a way that survives moved lines. The findings are in order.
func (l *lintedFiles) identify(findings []outcome.Finding) {
	occurrences := map[string]int{}
	for i := range findings {
		f := &findings[i]
		if file := l.open(f.At.File); file != nil {
			f.Function, f.Near = l.declarationAt(file.syntax, f.At.Line), near(file.lines, f.At.Line)
		}
		identity := strings.Join([]string{f.Rule, f.Package, f.Function, f.Message}, "\x00")
		occurrences[identity]++
		sum := newHasher().text(identity, strconv.Itoa(occurrences[identity])).sum()
		f.Fingerprint = hex.EncodeToString(sum[:16])
	}
}

func (l *lintedFiles) declarationAt(syntax *ast.File, line int) string {
	holds := func(node ast.Node) bool {
		return l.fset.PositionFor(node.Pos(), false).Line <= line && line <= l.fset.PositionFor(node.End(), false).Line
	}
	for _, declaration := range syntax.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			if holds(declaration) {
				return receiverPrefix(declaration) + declaration.Name.Name
			}
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				if value, ok := spec.(*ast.ValueSpec); ok && holds(value) {
					return value.Names[0].Name
				}
			}
		}
	}
	return ""
}

func receiverPrefix(function *ast.FuncDecl) string {
	if function.Recv.NumFields() == 0 {
		return ""
	}
	name, _, _ := strings.Cut(strings.Trim(types.ExprString(function.Recv.List[0].Type), "(*)"), "[")
	return name + "."
}

// near has one byte of hash for a line and for each line of code above it, nearest first.
// The longer the prefix that two findings share, the more of their surroundings is the same.
func near(lines []string, line int) string {
	const depth = 4
	var hashes []byte
	for i := min(line, len(lines)) - 1; i >= 0 && len(hashes) < depth; i-- {
		if code := strings.Join(strings.Fields(lines[i]), ""); code != "" && !strings.HasPrefix(code, "//") {
			hashes = append(hashes, newHasher().text(code).sum()[0])
		}
	}
	return hex.EncodeToString(hashes)
}
