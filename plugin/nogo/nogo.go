// Package nogo offers the rules to Bazel's nogo as one analyzer.
//
// nogo does not tell an analyzer a package's module, without which the rules take every
// package for a dependency and stay silent. Here the flag "module" supplies it.
package nogo

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

// Analyzer builds the model and runs the rules on it.
var Analyzer = &analysis.Analyzer{
	Name:      "reconcilelint",
	Doc:       "find Kubernetes controllers that stall, lose work or repeat it",
	Requires:  append(slices.Clip(model.Analyzer.Requires), report.CrashLog),
	FactTypes: slices.Concat(model.Analyzer.FactTypes, query.Analyzer.FactTypes, suppress.Analyzer.FactTypes),
	Run:       run,
}

var (
	modules  model.Names
	settings config.Config
	// selectedRules applies the settings once, however many packages are analysed side by side.
	selectedRules = sync.OnceValues(applySettings)
)

func applySettings() ([]*analysis.Analyzer, error) { return settings.Apply(analyzers.All()) }

func init() {
	const listUsage = "a comma-separated list; see docs/bazel.md"
	flags := &Analyzer.Flags
	flags.Var(&modules, "module", listUsage)
	flags.Func("follow", listUsage, setting(&settings.Follow, func(text string) ([]string, error) { return config.FollowPatterns([]string{text}) }))
	flags.Func("externalread", listUsage, setting(&settings.ExternalRead, func(text string) ([]string, error) { return config.FunctionNames([]string{text}) }))
	for name, list := range map[string]*[]string{
		"enable": &settings.Enable, "disable": &settings.Disable,
		"idempotent": &settings.Idempotent, "external": &settings.External,
		"retries": &settings.Retries, "besteffort": &settings.BestEffort,
	} {
		flags.Func(name, listUsage, setting(list, func(text string) ([]string, error) { return config.SplitList(text), nil }))
	}
	flags.BoolFunc("strict", "also report the strict form of each rule", setting(&settings.Strict, strconv.ParseBool))
	flags.Func("resync", "the resync `period`, where it is set at run time", setting(&settings.Resync, config.ParseResync))
}

// setting makes the function of a flag, whose value holds from the next analysis on.
func setting[T any](into *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*into, err = parse(text)
		selectedRules = sync.OnceValues(applySettings)
		return err
	}
}

func run(pass *analysis.Pass) (any, error) {
	if len(modules) == 0 {
		return nil, errors.New(`set the analyzer flag "module" to the path of your module`)
	}
	rules, err := selectedRules()
	if err != nil {
		return nil, err
	}
	inner := *pass
	inner.Module = moduleOf(pass.Pkg.Path())
	if inner.ReadFile == nil {
		inner.ReadFile = os.ReadFile
	}
	inner.Analyzer = model.Analyzer
	built, err := model.Analyzer.Run(&inner)
	// A dependency is done once it has exported its facts, if it is followed.
	if err != nil || inner.Module == nil {
		return nil, err
	}
	inner.ResultOf = map[*analysis.Analyzer]any{model.Analyzer: built}
	maps.Copy(inner.ResultOf, pass.ResultOf)
	for _, required := range []*analysis.Analyzer{query.Analyzer, suppress.Analyzer} {
		if inner.ResultOf[required], err = required.Run(&inner); err != nil {
			return nil, err
		}
	}
	for _, rule := range rules {
		inner.Analyzer = rule
		inner.Report = func(diagnostic analysis.Diagnostic) {
			diagnostic.Message = fmt.Sprintf("%s: %s", rule.Name, diagnostic.Message)
			pass.Report(diagnostic)
		}
		if _, err := rule.Run(&inner); err != nil {
			return nil, fmt.Errorf("%s: %w", rule.Name, err)
		}
	}
	return nil, nil
}

func moduleOf(packagePath string) *analysis.Module {
	for _, module := range modules {
		if strings.HasPrefix(packagePath+"/", module+"/") {
			return &analysis.Module{Path: module}
		}
	}
	return nil
}
