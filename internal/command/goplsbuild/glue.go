package goplsbuild

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// These are files of gopls.
const (
	analyzerList   = "internal/settings/analysis.go"
	analysisDriver = "internal/cache/analysis.go"
)

// bridgeFile joins our copy, since gopls cannot import this module's internal packages.
const bridgeFile = `package bridge

import "` + ownModule + `/internal/command/goplsrules"

var Load = goplsrules.Load
`

// registerFile joins the settings package of gopls.
const registerFile = `package settings

import "` + ownModule + `/bridge"

func init() {
	for _, rule := range bridge.Load(".") {
		AllAnalyzers = append(AllAnalyzers, &Analyzer{analyzer: rule.Analyzer, nonDefault: rule.Off})
	}
}
`

func writeGlue(gopls, rules string) error {
	bridge := filepath.Join(rules, "bridge")
	return errors.Join(
		os.Mkdir(bridge, 0o777),
		os.WriteFile(filepath.Join(bridge, "bridge.go"), []byte(bridgeFile), 0o666),
		os.WriteFile(filepath.Join(gopls, filepath.Dir(analyzerList), "reconcilelint.go"), []byte(registerFile), 0o666),
	)
}

// checkFit refuses, before a long build, a gopls that would not compile or would never report.
func checkFit(gopls fs.FS) error {
	if !contains(gopls, analyzerList, declaresAllAnalyzers) {
		return errors.New(analyzerList + " declares no list AllAnalyzers")
	}
	if !contains(gopls, analysisDriver, setsPassModule) {
		return errors.New("it does not tell analyzers a package's module, so the rules would find nothing")
	}
	return nil
}

func contains(files fs.FS, name string, wanted func(ast.Node) bool) bool {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return false
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	return err == nil && slices.ContainsFunc(slices.Collect(ast.Preorder(syntax)), wanted)
}

func declaresAllAnalyzers(node ast.Node) bool {
	spec, ok := node.(*ast.ValueSpec)
	return ok && slices.ContainsFunc(spec.Names, func(name *ast.Ident) bool { return name.Name == "AllAnalyzers" })
}

func setsPassModule(node ast.Node) bool {
	literal, ok := node.(*ast.CompositeLit)
	if !ok || literal.Type == nil || types.ExprString(literal.Type) != "analysis.Pass" {
		return false
	}
	return slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		field, ok := element.(*ast.KeyValueExpr)
		return ok && types.ExprString(field.Key) == "Module"
	})
}
