package binaries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/reach"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// runsUnderMarkers reports whether a manager or a client is a part of the command that the markers speak for.
// One binary can also hold an agent, a job or a tool, each with credentials of its own.
func (s *survey) runsUnderMarkers(maker reach.Value) bool {
	managers := s.links[framework.MakeManager]
	switch {
	case len(managers) == 0:
		return true
	case s.linkOf(maker.Site) == framework.MakeManager:
		return slices.Contains(s.marked, maker.Site)
	}
	for _, config := range s.Trace(maker.Arg(0), nil).Origins {
		if s.linkOf(config.Site) == framework.ManagerConfig {
			return !slices.ContainsFunc(s.managers(config.Arg(0)), func(manager reach.Value) bool { return !s.runsUnderMarkers(manager) })
		}
	}
	for step := range s.Way(maker.Site) {
		makesManager := slices.ContainsFunc(s.marked, func(manager reach.Site) bool { return manager.Func == step.Func })
		takesManager := slices.ContainsFunc(step.Func.Params, func(t *ir.Type) bool { return t.Name == framework.ManagerType })
		if makesManager || takesManager && len(managers) == 1 {
			return true
		}
	}
	return false
}

// findMarked picks the only manager, or else those that get a controller in a package with markers.
func (s *survey) findMarked() {
	if managers := s.links[framework.MakeManager]; len(managers) <= 1 {
		s.marked = managers
		return
	}
	for site := range s.Sites() {
		call := site.Instr().Call
		if call != nil && call.Meaning.Role == framework.NewBuilder && slices.Contains(s.out.Linked, site.Func.Package) {
			for _, manager := range s.managers(reach.Value{Site: site}.Arg(0)) {
				s.marked = append(s.marked, manager.Site)
			}
		}
	}
}
