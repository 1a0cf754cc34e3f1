package binaries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/reach"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// clusters tells the binary's own cluster, as its own user sees it, from all others.
type clusters struct {
	// home holds the calls that return its address, and altered the addresses that are given another user or host.
	home, altered map[reach.Site]bool
}

// maxLinks bounds the chain from a client to its cluster's address.
const maxLinks = 12

func (s *survey) findClusters() {
	s.clusters = clusters{home: map[reach.Site]bool{}, altered: map[reach.Site]bool{}}
	home := s.links[framework.OwnConfig]
	// A kubeconfig flag is there for development if it serves the only manager, or the whole binary.
	managers, flagged := s.links[framework.MakeManager], s.links[framework.FlagConfig]
	if len(managers) == 1 {
		for _, origin := range s.Trace(reach.Value{Site: managers[0]}.Arg(0), nil).Origins {
			if slices.Contains(flagged, origin.Site) {
				home = append(slices.Clip(home), origin.Site)
			}
		}
	} else if len(managers) == 0 && len(flagged) == 1 {
		home = slices.Concat(home, flagged)
	}
	for _, site := range home {
		s.clusters.home[site] = true
	}
	for site := range s.Sites() {
		if instr := site.Instr(); instr.Op == ir.Field && instr.Name == framework.ImpersonateField && instr.Owner.Name == framework.ConfigType {
			s.alter(reach.Value{Site: site})
		}
	}
	for _, field := range framework.IdentityFields {
		for _, store := range s.Stores(framework.ConfigType, field) {
			s.alter(reach.Value{Site: store}.Arg(0))
		}
	}
}

func (s *survey) alter(field reach.Value) {
	for _, origin := range s.Trace(field.Arg(0), nil).Origins {
		s.clusters.altered[origin.Site] = true
	}
}

// agreement is the answer that all of some alternatives give, or unknown.
type agreement struct {
	framework.Truth
	isSet bool
}

func (a *agreement) add(truth framework.Truth) {
	if a.isSet && a.Truth != truth {
		truth = framework.Unknown
	}
	a.Truth, a.isSet = truth, true
}

// isHome says whether an address is that of the binary's own cluster.
func (s *survey) isHome(config reach.Value, depth int) framework.Truth {
	found := s.Trace(config, nil)
	if found.IsOpen || depth > maxLinks {
		return framework.Unknown
	}
	var isHome agreement
	for _, origin := range found.Origins {
		switch link := s.linkOf(origin.Site); {
		case s.clusters.altered[origin.Site]:
			isHome.add(framework.No)
		case link == framework.SameConfig:
			isHome.add(s.isHome(origin.Arg(0), depth+1))
		case link == framework.ManagerConfig:
			isHome.add(s.areHome(s.managers(origin.Arg(0)), depth+1))
		case s.clusters.home[origin.Site]:
			isHome.add(framework.Yes)
		case origin.Instr().Call != nil && !framework.IsNeverFollowed(ir.PackageOf(origin.Instr().Call.Func)):
			// Another library may just wrap the usual way to find the cluster.
			isHome.add(framework.Unknown)
		default:
			isHome.add(framework.No)
		}
	}
	return isHome.Truth
}

// areHome is isHome for the calls that make some managers or clients.
func (s *survey) areHome(makers []reach.Value, depth int) framework.Truth {
	var isHome agreement
	for _, maker := range makers {
		isHome.add(s.isHome(maker.Arg(0), depth))
	}
	return isHome.Truth
}

// managers returns the calls that make a manager or a cluster, or nil unless all are known.
func (s *survey) managers(manager reach.Value) (makers []reach.Value) {
	found := s.Trace(manager, nil)
	for _, origin := range found.Origins {
		if link := s.linkOf(origin.Site); link != framework.MakeManager && link != framework.MakeCluster {
			return nil
		}
		if !slices.Contains(makers, origin.Value) {
			makers = append(makers, origin.Value)
		}
	}
	switch {
	case !found.IsOpen:
		return makers
	case typeName(manager) == framework.ManagerType:
		return s.onlyManager()
	}
	return nil
}

func (s *survey) onlyManager() []reach.Value {
	if all := s.links[framework.MakeManager]; len(all) == 1 {
		return []reach.Value{{Site: all[0]}}
	}
	return nil
}
