package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

// factSizes gives, by package name, the size of the model's fact as go vet and gopls store it.
func factSizes(ctx context.Context, dir string) (map[string]int, error) {
	pkgs, err := packages.Load(&packages.Config{Context: ctx, Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule}, "./...")
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(pkgs) > 0 {
		return nil, errors.New("the generated chain does not load")
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{model.Analyzer}, pkgs, nil)
	if err != nil {
		return nil, err
	}
	sizes := map[string]int{}
	for _, action := range graph.Roots {
		if action.Err != nil {
			return nil, fmt.Errorf("%s: %w", action, action.Err)
		}
		fact := new(model.Functions)
		if !action.PackageFact(action.Package.Types, fact) {
			return nil, fmt.Errorf("%s exported no fact", action)
		}
		var encoded bytes.Buffer
		if err := gob.NewEncoder(&encoded).Encode(fact); err != nil {
			return nil, err
		}
		sizes[action.Package.Name] = encoded.Len()
	}
	return sizes, nil
}
