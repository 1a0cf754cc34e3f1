package identity

import (
	"go/ast"
	"slices"
	"strings"
)

// Kinship says how two functions may be joined by calls, through those of their two packages.
type Kinship uint8

const (
	// Strangers have no caller in common.
	Strangers Kinship = iota
	// Cousins are both reached from a third.
	Cousins
	// Lineal is for a function and itself, or one that it reaches.
	Lineal
)

// Kinship goes by names, so it errs towards the closer.
func (x *Index) Kinship(f, g Function) Kinship {
	packages := [2]string{f.Package, g.Package}
	if x.callers[packages] == nil {
		x.callers[packages] = x.findCallers(slices.Compact(slices.Clone(packages[:])))
	}
	toF, toG := x.callers[packages].leadingTo(f), x.callers[packages].leadingTo(g)
	if toF[g] || toG[f] {
		return Lineal
	}
	for caller := range toF {
		if toG[caller] {
			return Cousins
		}
	}
	return Strangers
}

// callers has, for a function, those that mention it.
type callers map[Function][]Function

func (x *Index) findCallers(packages []string) callers {
	named := map[string][]Function{}
	for _, pkg := range packages {
		for name := range x.declarations(pkg) {
			named[name] = append(named[name], Function{pkg, name})
			named["."+bareName(name)] = append(named["."+bareName(name)], Function{pkg, name})
		}
	}
	found := callers{}
	for _, pkg := range packages {
		for caller, declarations := range x.declarations(pkg) {
			for _, d := range declarations {
				for _, name := range d.mentions(named) {
					for _, callee := range named[name] {
						found[callee] = append(found[callee], Function{pkg, caller})
					}
				}
			}
		}
	}
	return found
}

func (c callers) leadingTo(f Function) map[Function]bool {
	seen := map[Function]bool{f: true}
	for queue := []Function{f}; len(queue) > 0; queue = queue[1:] {
		for _, caller := range c[queue[0]] {
			if !seen[caller] {
				seen[caller], queue = true, append(queue, caller)
			}
		}
	}
	return seen
}

func bareName(function string) string { return function[strings.LastIndex(function, ".")+1:] }

// mentions lists the names that a declaration uses: "Name", "Type.Name" for a method of its own
// receiver, and ".Name" for one that is selected from anything else.
func (d declaration) mentions(declared map[string][]Function) (names []string) {
	receiver, prefix := "", ""
	if function, ok := d.node.(*ast.FuncDecl); ok && function.Recv.NumFields() > 0 && len(function.Recv.List[0].Names) > 0 {
		receiver, prefix = function.Recv.List[0].Names[0].Name, receiverPrefix(function)
	}
	for node := range ast.Preorder(d.node) {
		switch node := node.(type) {
		case *ast.Ident:
			names = append(names, node.Name)
		case *ast.SelectorExpr:
			if from, ok := node.X.(*ast.Ident); ok && from.Name == receiver && declared[prefix+node.Sel.Name] != nil {
				names = append(names, prefix+node.Sel.Name)
			} else {
				names = append(names, "."+node.Sel.Name)
			}
		}
	}
	return names
}
