package model

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// closesGap reports whether this package supplies something that an import's controller lacks, such as
// the kind of a watch. All its uses of that controller are then followed again, lest one stay unresolved unseen.
func (p *Package) closesGap(imported *digest.Controller) bool {
	return slices.ContainsFunc(imported.Gaps, func(gap digest.Gap) bool {
		if imported.Worker != "" {
			return gap.IsLeftToImporters || slices.ContainsFunc(p.Registrations(), func(added wiring.Registration) bool {
				return added.Position() == gap.At && framework.IsKnown(added.Kind)
			})
		}
		return slices.ContainsFunc(p.Controllers, func(c *wiring.Controller) bool {
			isSeen := c.Site.IsValid() && c.Site.Position() == gap.At ||
				slices.ContainsFunc(c.Watches, func(watch *wiring.Watch) bool { return watch.Position() == gap.At })
			return isSeen && !slices.Contains(c.Gaps, gap) && imported.IsWiredBy(wiringStack(c))
		})
	})
}
