package cli

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

// single hands the process to the stock singlechecker, which exits.
func (a *app) single(_ context.Context, args []string) (status, error) {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return failed, errors.New("usage: reconcilelint single RULE [singlechecker's flags] [packages]")
	}
	analyzer, err := config.RuleNamed(args[0], a.rules)
	if err != nil {
		return failed, err
	}
	settings, err := config.Discover(".", a.rules)
	if err != nil {
		return failed, err
	}
	if err := settings.Choose([]string{analyzer.Name}, nil, nil); err != nil {
		return failed, err
	}
	selected, err := settings.Apply(a.rules)
	if err != nil {
		return failed, err
	}
	os.Args = slices.Concat(os.Args[:1], args[1:])
	if !slices.ContainsFunc(args[1:], func(arg string) bool { return !strings.HasPrefix(arg, "-") }) {
		os.Args = append(os.Args, "./...")
	}
	signal.Reset()
	singlechecker.Main(selected[0])
	return clean, nil
}

// isVetCall recognises the three ways in which go vet and go fix call their tool.
func isVetCall(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	isFlagValue := len(args) > 1 && slices.Contains([]string{"config", "baseline", "write-baseline", "new-from-rev"}, strings.TrimLeft(args[len(args)-2], "-"))
	return args[0] == "-flags" || args[0] == "-V=full" || strings.HasSuffix(last, ".cfg") && !strings.HasPrefix(last, "-") && !isFlagValue
}

// vet hands the process to the stock unitchecker, which exits.
func (a *app) vet(_ context.Context, args []string) (status, error) {
	settings, err := a.vetSettings(args[0] == "-V=full")
	if err != nil {
		return failed, err
	}
	if args[0] == "-V=full" {
		if err := noteVetFolder(settings); err != nil {
			return failed, err
		}
		return clean, a.printVetVersion(settings)
	}
	if err := settings.Choose(nil, a.rulesNamedBy(args), nil); err != nil {
		return failed, err
	}
	selected, err := settings.Apply(a.rules)
	if err != nil {
		return failed, err
	}
	// A rule that is off stays in as a flag, so that the list of flags is the same in every folder.
	for _, analyzer := range a.rules {
		if !config.Includes(selected, analyzer.Name) {
			selected = append(selected, silenced(analyzer))
		}
	}
	signal.Reset()
	unitchecker.Main(selected...)
	return clean, nil
}

// rulesNamedBy finds the flags of the form -RULE.
func (a *app) rulesNamedBy(args []string) (names []string) {
	for _, arg := range args {
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		isTrue, _ := strconv.ParseBool(value)
		if config.Includes(a.rules, name) && (isTrue || !hasValue) {
			names = append(names, name)
		}
	}
	return names
}

func silenced(analyzer *analysis.Analyzer) *analysis.Analyzer {
	silent := *analyzer
	silent.Requires, silent.ResultType = nil, nil
	silent.Run = func(*analysis.Pass) (any, error) { return nil, nil }
	return &silent
}

// vetSettings reads the configuration for the folder in which the go command started this
// process. That of a dependency is not the user's, so there it is the one of the go command's folder.
func (a *app) vetSettings(isVersionCall bool) (*config.Config, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	const anyVersion = "v0"
	if model.IsFirstPartyFile(anyVersion, dir+"/") {
		return config.Discover(dir, a.rules)
	}
	if usersDir, ok := openVetFolder().read(); ok && !isVersionCall {
		dir = usersDir
	}
	if settings, err := config.Discover(dir, a.rules); err == nil {
		return settings, nil
	}
	return new(config.Config), nil
}

// printVetVersion puts into the go command's cache key the executable and every configuration
// that a package at or below this folder would read.
func (a *app) printVetVersion(settings *config.Config) error {
	build, err := cache.BuildID()
	if err != nil {
		return err
	}
	identity := build[:]
	for _, file := range append(config.FilesBelow("."), settings.File) {
		content, _ := os.ReadFile(file)
		identity = fmt.Appendf(identity, "%q%q", file, content)
	}
	_, err = fmt.Fprintf(a.stdout, "reconcilelint version devel buildID=%x\n", sha256.Sum256(identity))
	return err
}
