package wiring

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Covers reports whether one watch certainly enqueues every key that another does, if both use one cache.
func (c *Controller) Covers(cover, watch *Watch) bool {
	if cover == watch || !framework.IsKnown(watch.Kind) || cover.Kind != watch.Kind || cover.Handler != nil || watch.Handler != nil {
		return false
	}
	// Of the kinds that one call may be given, none is certain.
	isOneOfMany := slices.ContainsFunc(c.Watches, func(other *Watch) bool { return other != cover && other.Site == cover.Site })
	hasOwnFilter := slices.ContainsFunc(cover.Filters, func(filter Filter) bool {
		return !slices.ContainsFunc(watch.Filters, func(other Filter) bool { return filter.Shared && other == filter })
	})
	return c.enqueuesKeysOf(cover, watch) && !hasOwnFilter && !isOneOfMany && runsWhenever(cover.Site, watch.Site)
}

func (c *Controller) enqueuesKeysOf(cover, watch *Watch) bool {
	if cover.Role != Owned || watch.Role != Owned {
		return cover.EnqueuesOwnName && watch.EnqueuesOwnName
	}
	owner := c.ownerFollowedBy(cover)
	return framework.IsKnown(owner) && owner == c.ownerFollowedBy(watch) && (cover.EveryOwner || !watch.EveryOwner)
}

func (c *Controller) ownerFollowedBy(watch *Watch) framework.Kind {
	if call := watch.Step().Effect; call != nil && call.Role == framework.Owns {
		return cmp.Or(watch.OwnerKind, c.Primary)
	}
	return watch.OwnerKind
}

// runsWhenever reports whether a call runs each time that another in its function does.
func runsWhenever(call, other flow.Site) bool {
	fn := call.Frame.Func
	return call.Frame == other.Frame && fn.Dominates(fn.BlockOf(call.Reg), fn.BlockOf(other.Reg))
}
