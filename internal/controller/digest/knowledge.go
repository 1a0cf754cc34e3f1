package digest

import (
	"cmp"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// ByKnowledge orders the descriptions of one controller, with the one that knows most first.
func ByKnowledge(x, y Controller) int {
	return cmp.Or(cmp.Compare(y.knownWatches(), x.knownWatches()), cmp.Compare(len(x.Gaps), len(y.Gaps)), cmp.Compare(len(y.Watches), len(x.Watches)))
}

// knownWatches counts the sources of no kind too.
func (c *Controller) knownWatches() (n int) {
	for _, watch := range c.Watches {
		if framework.IsKnown(watch.Kind) || watch.Admits == nil {
			n++
		}
	}
	return n
}
