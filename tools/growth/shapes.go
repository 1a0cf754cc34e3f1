package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/testkit/shapes"
	"github.com/reconcilelint/reconcilelint/tools/internal/measure"
)

// shapeRows pairs a shape with the smaller one that its cost is compared to, if any.
var shapeRows = [][]shapes.Shape{
	{{Name: "errvars", N: 30}}, {{Name: "flags", N: 30}}, {{Name: "imports", N: 12}}, {{Name: "farwait", N: 12}},
	{{Name: "injected", N: 20}}, {{Name: "generic", N: 60}},
	{{Name: "shared", N: 10, M: 30}, {Name: "shared", N: 100, M: 300}},
	{{Name: "fanout", N: 4, M: 6}, {Name: "fanout", N: 5, M: 6}},
}

// measureShapes lints each shape afresh, with only the dependencies' types in the cache.
func measureShapes(ctx context.Context, dir string, table io.Writer) error {
	if err := newModule(dir, *like); err != nil {
		return err
	}
	warm, cache := filepath.Join(dir, ".warm"), filepath.Join(dir, ".cache")
	primer := shapes.Shape{Name: "errvars", N: 1}
	if _, err := primer.Write(dir, modulePath); err != nil {
		return err
	}
	if _, _, err := lintCommand(dir, warm, "./"+primer.Folder()+"/...").Run(ctx); err != nil {
		return err
	}
	reset := func() error { return errors.Join(os.RemoveAll(cache), os.CopyFS(cache, os.DirFS(warm))) }
	fmt.Fprintln(table, "shape\tplanted\tfound\twall\tCPU\tpeak\twall ratio\tCPU ratio\tpeak ratio")
	for _, row := range shapeRows {
		var lints []measure.Command
		var planted [][]shapes.Bug
		for _, shape := range row {
			bugs, err := shape.Write(dir, modulePath)
			if err != nil {
				return err
			}
			lints, planted = append(lints, lintCommand(dir, cache, "./"+shape.Folder()+"/...")), append(planted, bugs)
		}
		costs, err := measure.ByTurns(ctx, lints, *runs, reset)
		if err != nil {
			return err
		}
		for i, cost := range costs {
			found, err := reportOf(ctx, lints[i])
			if err != nil {
				return err
			}
			fmt.Fprintf(table, "%s\t%d\t%d\t%s\t%s\n", row[i], len(planted[i]), found.count(planted[i]), cost.Columns(), cost.Ratios(costs[0]))
		}
	}
	return nil
}

// count is the number of bugs that have a finding.
func (r report) count(bugs []shapes.Bug) int {
	return len(slices.DeleteFunc(slices.Clone(bugs), func(bug shapes.Bug) bool {
		return !slices.ContainsFunc(r.Findings, func(f finding) bool {
			return f.Rule == bug.Rule && f.Line == bug.Line && strings.HasSuffix(filepath.ToSlash(bug.File), f.File)
		})
	}))
}
