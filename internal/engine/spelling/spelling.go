// Package spelling finds the name that a user may have meant.
package spelling

import (
	"math"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the first of the names that the fewest edits make of word, or "" if there are none.
// A word that ends in a star is compared with the start of each.
func Nearest(word string, names []string) (nearest string, edits int) {
	word, isStart := strings.CutSuffix(word, "*")
	edits = math.MaxInt
	for _, name := range names {
		compared := name
		if isStart {
			compared = name[:min(len(name), len(word))]
		}
		// It takes at least as many edits as the lengths differ by.
		if max(len(compared)-len(word), len(word)-len(compared)) >= edits {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, compared); distance < edits {
			nearest, edits = name, distance
		}
	}
	return nearest, edits
}

// IsSlip reports whether so few edits are likelier a slip of the hand than another name.
func IsSlip(edits int) bool {
	const most = 3
	return edits <= most
}
