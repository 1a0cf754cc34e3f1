// Package caches works out which objects a cache holds, and what its controllers own, create
// and read through it. Its answers are plain data, because a manager's options are seldom in
// the package of its controllers.
package caches

import (
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Reader reads the values of one package.
type Reader struct {
	*wiring.Setup
	Path, Module string
}

// place returns the innermost call on the way to site that lies in this package, or else site.
func (r *Reader) place(site flow.Site) digest.Place {
	for at := range site.Stack() {
		if fn := at.Frame.Func; fn.Package == r.Path && !fn.Synthetic {
			return digest.Place{At: at.Position(), Package: r.Path}
		}
	}
	return digest.Place{At: site.Position(), Package: site.Frame.Func.Package}
}

func (r *Reader) isForeign(kind framework.Kind) bool {
	return framework.IsKnown(kind) && kind.Package() != framework.Dynamic.Package() && !r.World.Program.IsFirstParty(kind.Package()) && !framework.IsOfModule(kind, r.Module)
}

// callee returns the qualified name of the library function that made an object, or "".
func callee(object *flow.Object) string {
	if object.Made == nil || object.Made.Instr().Call == nil {
		return ""
	}
	return object.Made.Instr().Call.Func
}

// isSet reports whether a reference may be anything but nil.
func isSet(v *flow.Value) bool { return v != nil && (v.Open || len(v.Refs) > 0) }

// isOpen reports whether a reference may point to something whose contents are unknown.
func isOpen(v *flow.Value) bool {
	return v != nil && (v.Open || slices.ContainsFunc(v.Refs, (*flow.Object).IsOpen))
}

// constants returns the strings that v may be, or nil if it may be any.
func constants(v *flow.Value) []string {
	if v == nil || v.Open || len(v.Refs) > 0 {
		return nil
	}
	return v.Consts
}

// maxDepth bounds how deep selectors and predicates are read within each other.
const maxDepth = 8

// addLabels adds to a scope the label selectors that v may be.
func (r *Reader) addLabels(scope *digest.Scope, v *flow.Value) {
	scope.Unknown = scope.Unknown || (v != nil && v.Open)
	for _, object := range v.Objects() {
		selector, whole := r.selector(object, 0)
		switch {
		case len(selector) > 0:
			scope.Labels = append(scope.Labels, selector)
		case whole:
		case object.Role() == framework.NoRole:
			scope.Unknown = true
		default:
			scope.Labels = append(scope.Labels, nil)
		}
	}
}

// addFields adds to a scope the field selectors that v may be.
func addFields(scope *digest.Scope, v *flow.Value) {
	for _, object := range v.Objects() {
		if object.Made == nil {
			scope.Unknown = true
		} else if object.Role() != framework.SelectAll {
			scope.Fields = true
		}
	}
}

// selector returns the requirements that are known of a label selector, and whether those are all.
func (r *Reader) selector(object *flow.Object, depth int) (digest.Selector, bool) {
	if object == nil || object.Made == nil || depth > maxDepth {
		return nil, false
	}
	made := object.Made
	switch made.Role {
	case framework.SelectAll:
		return nil, true
	case framework.SelectSet:
		return r.fromSet(made.Argument(0))
	case framework.SelectStruct:
		return r.fromStruct(made.Argument(0))
	case framework.SelectRequirement:
		return r.requirement(made.Argument(0), made.Argument(1), made.Argument(2))
	case framework.ParseSelector:
		return r.fromText(made.Frame, made.Instr().Args[0])
	case framework.SelectMore:
		selector, whole := r.selector(made.Argument(0).Only(), depth+1)
		for _, added := range r.World.Elements(made.Argument(1)).Objects() {
			more, all := r.selector(added, depth+1)
			selector, whole = append(selector, more...), whole && all
		}
		return selector, whole && len(selector) > 0
	}
	return nil, false
}

func (r *Reader) fromSet(set *flow.Value) (selector digest.Selector, whole bool) {
	// Of two maps either may be meant, so the keys of neither are required.
	if len(set.Objects()) > 1 {
		return nil, false
	}
	entries, whole := r.World.StringMap(set)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		requirement := digest.Requirement{Key: key, Values: constants(entries[key])}
		if requirement.Values == nil {
			requirement.Operator = framework.Exists
		}
		selector = append(selector, requirement)
	}
	return selector, whole
}

func (r *Reader) fromStruct(v *flow.Value) (digest.Selector, bool) {
	if v.Only() == nil {
		return nil, false
	}
	w := r.World
	selector, whole := r.fromSet(w.Field(v, framework.MatchLabelsField))
	for _, object := range w.Elements(w.Field(v, framework.MatchExpressionsField)).Objects() {
		e := flow.Ref(object)
		more, all := r.requirement(w.Field(e, framework.KeyField), w.Field(e, framework.OperatorField), w.Field(e, framework.ValuesField))
		selector, whole = append(selector, more...), whole && all
	}
	return selector, whole
}

func (r *Reader) requirement(key, operator, values *flow.Value) (digest.Selector, bool) {
	name, named := key.Const()
	spelling, _ := operator.Const()
	op, ok := framework.SelectorOperator(spelling)
	if !named || !ok {
		return nil, false
	}
	requirement := digest.Requirement{Key: name, Operator: op}
	if op == framework.In || op == framework.NotIn {
		if requirement.Values = constants(r.World.Elements(values)); requirement.Values == nil {
			if op == framework.NotIn {
				return nil, false
			}
			requirement.Operator = framework.Exists
		}
	}
	return digest.Selector{requirement}, true
}

// fromText reads a selector's text: a constant, or what a selector or a set prints.
func (r *Reader) fromText(frame *flow.Frame, reg ir.Reg) (digest.Selector, bool) {
	if reg == ir.NoReg {
		return nil, false
	}
	if text, ok := frame.Value(reg).Const(); ok {
		return Parse(text)
	}
	call := frame.Func.Instrs[reg].Call
	if call == nil || !framework.PrintsSelector(call.Func) {
		return nil, false
	}
	printed := flow.Site{Frame: frame, Reg: reg}.Operand(0)
	switch object := printed.Only(); {
	case object == nil || object.Made != nil:
		return r.selector(object, 0)
	case object.Type != nil && object.Type.Shape == ir.Collection:
		return r.fromSet(printed)
	}
	return r.fromStruct(printed)
}

// addText adds to a scope the label selector whose text is in a register.
func (r *Reader) addText(scope *digest.Scope, frame *flow.Frame, reg ir.Reg) {
	if selector, whole := r.fromText(frame, reg); len(selector) > 0 || !whole {
		scope.Labels = append(scope.Labels, selector)
	}
}
