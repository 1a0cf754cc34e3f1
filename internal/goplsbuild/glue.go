package goplsbuild

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const analyzerList = "internal/settings/analysis.go"

// bridgeFile joins our copy, since gopls cannot import this module's internal packages.
const bridgeFile = `package bridge

import "` + ownModule + `/internal/goplsrules"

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

// checkFit looks for the list that registerFile appends to, so that the wrong gopls fails before a long build.
func checkFit(gopls fs.FS) error {
	text, err := fs.ReadFile(gopls, analyzerList)
	if err != nil {
		return errors.New("it has no " + analyzerList)
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), analyzerList, text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for node := range ast.Preorder(syntax) {
		spec, ok := node.(*ast.ValueSpec)
		if ok && slices.ContainsFunc(spec.Names, func(name *ast.Ident) bool { return name.Name == "AllAnalyzers" }) {
			return nil
		}
	}
	return errors.New(analyzerList + " declares no list AllAnalyzers")
}
