// Package goplsrules prepares the rules for the gopls that build-gopls makes.
package goplsrules

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// Rule is an analyzer for gopls to register.
type Rule struct {
	Analyzer *analysis.Analyzer
	// Off rules run only if the editor's "analyses" setting names them.
	Off bool
}

// Load returns the rules under the configuration that holds in dir. A process calls it once.
// A bad configuration must not take the whole language server down, so it becomes a diagnostic.
func Load(dir string) []Rule {
	rules, cacheKey, err := configured(dir)
	if err != nil {
		rules, cacheKey = []Rule{{Analyzer: complaint(err)}}, err.Error()
	}
	// gopls keys its cache on disk by the analyzers' names and knows nothing of our settings.
	// The model runs on every package and users never see its name.
	model.Analyzer.Name += fmt.Sprintf("_%x", sha256.Sum256([]byte(cacheKey)))
	return rules
}

func configured(dir string) (rules []Rule, cacheKey string, err error) {
	settings, err := config.Discover(dir, analyzers.All())
	if err != nil {
		return nil, "", err
	}
	on, err := settings.Configure(analyzers.All())
	if err != nil {
		return nil, "", err
	}
	settings.Enable, settings.Disable = []string{"all"}, nil
	all, err := settings.Apply(analyzers.All())
	for _, analyzer := range all {
		isOn := slices.ContainsFunc(on, func(other *analysis.Analyzer) bool { return other.Name == analyzer.Name })
		rules = append(rules, Rule{Analyzer: analyzer, Off: !isOn})
	}
	return rules, fmt.Sprintf("%#v", *settings), err
}

func complaint(cause error) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     "reconcilelint",
		Doc:      "report that the configuration of reconcilelint could not be read",
		Requires: []*analysis.Analyzer{model.Analyzer}, // for its part in the cache key
		Run: func(pass *analysis.Pass) (any, error) {
			if model.IsFirstParty(pass) {
				for _, file := range pass.Files {
					pass.Reportf(file.Package, "reconcilelint is off until its configuration is mended and gopls is restarted: %v", cause)
				}
			}
			return nil, nil
		},
	}
}
