package analyzers_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

var update = flag.Bool("update", false, "write the pages under docs/rules")

var (
	requiredSections = []string{"What", "Why", "Proof", "Bad", "Good", "Limits"}
	optionalSections = []string{"Strict", "Fix"}
	heading          = regexp.MustCompile(`(?m)^## (.*)$`)
)

func TestDocsHaveTheirSections(t *testing.T) {
	for _, analyzer := range analyzers.All() {
		r := rule.Of(analyzer)
		doc := withUnixLines(r.Doc)
		if !strings.HasPrefix(doc, "# "+r.Name+"\n\n") || !strings.HasSuffix(r.Summary(), ".") {
			t.Errorf("%s: the doc must start with its title and a sentence that sums it up", r.Name)
		}
		missing, bodies := slices.Clone(requiredSections), heading.Split(doc, -1)[1:]
		for i, match := range heading.FindAllStringSubmatch(doc, -1) {
			section := match[1]
			missing = slices.DeleteFunc(missing, func(name string) bool { return name == section })
			switch {
			case !slices.Contains(requiredSections, section) && !slices.Contains(optionalSections, section):
				t.Errorf("%s: unknown section %q", r.Name, section)
			case strings.TrimSpace(bodies[i]) == "":
				t.Errorf("%s: the section %s is empty", r.Name, section)
			}
		}
		if len(missing) > 0 {
			t.Errorf("%s: the doc lacks %s", r.Name, strings.Join(missing, ", "))
		}
	}
}

func TestDocsMeasureOnlyRealForms(t *testing.T) {
	unclaimed := maps.Clone(rule.Precisions)
	for _, analyzer := range analyzers.All() {
		r := rule.Of(analyzer)
		for _, form := range r.Forms {
			delete(unclaimed, rule.Qualified(r.Name, form.Name))
			if measured := r.Precision(form.Name); measured.Bugs < 0 || measured.Bugs > measured.Judged {
				t.Errorf("%s/%s: %d bugs in %d findings", r.Name, form.Name, measured.Bugs, measured.Judged)
			}
			if len(r.Forms) > 1 && form.Summary == "" {
				t.Errorf("%s/%s: no summary tells it from the other forms", r.Name, form.Name)
			}
		}
	}
	for name := range unclaimed {
		t.Errorf("%s has a precision, but is no form", name)
	}
}

func TestDocsPagesAreCurrent(t *testing.T) {
	dir := filepath.Join("..", "docs", "rules")
	pages := map[string]string{"README.md": indexPage()}
	for _, analyzer := range analyzers.All() {
		pages[analyzer.Name+".md"] = rulePage(rule.Of(analyzer))
	}
	if *update {
		writePages(t, dir, pages)
	}
	for name, want := range pages {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || withUnixLines(string(got)) != want {
			t.Errorf("docs/rules/%s is missing or stale; run make docs", name)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if pages[entry.Name()] == "" {
			t.Errorf("docs/rules/%s belongs to no rule; delete it", entry.Name())
		}
	}
}

func writePages(t *testing.T, dir string, pages map[string]string) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, page := range pages {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func rulePage(r *rule.Rule) string {
	intro, sections, _ := strings.Cut(r.Manual(), "\n\n## ")
	return fmt.Sprintf("<!-- Generated from analyzers/%s/doc.md by make docs. Do not edit. -->\n\n%s\n\nSeverity: %s. Default: %s. See also [all rules](README.md).\n\n## %s\n",
		r.Name, intro, r.Severity, defaultState(r), strings.TrimSpace(sections))
}

const indexHead = `<!-- Generated from the rules' docs by make docs. Do not edit. -->

# Rules

An error is stuck, lost or repeated work; a warning is cost or delay. ` + "`reconcilelint explain RULE`" + ` prints a rule's page.
You can [choose rules and change their severity](../configuration.md), or [suppress one finding](../suppression.md).

| Rule | Severity | Default | Reports |
|---|---|---|---|
`

func indexPage() string {
	page := indexHead
	for _, analyzer := range analyzers.All() {
		r := rule.Of(analyzer)
		page += fmt.Sprintf("| [%s](%[1]s.md) | %s | %s | %s |\n", r.Name, r.Severity, defaultState(r), r.Summary())
	}
	return page
}

func defaultState(r *rule.Rule) string {
	if r.IsOptional() {
		return "off"
	}
	return "on"
}

// withUnixLines undoes what git may do to a checkout on Windows.
func withUnixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
