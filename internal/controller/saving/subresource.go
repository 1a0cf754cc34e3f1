package saving

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// WritesToNoStatus lists the writes to the status of a kind that shows no such subresource.
func (s *Scope) WritesToNoStatus() (writes []*flow.Effect) {
	for _, write := range s.Run.Effects {
		if write.Op.IsWrite() && write.Has(framework.StatusOnly) && len(write.Objects) == 1 &&
			s.Run.World().Program.KindFacts(write.Objects[0].API.Kind).HasStatusSubresource == framework.No {
			writes = append(writes, write)
		}
	}
	return writes
}
