package binaries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/reach"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// client is all that a request may go through.
type client struct {
	routes []route
	// isOpen says that it may also be something unknown.
	isOpen bool
	// subresource is the one that the client is narrowed to, if any.
	subresource string
}

// route is one way to a cluster.
type route struct {
	// maker is the call that is given the cluster's address.
	maker reach.Value
	// through says which of a manager's clients it is, or else how it is made.
	through framework.Link
}

func (c *client) makers() (makers []reach.Value) {
	for _, route := range c.routes {
		if !slices.Contains(makers, route.maker) {
			makers = append(makers, route.maker)
		}
	}
	return makers
}

func (c *client) add(through framework.Link, makers ...reach.Value) {
	c.isOpen = c.isOpen || len(makers) == 0
	for _, maker := range makers {
		if added := (route{maker, through}); !slices.Contains(c.routes, added) {
			c.routes = append(c.routes, added)
		}
	}
}

// cacheOf returns the client that stands for the cache of some managers.
func cacheOf(managers []reach.Value) *client {
	c := new(client)
	c.add(framework.ManagerCache, managers...)
	return c
}

// clientSearch follows the client on which a method is called.
type clientSearch struct {
	*survey
	*client
	method string
	seen   map[reach.Value]bool
	// isLost says that it may have come by a way that is not followed, such as a map or a context.
	isLost bool
}

func (s *survey) clientOf(v reach.Value, method string) *client {
	search := &clientSearch{survey: s, client: new(client), method: method, seen: map[reach.Value]bool{}}
	search.follow(s.Trace(v, nil))
	if search.isLost && framework.IsObjectClient(typeName(v)) {
		// It is still one of those that the binary gets hold of somewhere.
		search.isLost = false
		search.follow(s.objectClients)
	}
	search.isOpen = search.isOpen || search.isLost || len(search.routes) == 0
	return search.client
}

// findObjectClients lists the calls out of view that return a client.
func (s *survey) findObjectClients() {
	isClient := func(t *ir.Type) bool { return framework.IsObjectClient(t.Name) }
	for site := range s.Sites() {
		if call := site.Instr().Call; call != nil && call.Func != "" && len(s.Targets(site)) == 0 && slices.ContainsFunc(call.Results, isClient) {
			s.objectClients.Origins = append(s.objectClients.Origins, reach.Origin{Value: reach.Value{Site: site}})
		}
	}
}

func (c *clientSearch) follow(found reach.Origins) {
	c.isLost = c.isLost || found.IsOpen
	for _, origin := range found.Origins {
		if !c.isOpen && !c.seen[origin.Value] {
			c.seen[origin.Value] = true
			c.followOrigin(origin.Value)
		}
	}
}

func (c *clientSearch) followOrigin(origin reach.Value) {
	switch link, instr := c.linkOf(origin.Site), origin.Instr(); {
	case link >= framework.ManagerClient && link <= framework.ManagerReader:
		c.add(link, c.managers(origin.Arg(0))...)
	case link >= framework.MakeClient && link <= framework.MakeClientset:
		c.add(link, origin)
	case instr.Op == ir.Alloc:
		c.followWrapper(origin)
	case instr.Call != nil && len(instr.Call.Results) > 0 && instr.Call.Results[0].Name == "":
		c.isLost = true
	case link == framework.SameClient || narrows(instr) || c.isGeneratedDecorator(origin):
		if instr.Call.Meaning.Role == framework.SubresourceClient {
			name, ok := constant(c.Trace(origin.Arg(1), nil))
			c.subresource, c.isOpen = name, c.isOpen || !ok
		}
		c.follow(c.Trace(origin.Arg(0), nil))
	default:
		c.isOpen = true
	}
}

// narrows recognises the accessors by which a clientset or a factory leads to one group, version, kind or namespace.
func narrows(instr *ir.Instr) bool {
	call := instr.Call
	isMethod := call != nil && call.Func != "" && call.Func[0] == '('
	return isMethod && len(instr.Args) <= 2 && len(call.Results) == 1 && call.Results[0].Shape == ir.Interface &&
		!framework.IsClientType(call.Results[0].Name)
}

// isGeneratedDecorator reports whether generated code of the module wraps its first argument, as tools do that add tracing.
func (s *survey) isGeneratedDecorator(made reach.Value) bool {
	call := made.Instr().Call
	if call == nil || call.Dispatch != ir.Static || len(call.Results) != 1 || made.Arg(0).Reg == ir.NoReg {
		return false
	}
	pkg := ir.PackageOf(call.Func)
	return s.Program.IsFirstParty(pkg) && ir.PackageOf(call.Results[0].Name) == pkg
}

// wrappedClient traces the client inside a wrapper once, however many requests go through that.
func (s *survey) wrappedClient(inner reach.Value) reach.Origins {
	origins, isKnown := s.wrapped[inner]
	if !isKnown {
		origins = s.Trace(inner, nil)
		s.wrapped[inner] = origins
	}
	return origins
}

// followWrapper sees through a struct of the project's that embeds a client, or whose method only passes the request on.
func (c *clientSearch) followWrapper(made reach.Value) {
	decl := c.Program.Decl(typeName(made))
	if decl == nil {
		c.isOpen = true
		return
	}
	if method := c.Method(decl, c.method); method != nil {
		inner, ok := passedOn(method)
		if c.isOpen = !ok; ok {
			c.follow(c.wrappedClient(inner.Arg(0)))
		}
		return
	}
	// CreateOrUpdate calls several methods, and Status leads to another client.
	isChanged := slices.ContainsFunc(decl.Methods, func(method ir.Method) bool {
		_, isRequest := framework.RequestOf(method.Name)
		return isRequest && framework.IsUpsert(c.method) || method.Name == framework.StatusField
	})
	i := slices.IndexFunc(decl.Embedded, func(embedded ir.Embedded) bool { return framework.IsClientType(embedded.Type.Name) })
	if c.isOpen = isChanged || i < 0; !c.isOpen {
		c.follow(c.TraceField(made, decl.Type.Name, decl.Embedded[i].Field, nil))
	}
}

// passedOn returns a method's only request, if that has the method's own name.
func passedOn(method *ir.Func) (inner reach.Value, ok bool) {
	for reg := range method.Instrs {
		if call := method.Instrs[reg].Call; call != nil && (call.Meaning.Op.IsRead() || call.Meaning.Op.IsWrite()) {
			if ok || call.Name != method.Name {
				return inner, false
			}
			inner, ok = reach.Value{Site: reach.Site{Func: method, Reg: ir.Reg(reg)}}, true
		}
	}
	return inner, ok
}

// constant returns the one text that a value can be, which is empty if nothing sets it.
func constant(found reach.Origins) (text string, ok bool) {
	for i, origin := range found.Origins {
		instr := origin.Instr()
		if instr.Op != ir.Const || i > 0 && instr.Name != text {
			return "", false
		}
		text = instr.Name
	}
	return text, !found.IsOpen
}
