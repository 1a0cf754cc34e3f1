package binaries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/reach"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// schemes is all that the binary may put in its schemes. A registration on any path counts.
type schemes struct {
	registrations []registration
	// listed holds the types that some call names one by one, and listing says of each
	// API package that has such calls for its own kinds whether they are all resolved.
	listed  map[string]bool
	listing map[string]bool
	// strays holds those of listed that are named outside their API package, and so count for every scheme.
	strays map[string]bool
	// ofMaker keeps the schemes of each manager and client.
	ofMaker map[reach.Value]schemeSet
}

// registration is a call that adds, or may add, the kinds under a path to some schemes.
type registration struct {
	to   schemeSet
	path string
	// isExact leaves out the packages below the path.
	isExact bool
	// doubt is set if it only may. With no path it is then about the kinds of all libraries, or about all if isBlind.
	doubt   digest.Step
	isBlind bool
}

func (r registration) isAbout(kind framework.Kind, isLibrarys bool) bool {
	switch {
	case r.isExact:
		return kind.Package() == r.path
	case r.path != "":
		return kind.LiesUnder(r.path)
	}
	return r.isBlind || isLibrarys
}

func (s *survey) readSchemes() {
	s.schemes = schemes{listed: map[string]bool{}, listing: map[string]bool{}, strays: map[string]bool{}, ofMaker: map[reach.Value]schemeSet{}}
	for site := range s.Sites() {
		call := reach.Value{Site: site}
		switch instr := site.Instr(); {
		case instr.Call == nil:
		case instr.Call.Dispatch == ir.Static && framework.IsAPIPackage(ir.PackageOf(instr.Call.Func)) && s.readRegistration(call):
		case instr.Call.Dispatch != ir.Indirect && len(s.Targets(site)) > 0:
		case s.linkOf(site) == framework.ListTypes:
			s.readList(call)
		case s.readRegistration(call):
		case instr.Call.Func != "" && !framework.IsNeverFollowed(ir.PackageOf(instr.Call.Func)) && s.mayRegister(site):
			s.register(registration{
				to: schemeSet{isOpen: true}, path: framework.Publisher(ir.PackageOf(instr.Call.Func)),
				doubt: digest.Step{At: site.Position(), Message: "this library can reach the scheme, and may register its own kinds"},
			})
		}
	}
}

// mayRegister reports whether a library's function can reach a scheme. One that computes something from it only looks types up.
func (s *survey) mayRegister(call reach.Site) bool {
	isProcedure := !slices.ContainsFunc(call.Instr().Call.Results, func(t *ir.Type) bool { return !t.Is(ir.Error) })
	return s.isGiven(call, func(name string) bool {
		return name == framework.ManagerType || name == framework.SchemeType && isProcedure
	})
}

func (s *survey) register(r registration) {
	s.schemes.registrations = append(s.schemes.registrations, r)
}

func (s *survey) readList(call reach.Value) {
	pkg, last := call.Func.Package, call.Arg(len(call.Instr().Args)-1)
	var found reach.Origins
	if typeName(last) == "" {
		found = s.TraceElements(last, hasKind)
	} else {
		found = s.Trace(last, hasKind)
	}
	isResolved := !found.IsOpen
	for _, origin := range found.Origins {
		t := origin.Instr().Type
		if t == nil || t.Shape >= ir.Interface {
			isResolved = false
			continue
		}
		s.schemes.listed[t.Name] = true
		if ir.PackageOf(t.Name) != pkg || !framework.IsAPIPackage(pkg) {
			s.schemes.strays[t.Name] = true
		}
	}
	if wasResolved, seen := s.schemes.listing[pkg]; framework.IsAPIPackage(pkg) {
		s.schemes.listing[pkg] = isResolved && (wasResolved || !seen)
	} else if !isResolved {
		s.register(registration{
			to: schemeSet{isOpen: true}, isBlind: true,
			doubt: digest.Step{At: call.Position(), Message: "the types that this call registers are not resolved"},
		})
	}
}

// readRegistration reports whether a call is there to fill the scheme that is its last argument.
func (s *survey) readRegistration(call reach.Value) bool {
	instr := call.Instr()
	var registrars reach.Origins
	switch {
	case typeName(call.Arg(len(instr.Args)-1)) != framework.SchemeType:
		return false
	case instr.Call.Dispatch == ir.Indirect:
		registrars = s.Trace(reach.Value{Site: reach.Site{Func: call.Func, Reg: instr.Call.Value}}, isOfAPIPackage)
	case s.linkOf(call.Site) == framework.ApplyBuilder:
		registrars = s.Trace(call.Arg(0), isOfAPIPackage)
		// A builder that is not an API package's own can be added to from anywhere.
		registrars.IsOpen = registrars.IsOpen || len(registrars.Origins) == 0 ||
			slices.ContainsFunc(registrars.Origins, func(builder reach.Origin) bool { return !isOfAPIPackage(builder.Instr()) })
	case len(instr.Args) == 1 && instr.Call.Func[0] != '(', instr.Call.Dispatch == ir.Dynamic && len(instr.Args) == 2,
		framework.IsAPIPackage(ir.PackageOf(instr.Call.Func)):
		registrars.Origins = []reach.Origin{{Value: call}}
	default:
		return false
	}
	to := s.schemesOf(call.Arg(len(instr.Args)-1), 0)
	for _, registrar := range registrars.Origins {
		name := nameOf(registrar.Instr())
		path := ir.PackageOf(name)
		switch _, isKnown := framework.RegisteredBy(path); {
		case path == call.Func.Package && isKnown && to.isOpen && !call.Func.Synthetic:
			// An API package's own plumbing runs only when someone calls its AddToScheme.
		case s.Program.Func(name) != nil && !isKnown:
		case name == "" || s.Program.IsFirstParty(path) && !isKnown:
			registrars.IsOpen = true
		default:
			s.registerPackage(to, path, call.Site)
		}
	}
	for i := 0; registrars.IsOpen && i < len(s.declared); i++ {
		for _, path := range s.declared[i].Registrars {
			s.registerPackage(to, path, call.Site)
		}
	}
	return true
}

// nameOf returns the qualified name of the function or the variable that an instruction refers to, or "".
func nameOf(instr *ir.Instr) string {
	switch {
	case instr.Call != nil:
		return instr.Call.Func
	case instr.Op == ir.Global || instr.Op == ir.Closure:
		return instr.Name
	}
	return ""
}

func isOfAPIPackage(instr *ir.Instr) bool {
	return instr.Op == ir.Global && framework.IsAPIPackage(ir.PackageOf(instr.Name))
}

// registerPackage adds what a package's AddToScheme does.
func (s *survey) registerPackage(to schemeSet, pkg string, at reach.Site) {
	for pending, i := []string{pkg}, 0; i < len(pending); i++ {
		switch path, isKnown := framework.RegisteredBy(pending[i]); {
		case isKnown:
			s.register(registration{to: to, path: path})
		case s.Program.IsFirstParty(path):
			s.register(registration{to: to, path: path, isExact: true})
		case !framework.IsNeverFollowed(path):
			s.register(registration{to: to, doubt: digest.Step{At: at.Position(), Message: "what this call registers is out of view"}})
		}
		for _, mentioned := range slices.Concat(s.declaredBy(pending[i]).Registrars, framework.RegisteredWith(pending[i])) {
			if !slices.Contains(pending, mentioned) {
				pending = append(pending, mentioned)
			}
		}
	}
}
