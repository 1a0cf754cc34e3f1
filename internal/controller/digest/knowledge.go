package digest

import "cmp"

// ByKnowledge orders the descriptions of one controller, with the one that knows most first.
func ByKnowledge(x, y Controller) int {
	return cmp.Or(cmp.Compare(len(y.Watches), len(x.Watches)), cmp.Compare(len(x.Gaps), len(y.Gaps)))
}
