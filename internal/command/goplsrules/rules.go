// Package goplsrules prepares the rules for the gopls that build-gopls makes.
package goplsrules

import (
	"crypto/sha256"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

// Rule is an analyzer for gopls to register.
type Rule struct {
	Analyzer *analysis.Analyzer
	// Off rules run only if the editor's "analyses" setting names them.
	Off bool
}

// Load returns the rules under the configuration that holds in dir. A process calls it once.
//
// gopls keys its cache on disk by the analyzers' names and knows nothing of our settings,
// so those go into names: the hints into the model's, which also runs on dependencies, and
// the rest into that of an analyzer that runs only beside the rules.
func Load(dir string) []Rule {
	var rules []Rule
	settings, err := config.Discover(dir, analyzers.All())
	if err == nil {
		settings.UnsafeFixes = true
		model.Analyzer.Name += nameSuffix(fmt.Sprintf("%#v", settings.Hints()))
		rules, err = configured(settings)
	}
	return append(rules, Rule{Analyzer: settingsAnalyzer(settings, err)})
}

func nameSuffix(settings string) string { return fmt.Sprintf("_%.6x", sha256.Sum256([]byte(settings))) }

// configured gives a rule that is off all its forms, since it runs only if the editor names it.
func configured(settings *config.Config) ([]Rule, error) {
	on, err := settings.Apply(analyzers.All())
	if err != nil {
		return nil, err
	}
	everything := *settings
	everything.Enable, everything.Disable = []string{"all"}, nil
	all, err := everything.Apply(analyzers.All())
	var rules []Rule
	for _, analyzer := range on {
		rules = append(rules, Rule{Analyzer: analyzer})
	}
	for _, analyzer := range all {
		if !config.Includes(on, analyzer.Name) {
			rules = append(rules, Rule{Analyzer: analyzer, Off: true})
		}
	}
	return rules, err
}

// settingsAnalyzer reports a bad configuration, which must not take the whole language server down.
func settingsAnalyzer(settings *config.Config, problem error) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: "reconcilelint" + nameSuffix(fmt.Sprintf("%#v %v", settings, problem)),
		Doc:  "report that the configuration of reconcilelint could not be read",
		Run: func(pass *analysis.Pass) (any, error) {
			if problem != nil && model.IsFirstParty(pass) {
				for _, file := range pass.Files {
					pass.Reportf(file.Package, "reconcilelint is off until its configuration is mended and gopls is restarted: %v", problem)
				}
			}
			return nil, nil
		},
	}
}
