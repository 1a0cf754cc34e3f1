package wiring

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// IndexMismatch is a search of an index by a key of another shape than those in it.
type IndexMismatch struct {
	List flow.Site
	// Index is the function that fills it.
	Index *ir.Func
	// AsksForBareName says that the key lacks the namespace. Otherwise it has one that the index lacks.
	AsksForBareName bool
}

// IndexMismatch returns nil unless the handler's search can never find anything.
func (w *Watch) IndexMismatch() *IndexMismatch {
	s := w.mapFunction().search()
	if s == nil || s.index == nil {
		return nil
	}
	asked, stored := s.shapeOf(s.key), s.index.shapeOfKeys()
	if asked == otherKey || stored == otherKey || asked == stored {
		return nil
	}
	return &IndexMismatch{List: s.list.Site, Index: s.index.Root.Func, AsksForBareName: asked == bareName}
}

type keyShape uint8

const (
	otherKey keyShape = iota
	bareName
	namespaceAndName
)

// shapeOfKeys returns the shape of all the strings that an index function puts in a list.
func (m *mapping) shapeOfKeys() keyShape {
	var shapes []keyShape
	for list := range m.Root.Sites(ir.List) {
		for i, member := range list.Instr().Args {
			if member != ir.NoReg && list.Frame.Func.Instrs[member].Op != ir.Convert {
				shapes = append(shapes, m.shapeOf(list.Operand(i)))
			}
		}
	}
	if shapes = slices.Compact(shapes); len(shapes) != 1 {
		return otherKey
	}
	return shapes[0]
}

// shapeOf tells a key that is a name as it stands from one that the function joins with a namespace.
func (m *mapping) shapeOf(key *flow.Value) keyShape {
	origins := key.Origins()
	has := func(field string) bool {
		return slices.ContainsFunc(origins, func(origin *flow.Object) bool { return origin.Holder() != nil && origin.Field == field })
	}
	steps := m.textMadeOf(origins)
	switch {
	case len(key.Consts) > 0:
	case len(steps) == 0 && len(origins) == 1 && has(framework.NameField):
		return bareName
	case len(origins) > 1 && has(framework.NamespaceField) && slices.ContainsFunc(steps, addsSlash), slices.ContainsFunc(steps, printsKey):
		return namespaceAndName
	}
	return otherKey
}

// textMadeOf lists the places where the function computes a plain value from some of the origins and from nothing else.
func (m *mapping) textMadeOf(origins []*flow.Object) (steps []flow.Site) {
	isOther := func(origin *flow.Object) bool { return !slices.Contains(origins, origin) }
	for _, op := range []ir.Op{ir.Binary, ir.Invoke} {
		for step := range m.Root.Sites(op) {
			from, call := step.Frame.Value(step.Reg).Origins(), step.Step().Effect
			computes := op == ir.Binary || call != nil && call.Op != framework.GetField
			if computes && step.Instr().Type.Is(ir.Plain) && step.Instr().Type.Shape == ir.Scalar && len(from) > 0 && !slices.ContainsFunc(from, isOther) {
				steps = append(steps, step)
			}
		}
	}
	return steps
}

func addsSlash(step flow.Site) bool {
	return slices.ContainsFunc(step.Instr().Args, func(arg ir.Reg) bool {
		text, _ := step.Frame.Value(arg).Const()
		return strings.Contains(text, "/")
	})
}

func printsKey(step flow.Site) bool {
	return step.Instr().Call != nil && framework.PrintsKey(step.Instr().Call.Func)
}
