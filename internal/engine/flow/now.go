package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// nowDepth bounds the structs and the calls through which the current time is followed.
const nowDepth = 6

// HoldsNow reports whether v certainly is the current time, that time moved by some duration,
// or a struct or a list that holds one. A time that may be kept from a stored object is none.
func (w *World) HoldsNow(v *Value) bool {
	return nowSearch{w, map[nowQuestion]bool{}}.holdsNow(v, nowDepth)
}

// A nowSearch asks about each object once at a depth. Copies of a struct share their sources, so the ways to one multiply.
type nowSearch struct {
	*World
	answers map[nowQuestion]bool
}

type nowQuestion struct {
	object *Object
	depth  int
}

func (s nowSearch) holdsNow(v *Value, depth int) bool {
	return depth > 0 && len(v.Objects()) > 0 && !slices.ContainsFunc(v.Refs, func(object *Object) bool {
		question := nowQuestion{object, depth - 1}
		holds, ok := s.answers[question]
		if !ok {
			holds = s.objectHoldsNow(object, question.depth)
			s.answers[question] = holds
		}
		return !holds
	})
}

func (s nowSearch) objectHoldsNow(object *Object, depth int) bool {
	found := false
	for _, source := range s.sources(object) {
		made := source.Root().Made
		switch {
		case len(source.copies) > 0 || len(source.Root().copies) > 0:
			// Its originals are among the sources.
		case made != nil && made.Op == framework.Now:
			found = true
			continue
		case made != nil && framework.TimeOperator(made.Name()) == "+" && !framework.IsRounding(made.Name()):
			found = found || s.holdsNow(made.Argument(0), depth)
			continue
		case source.IsOpen():
			return false
		}
		found = found || s.holdsNow(source.content, depth) || slices.ContainsFunc(source.parts, func(part *Object) bool {
			return part.Field != "" && s.holdsNow(Ref(s.part(object, part.Field)), depth)
		})
	}
	return found
}

// Pointee returns what the pointers in v point to, which must be no struct.
func (w *World) Pointee(v *Value) *Value {
	var value *Value
	for _, pointer := range v.Objects() {
		value = Join(value, w.load(pointer, nil))
	}
	return value
}
