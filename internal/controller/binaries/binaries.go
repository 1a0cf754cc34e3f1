// Package binaries works out what a whole binary asks of its cluster: each request with its kind, its
// verbs and the client that it goes through, and the types that each client's scheme has.
package binaries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/reach"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// survey is the work on one binary.
type survey struct {
	*reach.Binary
	main     *ir.Func
	declared []Declared
	out      *digest.Binary

	// links holds the calls of each function that leads to a client.
	links map[framework.Link][]reach.Site
	// marked lists the calls that make the managers which the markers speak for.
	marked []reach.Site
	// objectClients holds every client of controller-runtime's sort that comes into the code.
	objectClients reach.Origins
	wrapped       map[reach.Value]reach.Origins
	clusters      clusters
	caching       caching
	schemes       schemes
}

// Describe surveys a main package, given the declarations of all that it links. It returns nil if that runs no controller.
func Describe(unit *ir.Unit, program *ir.Program, declared []Declared) *digest.Binary {
	main := program.Func(unit.Path + ".main")
	if main == nil {
		return nil
	}
	s := &survey{Binary: reach.From(program, main), main: main, declared: declared, out: &digest.Binary{Package: unit.Path}, wrapped: map[reach.Value]reach.Origins{}}
	if !s.findLinks() {
		return nil
	}
	for _, d := range declared {
		if len(d.Grants) > 0 {
			s.out.Linked = append(s.out.Linked, d.Package)
		}
		s.out.Grants, s.out.Ignored = append(s.out.Grants, d.Grants...), append(s.out.Ignored, d.Ignored...)
	}
	s.findClusters()
	s.findObjectClients()
	s.findMarked()
	s.readCaching()
	s.readSchemes()
	for site := range s.Sites() {
		if r, ok := s.requestAt(reach.Value{Site: site}); ok {
			s.addRequest(r)
		} else {
			s.noteHandOver(site)
		}
	}
	s.addRecorders()
	return s.out
}

// findLinks reports whether the binary makes a manager or handles an informer's events.
func (s *survey) findLinks() (runsControllers bool) {
	s.links = map[framework.Link][]reach.Site{}
	for site := range s.Sites() {
		if call := site.Instr().Call; call != nil {
			link := s.linkOf(site)
			if link != framework.NoLink {
				s.links[link] = append(s.links[link], site)
			}
			runsControllers = runsControllers || link == framework.MakeManager || call.Meaning.Role == framework.AddHandler
		}
	}
	return runsControllers
}

func (s *survey) linkOf(site reach.Site) framework.Link {
	instr := site.Instr()
	switch {
	case instr.Call == nil || instr.Call.Func == "" || s.Program.Callee(instr) != nil:
		return framework.NoLink
	case instr.Call.Meaning.Role == framework.InformerFactory:
		return framework.SameClient
	}
	return framework.LinkOf(instr.Call.Func)
}

// call describes a call that is given an object by the way of callers.
func (s *survey) call(site reach.Site, callers []reach.Site) digest.Call {
	way := slices.DeleteFunc(append([]reach.Site{site}, callers...), func(site reach.Site) bool { return site.Func.Synthetic })
	if len(way) == 0 {
		way = append(way, site)
	}
	call := digest.Call{At: way[0].Position(), InMain: s.main.At}
	if instr := site.Instr(); instr.Call != nil {
		call.Name = instr.Call.Name
	}
	for _, caller := range way[1:] {
		if caller.Instr().Call != nil {
			call.Callers = append(call.Callers, caller.Position())
		}
	}
	for step := range s.Way(way[len(way)-1]) {
		if step.Func.Package == s.main.Package && !step.Func.Synthetic {
			call.InMain = step.Position()
			break
		}
	}
	return call
}

func (s *survey) declaredBy(path string) Declared {
	if i := slices.IndexFunc(s.declared, func(d Declared) bool { return d.Package == path }); i >= 0 {
		return s.declared[i]
	}
	return Declared{}
}

// typeName returns the name of a value's type, or "".
func typeName(v reach.Value) string {
	if v.Reg == ir.NoReg || v.Instr().Type == nil {
		return ""
	}
	return v.Instr().Type.Name
}
