package binaries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/reach"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func (s *survey) addRequest(r request) {
	objects, isComplete := s.objectsOf(r)
	if !isComplete && s.isOwn(r.client(reach.Value{Site: r.Site})) != framework.No {
		s.addGap(r.Site, "the kind of this call's object is not resolved")
	}
	for _, o := range objects {
		c := r.client(o.call)
		if o.goType != nil && r.purpose != digest.BlockingOwner {
			s.checkScheme(r, o, c)
		}
		if isOwn := s.isOwn(c); isOwn != framework.No && !o.kind.IsOpenToAll() {
			doubt := s.doubtOf(o, c, isOwn)
			if doubt == "" && r.Verb == framework.VerbDelete && s.isPickedOut(o) {
				doubt = "a shared helper deletes only the objects that pass a test"
			}
			s.addNeeds(r, o, c, doubt)
		}
	}
}

func (s *survey) isOwn(c *client) framework.Truth {
	if c.isOpen {
		return framework.Unknown
	}
	return s.areHome(c.makers(), 0)
}

func (s *survey) doubtOf(o object, c *client, isOwn framework.Truth) string {
	switch {
	case isOwn != framework.Yes:
		return "its client may be that of another cluster or another user"
	case o.isDoubtful:
		return "its object comes through a field or an interface that other kinds share"
	case slices.ContainsFunc(c.makers(), func(maker reach.Value) bool { return !s.runsUnderMarkers(maker) }):
		return "it may belong to another command of this binary, with a role of its own"
	}
	return ""
}

func (s *survey) addNeeds(r request, o object, c *client, doubt string) {
	add := func(purpose digest.Purpose, subresource string, verbs, orVerbs []string) {
		s.out.Needs = append(s.out.Needs, digest.Need{
			Call: s.call(r.Site, o.callers), Resource: s.resourceOf(o.kind, subresource), Verbs: verbs, OrVerbs: orVerbs, Purpose: purpose, Doubt: doubt,
		})
	}
	read := func(verb string) {
		switch s.isCached(c, o.kind) {
		case framework.Yes:
			add(digest.CachedRead, "", framework.InformerVerbs, nil)
		case framework.No:
			add(digest.DirectRequest, "", []string{verb}, nil)
		default:
			add(digest.CachedRead, "", framework.InformerVerbs, []string{verb})
		}
	}
	subresource := r.Subresource
	if c.subresource != "" {
		subresource = c.subresource
	}
	switch {
	case r.purpose == digest.CachedRead:
		add(r.purpose, "", framework.InformerVerbs, nil)
	case subresource == "" && (r.Verb == framework.VerbGet || r.Verb == framework.VerbList):
		read(r.Verb)
	case r.Instr().Call.Meaning.Op == framework.Upsert:
		read(framework.VerbGet)
		add(r.purpose, "", []string{framework.VerbCreate, r.Verb}, nil)
		if r.Instr().Call.Meaning.Has(framework.WithStatus) {
			add(digest.Occasional, framework.StatusSubresource, []string{r.Verb}, nil)
		}
	default:
		add(r.purpose, subresource, []string{r.Verb}, nil)
		if subresource == "" && s.applies(o.call) {
			add(digest.Occasional, "", []string{framework.VerbCreate}, nil)
		}
	}
}

// applies reports whether a call is a server-side apply.
func (s *survey) applies(call reach.Value) bool {
	meaning := call.Instr().Call.Meaning
	if meaning.Op != framework.Patch || meaning.Has(framework.Upserts) {
		return meaning.Has(framework.Upserts)
	}
	return slices.ContainsFunc(s.Trace(call.Arg(int(meaning.Arg)+1), nil).Origins, func(origin reach.Origin) bool {
		return origin.Instr().Op == ir.Global && framework.RoleOf(origin.Instr().Name) == framework.ApplyPatch
	})
}

func (s *survey) resourceOf(kind framework.Kind, subresource string) framework.Resource {
	resource, declared := kind.Resource(), s.declaredBy(kind.Package())
	if resource.Subresource = subresource; declared.HasGroup {
		resource.Group, resource.HasGroup = declared.Group, true
	}
	for _, named := range declared.Named {
		if named.Kind == kind {
			resource.Name, resource.IsNamed = named.Name, true
		}
	}
	return resource
}

// addRecorders gives a recorder's needs to the calls that record events, or else to the one that makes it.
func (s *survey) addRecorders() {
	for _, link := range []framework.Link{framework.CoreRecorder, framework.EventsRecorder} {
		need := digest.Need{Resource: link.EventKind().Resource(), Verbs: framework.RecorderVerbs, Purpose: digest.Events}
		var makers []digest.Need
		for _, site := range s.links[link] {
			c := cacheOf(s.managers(reach.Value{Site: site}.Arg(0)))
			if isOwn := s.isOwn(c); isOwn != framework.No {
				need.Call, need.Doubt = s.call(site, nil), s.doubtOf(object{}, c, isOwn)
				makers = append(makers, need)
			}
		}
		if len(makers) > 0 {
			s.addEvents(link, makers)
		}
	}
}

func (s *survey) addEvents(recorder framework.Link, makers []digest.Need) {
	var uses []digest.Need
	for _, declared := range s.declared {
		for _, event := range declared.Events {
			if event.Recorder == recorder && s.Reaches(s.Program.Func(event.Func)) {
				use := makers[0]
				use.Name, use.At = event.Name, event.At
				uses = append(uses, use)
			}
		}
	}
	for i := 0; len(uses) == 0 && i < len(makers); i++ {
		makers[i].Doubt = "no code in view records an event with it"
	}
	s.out.Needs = slices.Concat(s.out.Needs, makers, uses)
}

// noteHandOver notes a call by which code out of view can make requests of its own.
func (s *survey) noteHandOver(site reach.Site) {
	call := site.Instr().Call
	if call == nil || call.Func == "" || len(s.Targets(site)) > 0 || call.Meaning.Op.IsWiring() || call.Meaning.Has(framework.Shared) {
		return
	}
	isRemote := call.Meaning.Op.IsRemote() && call.Meaning.Op != framework.External
	if framework.IsNeverFollowed(ir.PackageOf(call.Func)) {
		if isRemote && !framework.IsDiscovery(call.Func) {
			s.addGap(site, "what this call asks for is not resolved")
		}
	} else if isRemote || s.isGiven(site, framework.LeadsToCluster) {
		s.addGap(site, "this call leads to code out of view that has a client")
	}
}

func (s *survey) isGiven(call reach.Site, matches func(typeName string) bool) bool {
	for i := range call.Instr().Args {
		if matches(typeName(reach.Value{Site: call}.Arg(i))) {
			return true
		}
	}
	return false
}

func (s *survey) addGap(site reach.Site, reason string) {
	s.out.Gaps = append(s.out.Gaps, digest.Gap{At: s.call(site, nil).At, Reason: reason})
}
