package rule

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Settings is what one analyzer of a rule is asked to report. Each field is also a flag of that analyzer.
type Settings struct {
	// On names the forms that are on.
	On     []string
	Strict bool
	// LeaveNolint is for golangci-lint, which applies //nolint itself. Its nolintlint would
	// call a directive unused if the finding never reached it.
	LeaveNolint bool
	// UnsafeFixes puts those in diagnostics too. It is for a driver in which a person picks each fix.
	UnsafeFixes bool
}

// Instance is a rule with the settings of one of its analyzers.
type Instance struct {
	*Rule
	Settings
}

const formsFlagName = "forms"

// InstanceOf returns what is behind an analyzer of a rule, or behind a copy of one.
func InstanceOf(analyzer *analysis.Analyzer) *Instance {
	return analyzer.Flags.Lookup(formsFlagName).Value.(formsFlag).instance
}

// Of returns the definition behind an analyzer of a rule.
func Of(analyzer *analysis.Analyzer) *Rule { return InstanceOf(analyzer).Rule }

// IsOff reports whether the findings of a form are held back.
func (i *Instance) IsOff(form string) bool {
	if form == StrictForm {
		return !i.Strict
	}
	return slices.Contains(i.FormNames(), form) && !slices.Contains(i.On, form)
}

func (i *Instance) addFlags(flags *flag.FlagSet) {
	flags.Var(formsFlag{i}, formsFlagName, "the `forms` to report, separated by commas, or all")
	flags.BoolVar(&i.Strict, "strict", i.Strict, "also report the rule's strict form")
	flags.BoolVar(&i.LeaveNolint, "leave-nolint", i.LeaveNolint, "leave //nolint comments to the driver")
	flags.BoolVar(&i.UnsafeFixes, "unsafe-fixes", i.UnsafeFixes, "also suggest the fixes that need a person's judgement")
}

type formsFlag struct{ instance *Instance }

func (f formsFlag) String() string {
	// The flag package prints a zero value too.
	if f.instance == nil {
		return ""
	}
	return strings.Join(f.instance.On, ",")
}

func (f formsFlag) Set(list string) error {
	valid, names := f.instance.FormNames(), strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	if list == "all" {
		names = valid
	}
	for _, name := range names {
		if !slices.Contains(valid, name) {
			return fmt.Errorf("%s has no form %q (valid: %s)", f.instance.Name, name, strings.Join(valid, ", "))
		}
	}
	f.instance.On = names
	return nil
}
