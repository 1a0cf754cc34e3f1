package config

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/testkit/testrules"
)

func discover(t *testing.T, name, content string) (*Config, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return Discover(dir, testrules.All)
}

func TestSpellings(t *testing.T) {
	const plain = "disable:\n  - badcall\n  - bigconst\nstrict: true\nfail-on: error\nseverity:\n  crash: warning\nretries: [(*a.com/b.C).D]\nresync: 1m30s\n"
	want := Config{
		Disable: []string{"badcall", "bigconst"}, Strict: true, FailOn: "error", Resync: 90 * time.Second,
		Severity: map[string]rule.Severity{"crash": rule.Warning}, Retries: []string{"(*a.com/b.C).D"},
	}
	for name, content := range map[string]string{
		".reconcilelint.yaml": plain,
		".reconcilelint.yml":  "\ufeff" + strings.ReplaceAll("---\n"+plain+"exclude:\n---\n", "\n", "\r\n"),
		".ReconcileLint.YAML": "Disable: BadCall, bigconst\nSTRICT: 'yes'\nfail_on: Error\nseverity: {Crash: WARNING}\nretries: (*a.com/b.C).D\nResync: 90 S",
	} {
		got, err := discover(t, name, content)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got.File, got.Dir, got.items = "", "", nil; !reflect.DeepEqual(*got, want) {
			t.Errorf("%s: got %+v, want %+v", name, *got, want)
		}
	}
	for _, empty := range []string{"", "\ufeff", "# nothing yet\n", "---\n"} {
		if got, err := discover(t, ".reconcilelint.yaml", empty); err != nil || got.File == "" {
			t.Errorf("%q: got %+v, %v", empty, got, err)
		}
	}
}

func TestErrors(t *testing.T) {
	for content, want := range map[string]string{
		"\nstrcit: true":                                       `:2: unknown key "strcit"; the nearest is "strict"`,
		"enable:\n- badcall\n- bigcnst":                        `:3: unknown rule "bigcnst"; the nearest is "bigconst"`,
		"severity:\n  badcall: fatal":                          `:2: unknown severity "fatal"`,
		"strict: true\nStrict: false":                          `:2: "strict" is already set on line 1`,
		"strict: maybe":                                        `:1: expected true or false`,
		"resync: 180":                                          `:1: resync: expected a period with its unit, such as 30s, 3m or 1h, not "180"`,
		"resync: -3m":                                          "expected a period",
		"enable: badcall/defered":                              `:1: unknown form "badcall/defered"; the nearest is "badcall/deferred"`,
		"enable: badcal/deferred":                              `unknown rule "badcal"; the nearest is "badcall"`,
		"enable: badcall/strict":                               "the setting strict",
		"strict:true":                                          "with a space after the colon",
		"baseline: [a, b]":                                     ":1: expected a single value",
		"enable:\n\t- badcall":                                 "has tabs",
		"exclude: 'a/[b'":                                      "not a valid glob",
		"exclude:\n  - **/old.go":                              "needs quotes",
		"exclude: a, b":                                        "one glob for each item",
		"externalread: '*a.io/b.C.D'":                          "not a qualified name",
		"follow: a.io/kit@v1.2.3":                              `:1: follow: "a.io/kit@v1.2.3" has a version`,
		"follow: a.io/kit v1.2.3":                              "has a version",
		"follow: ./vendor/a.io/kit":                            "is a folder",
		"follow: https://a.io/kit":                             "is a URL",
		"follow: true":                                         "is not a module pattern",
		"follow: '*'":                                          "is not a module pattern",
		"follow: 'a.io/[kit'":                                  "is not a module pattern",
		"follow: k8s.io/client-go/...":                         "cannot be followed",
		"overrides:\n- disable: badcall":                       `:2: an override needs "paths"`,
		"overrides:\n- paths: a\ndisable: badcall":             ":2: this override sets nothing",
		"overrides:\n- path: a":                                `:2: unknown key "path"; the nearest is "paths"`,
		"overrides: {paths: a, enable: crash, disable: crash}": "both enabled and disabled",
		"external: Delete":                                     "not a qualified name",
		"enable: badcall\ndisable: badcall":                    "both enabled and disabled",
		"strict: true\n---\nstrict: false":                     "a second YAML document",
	} {
		if _, err := discover(t, ".reconcilelint.yaml", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestChoiceOfRules(t *testing.T) {
	for _, test := range []struct{ fileEnable, fileDisable, only, enable, disable, want string }{
		{want: "badcall bigconst"},
		{fileEnable: "all", fileDisable: "badcall", want: "bigconst crash wholemodule"},
		{fileEnable: "crash", fileDisable: "all", want: "crash"},
		{fileEnable: "crash", fileDisable: "badcall", enable: "badcall", disable: "crash", want: "badcall bigconst"},
		{fileDisable: "badcall", enable: "all", want: "badcall bigconst crash wholemodule"},
		{fileEnable: "all", only: "crash", want: "crash"},
		{fileEnable: "crash", fileDisable: "badcall", only: "badcall", enable: "bigconst", want: "badcall bigconst"},
		{only: "all", disable: "crash", want: "badcall bigconst wholemodule"},
	} {
		c := &Config{Enable: SplitList(test.fileEnable), Disable: SplitList(test.fileDisable)}
		if err := c.Choose(SplitList(test.only), SplitList(test.enable), SplitList(test.disable)); err != nil {
			t.Fatal(err)
		}
		selected, err := c.Apply(testrules.All)
		if got := strings.Join(namesOf(selected), " "); err != nil || got != test.want {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
}

func TestChoiceOfForms(t *testing.T) {
	const direct, deferred = "badcall/direct", "badcall/deferred"
	for _, test := range []struct{ fileEnable, fileDisable, only, enable, disable, want string }{
		{want: "direct"},
		{enable: "badcall", want: "direct deferred"},
		{enable: "all", want: "direct deferred"},
		{only: "badcall", want: "direct deferred"},
		{enable: deferred, want: "direct deferred"},
		{only: deferred, want: "deferred"},
		{disable: direct, want: ""},
		{enable: "all", disable: direct, want: "deferred"},
		{fileEnable: deferred, fileDisable: "badcall", want: "deferred"},
		{fileEnable: deferred, disable: "badcall", want: ""},
		{fileDisable: direct, enable: "badcall", want: "direct deferred"},
		{fileEnable: "badcall", disable: deferred, want: "direct"},
	} {
		c := &Config{Enable: SplitList(test.fileEnable), Disable: SplitList(test.fileDisable)}
		if err := c.Choose(SplitList(test.only), SplitList(test.enable), SplitList(test.disable)); err != nil {
			t.Fatal(err)
		}
		selected, err := c.Apply(testrules.All)
		got := ""
		if Includes(selected, "badcall") {
			got = strings.Join(rule.InstanceOf(selected[0]).On, " ")
		}
		if err != nil || got != test.want {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
	if shared := rule.InstanceOf(testrules.All[0]).On; !slices.Equal(shared, []string{"direct"}) {
		t.Errorf("the shared analyzer now has the forms %q", shared)
	}
}

func TestHintsReachTheModel(t *testing.T) {
	c := &Config{Idempotent: []string{"a.I"}, External: []string{"a.E"}, Retries: []string{"a.R"}, BestEffort: []string{"a.B"}, Resync: 3 * time.Minute}
	if _, err := c.Apply(testrules.All); err != nil {
		t.Fatal(err)
	}
	for flag, want := range map[string]string{"idempotent": "a.I", "external": "a.E", "retries": "a.R", "besteffort": "a.B", "resync": "3m0s"} {
		if got := model.Analyzer.Flags.Lookup(flag).Value.String(); got != want {
			t.Errorf("%s is %q, want %q", flag, got, want)
		}
	}
}

func TestExcludes(t *testing.T) {
	dir := t.TempDir()
	for glob, want := range map[string]bool{
		"*_old.go": true, "legacy": true, "legacy/": true, "pkg/legacy": true, "./pkg/...": true, "/pkg": true,
		`pkg\legacy\*.go`: true, "**/legacy/**": true, "pkg/*/a_old.go": true,
		"/legacy": false, "pkg/*.go": false, "leg": false, "legacy/b.go": false,
	} {
		c := &Config{Dir: dir, Exclude: []string{glob}}
		if got := c.Excludes(filepath.Join(dir, "pkg", "legacy", "a_old.go")); got != want {
			t.Errorf("%s: excluded is %v, want %v", glob, got, want)
		}
	}
}
