package model

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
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
			return c.Site.IsValid() && imported.IsWiredBy(wiringStack(c)) && !slices.Contains(c.Gaps, gap) && seesThrough(c, gap.At)
		})
	})
}

// seesThrough reports whether the wiring has read the call at a place: as a watch, as its completion, or by following it.
func seesThrough(c *wiring.Controller, at source.Position) bool {
	if c.Site.Position() == at || slices.ContainsFunc(c.Watches, func(watch *wiring.Watch) bool { return watch.Position() == at }) {
		return true
	}
	for call := range c.Site.Frame.Sites(ir.Invoke) {
		if call.Step().Followed && call.Position() == at {
			return true
		}
	}
	return false
}
