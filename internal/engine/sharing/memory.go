package sharing

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// value is what is known of a register. The zero value is of no interest.
type value struct {
	// origin is set if it points into the cache, at field.
	origin *Origin
	field  string
	// unproven says that it came from a store which may hold something other than API objects.
	unproven bool
	// orNew says that on other paths it points to an object of the program's own.
	orNew bool
	// copied marks a deep copy.
	copied bool
	// place is set if it points to memory of the program's own.
	place place
	// made names the type of the struct, if it points to the whole of one that was seen to be made.
	made    string
	closure *closure
}

type closure struct {
	fn   *ir.Func
	free []value
}

// place is a variable, or a part of one. Each step of its path starts with a dot or a bracket.
type place struct {
	root int32
	path string
}

const elements = "[]"

// isCached reports whether v points into an API object that a store or a handler gave.
func (v value) isCached() bool { return v.origin != nil && !v.unproven }

func (v value) isLocal() bool { return v.place.root != 0 }

// part returns the address of a field, or of the elements.
func (v value) part(step string) value {
	switch {
	case v.origin != nil:
		v.field += step
	case v.isLocal():
		v.place.path, v.made = v.place.path+step, ""
	}
	return v
}

func (p place) holds(path string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, p.path)
	return rest, ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// memory holds what places contain. A cached value at a struct stands for a shallow copy:
// the pointers, maps and slices in it are the cache's, but for those with entries of their own.
//
// It is sorted by root, and a change replaces it, so branches share the variables that they leave alone.
type memory []*variable

// variable holds the parts of one root by their paths. It never changes once it is in a memory.
type variable struct {
	root  int32
	parts map[string]value
}

func (m memory) find(root int32) (index int, found bool) {
	return slices.BinarySearchFunc(m, root, func(v *variable, root int32) int { return cmp.Compare(v.root, root) })
}

func (m memory) parts(root int32) map[string]value {
	if i, found := m.find(root); found {
		return m[i].parts
	}
	return nil
}

// edit gives the memory its own copy of a variable, and returns its parts.
func (m *memory) edit(root int32) map[string]value {
	edited := &variable{root, map[string]value{}}
	i, found := m.find(root)
	rest := (*m)[i:]
	if found {
		maps.Copy(edited.parts, rest[0].parts)
		rest = rest[1:]
	}
	*m = slices.Concat((*m)[:i], memory{edited}, rest)
	return edited.parts
}

func (m memory) load(address value) value {
	if !address.isLocal() {
		address.closure = nil
		return address
	}
	parts := m.parts(address.place.root)
	for at := address.place; ; at.path = at.path[:strings.LastIndexAny(at.path, ".[")] {
		if held, ok := parts[at.path]; ok && (at == address.place || !held.isLocal()) {
			if at == address.place {
				return held
			}
			return held.part(address.place.path[len(at.path):])
		}
		if at.path == "" {
			return value{}
		}
	}
}

// store overwrites a variable or a field, and adds to the elements of a collection.
func (m *memory) store(to place, v value) {
	if strings.HasSuffix(to.path, elements) {
		v = m.join(m.parts(to.root)[to.path], v)
	}
	if v != (value{}) || m.load(value{place: to}) != v {
		m.edit(to.root)[to.path] = v
	}
}

// assign copies a struct, or the elements of a slice.
func (m *memory) assign(to place, from value) {
	copied := map[string]value{"": m.load(from)}
	for path, held := range m.parts(from.place.root) {
		if rest, ok := from.place.holds(path); ok {
			copied[rest] = held
		}
	}
	if !strings.HasSuffix(to.path, elements) {
		m.clear(to)
	}
	m.store(to, copied[""])
	if delete(copied, ""); len(copied) > 0 {
		parts := m.edit(to.root)
		for rest, held := range copied {
			parts[to.path+rest] = held
		}
	}
}

func (m *memory) clear(outer place) {
	var parts map[string]value
	for path := range m.parts(outer.root) {
		if _, ok := outer.holds(path); ok {
			if parts == nil {
				parts = m.edit(outer.root)
			}
			delete(parts, path)
		}
	}
}

// maxReach bounds how many pointers may lie between a value and the cache.
const maxReach = 4

// reaches reports whether the cache can be reached from v.
func (m memory) reaches(v value, depth int) bool {
	if v.origin != nil || depth == maxReach {
		return v.origin != nil
	}
	if v.closure != nil {
		for _, free := range v.closure.free {
			if m.reaches(free, depth+1) {
				return true
			}
		}
	}
	if v.isLocal() {
		for _, held := range m.parts(v.place.root) {
			if m.reaches(held, depth+1) {
				return true
			}
		}
	}
	return false
}

// join picks the value that stands for two alternatives. A deep copy wins, because code that
// copies on one branch only tends to write on that branch only.
func (m memory) join(a, b value) value {
	switch {
	case a == b || a.copied:
		return a
	case b.copied:
		return b
	case a.origin != nil:
		a.orNew = a.orNew || b.orNew || b.isLocal()
		return a
	case b.origin != nil:
		return m.join(b, a)
	case a == (value{}), !m.reaches(a, 0) && m.reaches(b, 0):
		return b
	}
	return a
}

// merge returns the memory after either of two branches. Nil stands for a branch that is not taken.
func merge(a, b memory) memory {
	switch {
	case len(a) == 0 && b != nil:
		return b
	case len(b) == 0 || slices.Equal(a, b):
		return a
	}
	both, differing := union(a, b)
	merged := slices.Clone(both)
	for _, i := range differing {
		joined := &variable{both[i].root, map[string]value{}}
		for path := range both[i].parts {
			address := value{place: place{joined.root, path}}
			joined.parts[path] = both.join(a.load(address), b.load(address))
		}
		merged[i] = joined
	}
	return merged
}

// union has every place of a and b, with the value in a where both have one. It also returns the
// indexes of the variables that the two do not share.
func union(a, b memory) (both memory, differing []int) {
	both = make(memory, 0, max(len(a), len(b)))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			both, a, b = append(both, a[0]), a[1:], b[1:]
		case a[0].root < b[0].root:
			both, a = append(both, a[0]), a[1:]
		case a[0].root > b[0].root:
			both, b = append(both, b[0]), b[1:]
		default:
			parts := maps.Clone(b[0].parts)
			maps.Copy(parts, a[0].parts)
			differing = append(differing, len(both))
			both, a, b = append(both, &variable{a[0].root, parts}), a[1:], b[1:]
		}
	}
	return append(append(both, a...), b...), differing
}
