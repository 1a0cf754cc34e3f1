package rule

import (
	"cmp"
	"fmt"
	"strings"
)

// Summary is the first paragraph after the doc's title.
func (r *Rule) Summary() string {
	_, body, _ := strings.Cut(r.unixDoc(), "\n\n")
	summary, _, _ := strings.Cut(body, "\n\n")
	return strings.Join(strings.Fields(summary), " ")
}

// Manual is the doc with a table of the rule's forms ahead of its reasons, or else at its end.
func (r *Rule) Manual() string {
	const reasons = "\n\n## Why\n"
	before, after, hasReasons := strings.Cut(strings.TrimSpace(r.unixDoc()), reasons)
	rows := []string{before, "", "## Forms", "", "| Form | Default | Precision | Reports |", "|---|---|---|---|"}
	for _, form := range r.Forms {
		state := "on"
		if form.Off {
			state = "off"
		}
		rows = append(rows, fmt.Sprintf("| `%s` | %s | %s | %s |", Qualified(r.Name, form.Name), state, r.Precision(form.Name), cmp.Or(form.Summary, r.Summary())))
	}
	if !hasReasons {
		return strings.Join(rows, "\n")
	}
	return strings.Join(rows, "\n") + reasons + after
}

// unixDoc undoes what git may do to a checkout on Windows.
func (r *Rule) unixDoc() string { return strings.ReplaceAll(r.Doc, "\r\n", "\n") }
