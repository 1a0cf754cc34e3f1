package binaries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/reach"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// schemeSet is the schemes that a value may be, each known by the call that makes it.
type schemeSet struct {
	made []reach.Site
	// isOpen says that it may be any.
	isOpen bool
}

// defaultScheme stands for client-go's, which no call in view makes.
var defaultScheme reach.Site

func (set *schemeSet) add(other schemeSet) {
	set.made, set.isOpen = append(set.made, other.made...), set.isOpen || other.isOpen
}

func (s *survey) schemesOf(v reach.Value, depth int) schemeSet {
	return s.schemesAmong(s.Trace(v, nil), depth)
}

func (s *survey) schemesAmong(found reach.Origins, depth int) schemeSet {
	set := schemeSet{isOpen: found.IsOpen || depth > maxLinks}
	for i := 0; !set.isOpen && i < len(found.Origins); i++ {
		origin := found.Origins[i]
		switch link := s.linkOf(origin.Site); {
		case link == framework.MakeScheme:
			set.made = append(set.made, origin.Site)
		case link == framework.GetScheme && framework.IsClientType(typeName(origin.Arg(0))):
			set.add(s.schemesOfClient(s.clientOf(origin.Arg(0), origin.Instr().Call.Name), depth+1))
		case link == framework.GetScheme:
			set.add(s.schemesOfClient(cacheOf(s.managers(origin.Arg(0))), depth+1))
		case origin.Instr().Op == ir.Global && origin.Instr().Name == framework.DefaultScheme:
			set.made = append(set.made, defaultScheme)
		default:
			set.isOpen = true
		}
	}
	return set
}

func (s *survey) schemesOfClient(c *client, depth int) schemeSet {
	set := schemeSet{isOpen: c.isOpen}
	for _, maker := range c.makers() {
		if _, known := s.schemes.ofMaker[maker]; !known {
			s.schemes.ofMaker[maker] = s.schemesOfMaker(maker, depth)
		}
		set.add(s.schemes.ofMaker[maker])
	}
	return set
}

func (s *survey) schemesOfMaker(maker reach.Value, depth int) schemeSet {
	options := maker.Arg(1)
	if link := s.linkOf(maker.Site); link != framework.MakeManager && link != framework.MakeClient {
		return schemeSet{isOpen: true}
	}
	found := s.TraceField(options, typeName(options), framework.SchemeField, nil)
	if len(found.Origins) == 0 && !found.IsOpen {
		return schemeSet{made: []reach.Site{defaultScheme}}
	}
	return s.schemesAmong(found, depth)
}

// checkScheme notes an object that none of the schemes which its client may have is seen to know.
func (s *survey) checkScheme(r request, o object, c *client) {
	set := s.schemesOfClient(c, 0)
	if set.isOpen || s.schemes.strays[o.goType.Name] {
		return
	}
	lack := digest.Unregistered{Kind: o.kind, Type: framework.Kind(o.goType.Name).Name()}
	for _, scheme := range set.made {
		switch has, doubt := s.hasPackage(scheme, o.kind); {
		case has == framework.Unknown:
			lack.Doubt = doubt
		case has == framework.No:
		case s.schemes.listing[o.kind.Package()] && !s.schemes.listed[o.goType.Name]:
			lack.IsUnlisted = true
		default:
			return
		}
	}
	if lack.Call = s.call(r.Site, o.callers); o.isDoubtful {
		lack.Doubt = digest.Step{At: lack.At, Message: "its object comes through a field or an interface that other kinds share"}
	}
	if lack.IsDefault = set.made[0] == defaultScheme; lack.IsDefault {
		lack.Scheme = c.routes[0].maker.Position()
	} else {
		lack.Scheme = set.made[0].Position()
	}
	s.out.Unregistered = append(s.out.Unregistered, lack)
}

// hasPackage says whether a scheme is given the package of a kind, and if that is unknown, why.
func (s *survey) hasPackage(scheme reach.Site, kind framework.Kind) (has framework.Truth, doubt digest.Step) {
	// No library can name a type of the project's own.
	isLibrarys := !s.Program.IsFirstParty(kind.Package())
	has = framework.No
	if scheme == defaultScheme && isLibrarys {
		if kind.IsInDefaultScheme() {
			return framework.Yes, doubt
		}
		has, doubt = framework.Unknown, digest.Step{Message: "any library may add its kinds to client-go's scheme"}
	}
	for _, r := range s.schemes.registrations {
		switch {
		case !r.isAbout(kind, isLibrarys) || !r.to.isOpen && !slices.Contains(r.to.made, scheme):
		case r.doubt.Message == "":
			return framework.Yes, digest.Step{}
		case isLibrarys || r.isBlind:
			has, doubt = framework.Unknown, r.doubt
		}
	}
	return has, doubt
}
