package wakemap

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// withIdleMarks returns a controller's watches, with a mark on those that none of the controllers gives anything to report.
func withIdleMarks(c *digest.Controller, all []digest.Controller) []digest.Watch {
	watches := slices.Clone(c.Watches)
	for i, watch := range watches {
		mayFeed := func(other digest.Controller) bool { return mayGiveOwner(&other, watch.Kind, c.Primary) }
		watches[i].IsIdle = watch.Role == "owns" && framework.IsKnown(watch.Kind) && c.Resolved() && len(c.Accesses) > 0 && !slices.ContainsFunc(all, mayFeed)
	}
	return watches
}

// mayGiveOwner reports whether a controller may store an object of one kind with an owner of another.
func mayGiveOwner(c *digest.Controller, kind, owner framework.Kind) bool {
	knowsOwner := framework.SameKind(c.Primary, owner) || slices.ContainsFunc(c.Accesses, func(access digest.Access) bool { return framework.SameKind(access.Kind, owner) })
	return knowsOwner && (c.WritesBlindly || slices.ContainsFunc(c.Adopts, kind.Is) || slices.ContainsFunc(c.Accesses, func(access digest.Access) bool {
		isWrite := access.Verb == "create" || access.Verb == "update" || access.Verb == "patch"
		return isWrite && (framework.SameKind(access.Kind, kind) || framework.PassesOwnersTo(access.Kind, kind))
	}))
}
