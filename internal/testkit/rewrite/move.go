package rewrite

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

const movedPackage = "moved"

// move takes one branch out into a function.
type move struct {
	*editor
	branch *ast.BlockStmt
	// abroad says that the function goes to another package.
	abroad bool
	inputs []input
	// spelled holds what the function says in place of the expressions that it is given.
	spelled map[ast.Node]string
}

// input is one parameter of the new function.
type input struct {
	name, argument string
	typ            types.Type
}

func (e *editor) moveToHelper(node ast.Node) string  { return e.moveBranch(node, false) }
func (e *editor) moveToPackage(node ast.Node) string { return e.moveBranch(node, true) }

func (e *editor) moveBranch(node ast.Node, abroad bool) string {
	branch, ok := node.(*ast.BlockStmt)
	if !ok || len(branch.List) == 0 {
		return ""
	}
	if _, ok := e.ancestors(branch)[0].(*ast.IfStmt); !ok || !isSelfContained(branch) {
		return ""
	}
	signature, _ := e.function(branch)
	var results []types.Type
	if endsInReturn(branch.List) && signature.Results != nil {
		for _, field := range signature.Results.List {
			results = append(results, slices.Repeat([]types.Type{e.TypesInfo.TypeOf(field.Type)}, max(1, len(field.Names)))...)
		}
	}
	m := &move{editor: e, branch: branch, abroad: abroad, spelled: map[ast.Node]string{}}
	isBare := func(exit *ast.ReturnStmt) bool { return exit.Results == nil && len(results) > 0 }
	if contains(branch, isBare) || slices.ContainsFunc(results, m.isHidden) || !m.findInputs() || !e.picks() {
		return ""
	}
	switch call := m.declare(results); {
	case len(results) > 0:
		return "{ return " + call + " }"
	case endsInReturn(branch.List):
		return "{ " + call + "; return }"
	default:
		return "{ " + call + " }"
	}
}

// isSelfContained reports whether a branch always returns or never does, and is tied to its function in no other way.
func isSelfContained(branch *ast.BlockStmt) bool {
	recovers := func(ident *ast.Ident) bool { return ident.Name == "recover" || ident.Name == "panic" }
	return (endsInReturn(branch.List) || !contains[*ast.ReturnStmt](branch, nil)) &&
		!contains[*ast.BranchStmt](branch, nil) && !contains[*ast.DeferStmt](branch, nil) && !contains(branch, recovers)
}

// findInputs makes a parameter of all that the branch takes from its function, or reports that it cannot.
func (m *move) findInputs() bool {
	possible := true
	ast.Inspect(m.branch, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if m.abroad && m.passMember(node) {
				return false
			}
		case *ast.Ident:
			possible = possible && m.passVariable(node)
		}
		return possible
	})
	return possible && !slices.ContainsFunc(m.inputs, func(in input) bool { return m.isHidden(in.typ) })
}

func (m *move) isOuter(object types.Object) bool {
	return object != nil && object.Pkg() == m.Pkg && (object.Pos() < m.branch.Pos() || object.Pos() >= m.branch.End())
}

func (m *move) passVariable(ident *ast.Ident) bool {
	object := m.TypesInfo.Uses[ident]
	if _, isImport := object.(*types.PkgName); isImport || !m.isOuter(object) {
		return true
	}
	if object.Parent() == nil || object.Parent() == m.Pkg.Scope() {
		return !m.abroad
	}
	if _, isVariable := object.(*types.Var); !isVariable {
		return false
	}
	switch object.Type().Underlying().(type) {
	case *types.Struct, *types.Array:
	default:
		if !m.changed(m.branch, object) {
			m.add(input{ident.Name, ident.Name, object.Type()})
			return true
		}
	}
	m.add(input{ident.Name, "&" + ident.Name, types.NewPointer(object.Type())})
	m.spelled[ident] = "(*" + ident.Name + ")"
	return true
}

// passMember passes r.client in place of r, whose type the other package cannot import.
func (m *move) passMember(selector *ast.SelectorExpr) bool {
	ident, ok := selector.X.(*ast.Ident)
	selection := m.TypesInfo.Selections[selector]
	if !ok || selection == nil || !m.isOuter(m.TypesInfo.Uses[ident]) || !m.isHidden(selection.Recv()) ||
		isWritten(m.branch, func(target ast.Expr) bool { return target == selector }) {
		return false
	}
	member, rest := selection.Obj(), ""
	if selection.Kind() == types.MethodVal {
		// A promoted method is called on the embedded field that has it.
		holder := selection.Recv()
		for _, index := range selection.Index()[:len(selection.Index())-1] {
			if pointer, ok := holder.Underlying().(*types.Pointer); ok {
				holder = pointer.Elem()
			}
			member, rest = holder.Underlying().(*types.Struct).Field(index), "."+selector.Sel.Name
			if holder = member.Type(); !m.isHidden(holder) {
				break
			}
		}
	}
	switch member.Type().Underlying().(type) {
	case *types.Interface, *types.Pointer, *types.Basic, *types.Map, *types.Chan:
		name := ident.Name + "_" + member.Name()
		m.add(input{name, ident.Name + "." + member.Name(), member.Type()})
		m.spelled[selector] = name + rest
		return true
	}
	return false
}

func (m *move) add(in input) {
	if !slices.ContainsFunc(m.inputs, func(other input) bool { return other.name == in.name }) {
		m.inputs = append(m.inputs, in)
	}
}

// isHidden reports whether the new function could not spell a type.
func (m *move) isHidden(t types.Type) bool {
	switch t := t.(type) {
	case *types.Basic:
		return false
	case *types.Interface:
		return !t.Empty()
	case *types.Map:
		return m.isHidden(t.Key()) || m.isHidden(t.Elem())
	case interface{ Elem() types.Type }:
		return m.isHidden(t.Elem())
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		return m.isHiddenName(t.Obj()) || slices.ContainsFunc(slices.Collect(t.TypeArgs().Types()), m.isHidden)
	}
	return true
}

func (m *move) isHiddenName(name *types.TypeName) bool {
	switch pkg := name.Pkg(); pkg {
	case nil:
		return false
	case m.Pkg:
		return m.abroad || name.Parent() != pkg.Scope()
	default:
		return !name.Exported() || strings.Contains(pkg.Path(), "/internal")
	}
}

// declare writes the function, and returns the call to it.
func (m *move) declare(results []types.Type) string {
	// The helper's text is made by a copy of the editor, which only respells the inputs.
	writer := *m.editor
	writer.replace = func(_ *editor, node ast.Node) string { return m.spelled[node] }
	m.moved.helpers++
	name := fmt.Sprintf("Branch%d", m.moved.helpers)
	if m.abroad {
		writer.to = m.moved
	}
	spell := func(t types.Type) string {
		return types.TypeString(t, func(pkg *types.Package) string {
			if pkg == m.Pkg {
				return ""
			}
			return writer.importAs(pkg.Path())
		})
	}
	var params, arguments, returned []string
	for _, in := range m.inputs {
		params, arguments = append(params, in.name+" "+spell(in.typ)), append(arguments, in.argument)
	}
	for _, t := range results {
		returned = append(returned, spell(t))
	}
	if !m.abroad {
		name = strings.ToLower(name)
	}
	text := fmt.Sprintf("func %s(%s) (%s) {%s}", name, strings.Join(params, ", "), strings.Join(returned, ", "), writer.inside(m.branch))
	if m.abroad {
		m.moved.pieces = append(m.moved.pieces, piece{m.origin, text})
		name = m.importAs(m.Pkg.Path()+"/"+movedPackage) + "." + name
	} else {
		m.helpers = append(m.helpers, text)
	}
	return name + "(" + strings.Join(arguments, ", ") + ")"
}
