package lower

import (
	"regexp"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Hints holds the hints that the settings put on functions. The zero value has none.
type Hints struct {
	named    map[string]ir.Hint
	patterns []hintPattern
}

type hintPattern struct {
	matcher *regexp.Regexp
	hint    ir.Hint
	// length ranks the patterns: the longer says more.
	length int
}

// Add puts a hint on the function with a qualified name. A * in it, but for that of a pointer
// receiver, stands for any text.
func (h *Hints) Add(name string, hint ir.Hint) {
	receiver, isMethod := strings.CutPrefix(name, "(")
	bare := strings.TrimPrefix(receiver, "*")
	if !isMethod {
		bare = name
	}
	if !strings.Contains(bare, "*") {
		if h.named == nil {
			h.named = map[string]ir.Hint{}
		}
		h.named[name] |= hint
		return
	}
	expression := strings.ReplaceAll(regexp.QuoteMeta(bare), `\*`, `[^()]*`)
	if isMethod {
		expression = `\(\*?` + expression
	} else if owner, isWholePackage := strings.CutSuffix(expression, `\.[^()]*`); isWholePackage {
		expression = owner + `\.\w+|\(\*?` + owner + `\.\w+\)\.\w+`
	}
	h.patterns = append(h.patterns, hintPattern{regexp.MustCompile("^(" + expression + ")$"), hint, len(name)})
}

var typeParameters = regexp.MustCompile(`\[.*\]`)

// outside holds the hints of which a function has at most one.
const outside = ir.External | ir.ExternalRead

// On returns the hints on the function with that ID.
func (h *Hints) On(id string) ir.Hint {
	hints := h.named[id]
	// A function literal has a $ in its ID, and no name that a hint could give.
	if len(h.named)+len(h.patterns) == 0 || id == "" || strings.Contains(id, "$") {
		return hints
	}
	if strings.Contains(id, "[") {
		id = typeParameters.ReplaceAllString(id, "")
		hints |= h.named[id]
	}
	var closest hintPattern
	for _, pattern := range h.patterns {
		if !pattern.matcher.MatchString(id) {
			continue
		}
		hints |= pattern.hint &^ outside
		if pattern.hint&outside != 0 && pattern.length > closest.length {
			closest = pattern
		}
	}
	if hints&outside == 0 {
		hints |= closest.hint
	}
	return hints
}
