package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// maxGathered bounds the locations that one search for origins looks at.
const maxGathered = 96

// gatherer collects the origins of values, and of the values in the literals that they point to.
type gatherer struct {
	*World
	origins []*Object
	budget  int
}

func (g *gatherer) gather(v *Value, depth int) {
	if v == nil {
		return
	}
	g.origins = unionOrigins(g.origins, v.From)
	for _, ref := range v.Refs {
		if isFull(g.origins) {
			return
		}
		if g.budget--; g.budget < 0 {
			g.origins = unionOrigins(g.origins, overflow.itself())
			return
		}
		g.origins = unionOrigins(g.origins, ref.origins())
		if depth == 0 || ref.API != nil && ref.API.IsStored() || ref.Type != nil && ref.Type.Shape == ir.Struct && g.isService(ref.Type) {
			continue
		}
		for _, source := range g.sources(ref) {
			g.origins = unionOrigins(g.origins, source.origins())
			g.gather(source.content, depth-1)
			for _, part := range source.parts {
				if g.budget >= 0 && (part.content != nil || !part.IsOpen()) {
					g.gather(Ref(part), depth-1)
				}
			}
		}
	}
}

// isService tells a reconciler or a scope from a struct that is mere data.
func (w *World) isService(t *ir.Type) bool {
	decl := w.Program.Decl(t.Name)
	return decl != nil && len(decl.Methods) > 3 && t.Class != ir.Error && t.Kind == ""
}

// OriginsWithin returns the origins of some values, and of those in the literals that they point to.
func (w *World) OriginsWithin(values ...*Value) []*Object {
	g := gatherer{World: w}
	for _, value := range values {
		g.budget = maxGathered
		g.gather(value, 3)
	}
	return g.origins
}

func (a *activation) noteTest(condition *Value) {
	a.frame.tested = unionOrigins(a.frame.tested, statesAmong(condition.Origins()))
}

// statesAmong drops the origins that are errors, which the path walk follows exactly.
func statesAmong(origins []*Object) []*Object {
	isFailure := func(origin *Object) bool { return origin.Source == Failure }
	if !slices.ContainsFunc(origins, isFailure) {
		return origins
	}
	return slices.DeleteFunc(slices.Clone(origins), isFailure)
}
