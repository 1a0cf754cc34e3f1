package binaries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/reach"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// caching is what the binary's options say of the kinds that its managers' clients read from their caches.
type caching struct {
	// live lists the kinds that are certainly kept out, and optional those that may be.
	live, optional []framework.Kind
	// isUnknown says that any kind may be.
	isUnknown bool
}

func (s *survey) readCaching() {
	s.caching.isUnknown = len(s.Stores(framework.ManagerOptionsType, framework.NewClientField)) > 0
	managers := s.onlyManager()
	isOnlyCache := len(managers) == 1 && len(s.links[framework.MakeCluster]) == 0 &&
		!slices.ContainsFunc(s.links[framework.MakeClient], func(maker reach.Site) bool { return s.mayHaveCache(reach.Value{Site: maker}) })
	stores := slices.Concat(s.Stores(framework.CacheOptionsType, framework.DisableForField), s.Stores(framework.ManagerOptionsType, framework.OldDisableForField))
	for _, store := range stores {
		found := s.TraceElements(reach.Value{Site: store}.Arg(1), hasKind)
		s.caching.isUnknown = s.caching.isUnknown || found.IsOpen
		for _, origin := range found.Origins {
			switch kind := kindOf(origin.Instr()); {
			case kind == "":
				s.caching.isUnknown = true
			case isOnlyCache && !isOptional(store, managers[0].Site) && !isOptional(origin.Site, managers[0].Site):
				s.caching.live = append(s.caching.live, kind)
			default:
				s.caching.optional = append(s.caching.optional, kind)
			}
		}
	}
}

// isOptional reports whether the manager can be made without an instruction having run.
func isOptional(site, manager reach.Site) bool {
	fn, block := site.Func, site.Func.BlockOf(site.Reg)
	if fn == manager.Func {
		return !fn.Dominates(block, fn.BlockOf(manager.Reg))
	}
	return block != 0
}

// mayHaveCache reports whether a client that the binary makes itself may be given a cache to read from.
func (s *survey) mayHaveCache(maker reach.Value) bool {
	found := s.TraceField(maker.Arg(1), framework.ClientOptionsType, framework.CacheField, nil)
	return found.IsOpen || len(found.Origins) > 0
}

// isCached says whether a client reads a kind from a cache.
func (s *survey) isCached(c *client, kind framework.Kind) framework.Truth {
	if c.isOpen {
		return framework.Unknown
	}
	var isCached agreement
	for _, route := range c.routes {
		isCached.add(s.isCachedOn(route, kind))
	}
	return isCached.Truth
}

func (s *survey) isCachedOn(r route, kind framework.Kind) framework.Truth {
	switch r.through {
	case framework.ManagerCache, framework.MakeCache:
		return framework.Yes
	case framework.MakeClient:
		if s.mayHaveCache(r.maker) {
			return framework.Unknown
		}
	case framework.ManagerClient:
		switch {
		case s.caching.isUnknown || slices.ContainsFunc(s.caching.optional, kind.Is) || !s.hasOwnOptions(r.maker):
			return framework.Unknown
		case !slices.Contains(s.caching.live, kind):
			return framework.Yes
		}
	}
	return framework.No
}

// hasOwnOptions reports whether a manager's options are a literal, and not the work of a library.
func (s *survey) hasOwnOptions(maker reach.Value) bool {
	found := s.Trace(maker.Arg(1), nil)
	return s.linkOf(maker.Site) == framework.MakeManager && !found.IsOpen &&
		!slices.ContainsFunc(found.Origins, func(origin reach.Origin) bool { return origin.Instr().Op != ir.Alloc })
}
