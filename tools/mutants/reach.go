package main

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/packages"
)

type declSet map[*decl]bool

// link notes what each declaration mentions, and from that which code runs.
func (p *program) link() {
	p.dropUnlinkedMethods()
	var mains, exported []*decl
	for _, d := range p.decls {
		for c := range d.root.Preorder((*ast.Ident)(nil)) {
			d.uses = append(d.uses, p.targets(d.pkg.TypesInfo.Uses[c.Node().(*ast.Ident)])...)
		}
		switch name := d.object.Name(); {
		case name == "main" && d.pkg.Name == "main":
			mains = append(mains, d)
		case ast.IsExported(name):
			exported = append(exported, d)
		}
	}
	roots := mains
	if len(mains) == 0 {
		roots = exported
	}
	p.started = reach(append(roots, keep(p.decls, func(d *decl) bool { return d.object.Name() == "init" })...)...)

	// A framework calls Reconcile, so it runs once its type is in use.
	var entries []*decl
	for hasGrown := true; hasGrown; {
		hasGrown = false
		for _, d := range p.methods["Reconcile"] {
			if isReconcile(d.object) && !slices.Contains(entries, d) && p.isMade(receiver(d.object)) {
				entries, hasGrown = append(entries, d), true
				p.started.add(d)
			}
		}
	}
	p.passes = reach(append(entries, keep(p.decls, p.runsWorker)...)...)
}

// dropUnlinkedMethods keeps an interface's call from leading to a package that no command imports, as one of mocks is.
func (p *program) dropUnlinkedMethods() {
	var commands []*packages.Package
	for _, f := range p.files {
		if f.pkg.Name == "main" {
			commands = append(commands, f.pkg)
		}
	}
	if len(commands) == 0 {
		return
	}
	linked := slices.Collect(packages.Postorder(commands))
	for name, methods := range p.methods {
		p.methods[name] = keep(methods, func(d *decl) bool { return slices.Contains(linked, d.pkg) })
	}
}

// targets returns the declarations that a mention may lead to. For an interface's method, those are
// the methods of the types that have all its names, which also serves for generic ones.
func (p *program) targets(object types.Object) []*decl {
	fn, isFunc := object.(*types.Func)
	if isFunc {
		object = fn.Origin()
	}
	if d := p.declOf[object]; d != nil {
		return []*decl{d}
	}
	if !isFunc || fn.Signature().Recv() == nil {
		return nil
	}
	iface, isInterface := fn.Signature().Recv().Type().Underlying().(*types.Interface)
	if !isInterface {
		return nil
	}
	return keep(p.methods[fn.Name()], func(d *decl) bool {
		for method := range iface.Methods() {
			found, _, _ := types.LookupFieldOrMethod(receiver(d.object), true, method.Pkg(), method.Name())
			if candidate, ok := found.(*types.Func); !ok || candidate.Signature().Params().Len() != method.Signature().Params().Len() {
				return false
			}
		}
		return true
	})
}

// isMade reports whether code that runs, other than its own methods, names a type.
func (p *program) isMade(t *types.Named) bool {
	return p.started.has(func(s site) bool {
		name, ok := s.Node().(*ast.Ident)
		return ok && s.pkg.TypesInfo.Uses[name] == t.Obj() && receiver(s.object) != t
	})
}

// runsWorker reports whether a function that is started takes keys from a work queue.
func (p *program) runsWorker(d *decl) bool {
	return p.started[d] && site{d, d.root}.calls(func(s site) bool { return s.isCallOf(workqueuePath, "Get") })
}

func reach(roots ...*decl) declSet {
	reached := declSet{}
	for _, d := range roots {
		reached.add(d)
	}
	return reached
}

// add adds a declaration and all that it leads to.
func (set declSet) add(d *decl) {
	if set[d] {
		return
	}
	set[d] = true
	for _, used := range d.uses {
		set.add(used)
	}
}

// has reports whether any node of the declarations passes a test.
func (set declSet) has(test func(site) bool) bool {
	for d := range set {
		for c := range d.root.Preorder() {
			if test(site{d, c}) {
				return true
			}
		}
	}
	return false
}

// receiver returns the type that has a method, or nil for anything else.
func receiver(object types.Object) *types.Named {
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		if t := namedType(fn.Signature().Recv().Type()); t != nil {
			return t.Origin()
		}
	}
	return nil
}

func keep[T any](list []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !test(item) })
}
