package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/config"
)

// flagSet is the flags of one subcommand, with those that say which project to read and how.
type flagSet struct {
	*flag.FlagSet
	app   *app
	usage string

	dir, tags, configFile, baseline string
	only, enable, disable           []string
	strict                          bool
}

func (a *app) newFlags(usage string) *flagSet {
	f := &flagSet{FlagSet: flag.NewFlagSet("reconcilelint", flag.ContinueOnError), app: a, usage: usage}
	f.SetOutput(io.Discard)
	f.Func("C", "change to `dir` first; other paths are relative to it", func(dir string) error {
		if f.dir != "" && filepath.Clean(f.dir) != filepath.Clean(dir) {
			return fmt.Errorf("-C %s is already given, and a run has one folder; -all-modules lints every module below it", f.dir)
		}
		f.dir = cmp.Or(dir, ".")
		return nil
	})
	f.StringVar(&f.configFile, "config", "", "read this `file` in place of the nearest .reconcilelint.yaml")
	return f
}

func (f *flagSet) addTags() {
	f.StringVar(&f.tags, "tags", "", "comma-separated `list` of build tags")
}

func (f *flagSet) addBaseline() {
	f.StringVar(&f.baseline, "baseline", "", "report only the findings that this `file` does not list")
}

func (f *flagSet) addRuleChoice() {
	names := func(into *[]string) func(string) error {
		return func(list string) error {
			names, err := config.RuleNames(config.SplitList(list), f.app.rules)
			if err == nil && len(names) == 0 {
				err = errors.New("it names no rule")
			}
			*into = append(*into, names...)
			return err
		}
	}
	f.Func("enable", "also report these `rules`: RULE, RULE/FORM or all", names(&f.enable))
	f.Func("disable", "do not report these `rules`: RULE, RULE/FORM or all", names(&f.disable))
	f.Func("only", "report just these `rules`: RULE or RULE/FORM", names(&f.only))
	f.BoolVar(&f.strict, "strict", false, "also report the strict form of each rule")
}

// addFormat adds -format, which picks one of formats; "text" by default.
func addFormat[Format any](f *flagSet, formats map[string]Format, chosen *Format) {
	names := slices.Sorted(maps.Keys(formats))
	*chosen = formats["text"]
	f.Func("format", "output `format`: "+strings.Join(names, ", ")+" (default text)", func(name string) error {
		name, err := config.OneOf("format", name, names)
		*chosen = formats[name]
		return err
	})
}

// parse returns the arguments that are not flags. Flags may follow them.
func (f *flagSet) parse(args []string) ([]string, error) {
	var rest []string
	for {
		err := f.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			fmt.Fprintf(f.app.stdout, "%s\nFlags:\n", f.usage)
			f.SetOutput(f.app.stdout)
			f.PrintDefaults()
			return nil, err
		}
		if err != nil {
			return nil, fmt.Errorf("%w; -h shows the usage", err)
		}
		if used := len(args) - f.NArg(); f.NArg() == 0 || used > 0 && args[used-1] == "--" {
			return append(rest, f.Args()...), f.resolveDir()
		}
		rest, args = append(rest, f.Arg(0)), f.Args()[1:]
	}
}

func (f *flagSet) resolveDir() error {
	f.dir = cmp.Or(f.dir, ".")
	if info, err := os.Stat(f.dir); err != nil || !info.IsDir() {
		return fmt.Errorf("-C %s: no such folder", f.dir)
	}
	var err error
	f.dir, err = filepath.Abs(f.dir)
	return err
}

// path makes absolute a file name that was given on the command line.
func (f *flagSet) path(name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.dir, name)
}

func (f *flagSet) given(name string) bool {
	given := false
	f.Visit(func(set *flag.Flag) { given = given || set.Name == name })
	return given
}

// settings reads the configuration file and lays the flags over it.
func (f *flagSet) settings() (*config.Config, error) { return f.settingsIn(f.dir) }

// settingsIn is settings for a run in another folder.
func (f *flagSet) settingsIn(dir string) (settings *config.Config, err error) {
	if f.configFile != "" {
		settings, err = config.Load(f.path(f.configFile), f.app.rules)
	} else {
		settings, err = config.Discover(dir, f.app.rules)
	}
	if err != nil {
		return nil, err
	}
	if f.given("strict") {
		settings.Strict = f.strict
	}
	if f.given("baseline") {
		settings.Baseline = f.path(f.baseline)
	}
	return settings, settings.Choose(f.only, f.enable, f.disable)
}
