package e2e

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
	"testing"
)

func ruleNames(t *testing.T) []string {
	t.Helper()
	var names []string
	for line := range strings.Lines(shell{t: t, dir: checkout}.run(reconcilelint, "rules")) {
		if isForm := strings.HasPrefix(line, " "); !isForm {
			names = append(names, strings.Fields(line)[0])
		}
	}
	return names
}

func rulesThatAreOff(t *testing.T) []string {
	t.Helper()
	var names []string
	for line := range strings.Lines(shell{t: t, dir: fixtures}.run(reconcilelint, "rules")) {
		if fields := strings.Fields(line); !strings.HasPrefix(line, " ") && fields[2] == "off" {
			names = append(names, fields[0])
		}
	}
	return names
}

func crossesPackages(f finding) bool {
	folder := func(place string) string {
		file, _, _ := strings.Cut(place, ":")
		return path.Dir(file)
	}
	return slices.ContainsFunc(f.Trace, func(step string) bool { return folder(step) != folder(f.Place) })
}

// withinOnePackage leaves out what only the command sees: a resync that is set in an importer, and the RBAC
// markers of other binaries, which grant something to all the fixtures but two.
func withinOnePackage(findings []finding) []finding {
	return slices.DeleteFunc(findings, func(f finding) bool {
		hasOwnResource := strings.Contains(f.Place, "/missingrbac/fixed/") || strings.Contains(f.Place, "/janitor/")
		return strings.Contains(f.Place, "/forgottenerror/managed/") || f.Rule == "missingrbac" && !hasOwnResource
	})
}

// TestDriversAgree lints all fixtures, with all rules, in each of the four ways.
func TestDriversAgree(t *testing.T) {
	in := func(t *testing.T) shell { return shell{t: t, dir: fixtures} }
	rules := ruleNames(t)
	want := withinOnePackage(in(t).findingsOf(reconcilelint, "-enable", "all"))
	for _, rule := range rules {
		if !slices.ContainsFunc(want, func(f finding) bool { return f.Rule == rule }) {
			t.Errorf("no fixture has a finding of %s", rule)
		}
	}
	crossing := slices.DeleteFunc(slices.Clone(want), func(f finding) bool { return !crossesPackages(f) })
	if len(crossing) == 0 {
		t.Error("no finding has a trace in another package")
	}
	t.Logf("%d findings, %d with a trace in another package", len(want), len(crossing))

	t.Run("go vet", func(t *testing.T) {
		var flags []string
		for _, rule := range rules {
			flags = append(flags, "-"+rule)
		}
		wantFindings(t, "go vet", withinOnePackage(in(t).vetFindings(flags...)), want)
	})
	t.Run("golangci-lint", func(t *testing.T) {
		config := golangciConfig(t, "enable: all")
		for _, cache := range []string{"cold cache", "warm cache"} {
			wantFindings(t, cache, withinOnePackage(in(t).golangciFindings(config, "--enable-only=reconcilelint")), withoutTraces(want))
		}
	})
	t.Run("gopls", func(t *testing.T) {
		analyses := map[string]bool{}
		for _, rule := range rules {
			analyses[rule] = true
		}
		settings, err := json.Marshal(object{"analyses": analyses})
		check(t, err)
		e := in(t).startGopls(gopls, string(settings))
		var got []finding
		for file := range strings.Lines(e.run("go", "list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, "./...")) {
			if file = strings.TrimSpace(file); file != "" {
				got = append(got, e.findings(e.relative(file))...)
			}
		}
		// Naming a rule in the editor leaves the forms of one that is already on as they are.
		named := in(t).findingsOf(reconcilelint, "-enable", strings.Join(rulesThatAreOff(t), ","))
		wantFindings(t, "gopls", withinOnePackage(got), withinOnePackage(named))
	})
}
