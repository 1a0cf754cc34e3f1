package suppress

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/engine/spelling"
)

// Misnamed words a warning for each name in a //lint: comment that is meant for one of the rules and matches none.
// Other linters read these comments too, so the name must be close to a rule's, or cover a finding.
func (c Comment) Misnamed(rules []Target, findings []source.Position) (warnings []string) {
	coversFinding := c.Command == ignore && slices.ContainsFunc(findings, Directive{At: c.At, Reach: c.Reach}.coversLine)
	for _, name := range c.Names {
		applies := func(t Target) bool { _, applies := t.named(name); return applies }
		if c.Command == nolint || isStaticchecks(name) || len(rules) == 0 || slices.ContainsFunc(rules, applies) {
			continue
		}
		nearest, edits := nearestName(name, rules)
		// A few edits make any short word of any other.
		const lettersPerEdit = 3
		isSlip := spelling.IsSlip(edits) && edits*lettersPerEdit <= len(name)
		if isSlip || coversFinding || strings.Contains(name, "/") || name == linterName {
			warnings = append(warnings, fmt.Sprintf("//%s %s matches no rule or form, so it suppresses nothing; the nearest is %s", c.Command, name, nearest))
		}
	}
	return warnings
}

func nearestName(name string, rules []Target) (nearest string, edits int) {
	var names []string
	for _, t := range rules {
		names = append(names, t.Rule)
		if strings.Contains(name, "/") {
			for _, form := range t.Forms {
				names = append(names, t.Rule+"/"+form)
			}
		}
	}
	return spelling.Nearest(name, names)
}
