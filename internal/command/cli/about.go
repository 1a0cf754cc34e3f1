package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// version is set by the linker for a release archive.
var version string

// commit is set by the linker where the go command does not record it, as in a linked work tree.
var commit string

// currentCommit returns "" for a build from no repository, such as one of a published version.
func currentCommit() string {
	settings := map[string]string{"vcs.revision": commit}
	if info, ok := debug.ReadBuildInfo(); ok && commit == "" {
		for _, setting := range info.Settings {
			settings[setting.Key] = setting.Value
		}
	}
	if settings["vcs.modified"] == "true" {
		return settings["vcs.revision"] + "-dirty"
	}
	return settings["vcs.revision"]
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return strings.Trim(info.Main.Version, "()")
	}
	return "devel"
}

func (a *app) printVersion(context.Context, []string) (status, error) {
	line := fmt.Sprintf("reconcilelint %s (%s %s/%s)", currentVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if commit := currentCommit(); commit != "" {
		line += " commit " + commit
	}
	_, err := fmt.Fprintln(a.stdout, line)
	return clean, err
}

func (a *app) help(ctx context.Context, _ []string) (status, error) {
	return a.lint(ctx, []string{"-h"})
}

func (a *app) listRules(_ context.Context, args []string) (status, error) {
	flags := a.newFlags("Usage: reconcilelint rules [flags]\n\nLists the rules and their forms, as the configuration and the flags set them.\n")
	flags.addRuleChoice()
	rest, err := flags.parse(args)
	if err != nil {
		return failed, err
	}
	if len(rest) > 0 {
		return failed, fmt.Errorf(`rules takes no arguments; for one rule, run "reconcilelint explain %s"`, rest[0])
	}
	settings, err := flags.settings()
	if err != nil {
		return failed, err
	}
	if _, err := settings.Configure(a.rules); err != nil {
		return failed, err
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, analyzer := range a.rules {
		definition := rule.Of(analyzer)
		on := settings.FormsOn(definition, "")
		severity := settings.SeverityOf(definition.Name, "", definition.Severity)
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", definition.Name, severity, onOrOff(len(on) > 0), definition.Summary())
		for _, form := range definition.Forms {
			about := strings.TrimSpace(fmt.Sprintf("Precision: %s. %s", definition.Precision(form.Name), form.Summary))
			fmt.Fprintf(table, "  %s\t%s\t%s\t%s\n", rule.Qualified(definition.Name, form.Name), severity, onOrOff(slices.Contains(on, form.Name)), about)
		}
	}
	return clean, table.Flush()
}

// settingsIn returns those of the named rule, in which nothing is on unless it was selected.
func settingsIn(selected []*analysis.Analyzer, name string) rule.Settings {
	for _, analyzer := range selected {
		if analyzer.Name == name {
			return rule.InstanceOf(analyzer).Settings
		}
	}
	return rule.Settings{}
}

func onOrOff(isOn bool) string {
	if isOn {
		return "on"
	}
	return "off"
}

func (a *app) explain(_ context.Context, args []string) (status, error) {
	rest, err := a.newFlags("Usage: reconcilelint explain RULE\n\nPrints the documentation of a rule.\n").parse(args)
	if err != nil {
		return failed, err
	}
	if len(rest) != 1 {
		return failed, errors.New(`explain takes the name of one rule; "reconcilelint rules" lists them`)
	}
	name, _, _ := strings.Cut(rest[0], "/")
	analyzer, err := config.RuleNamed(name, a.rules)
	if err != nil {
		return failed, err
	}
	_, err = fmt.Fprintln(a.stdout, rule.Of(analyzer).Manual())
	return clean, err
}
