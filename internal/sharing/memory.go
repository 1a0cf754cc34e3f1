package sharing

import (
	"maps"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/ir"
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
	place   place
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

func (v value) isLocal() bool { return v.place.root != 0 }

// part returns the address of a field, or of the elements.
func (v value) part(step string) value {
	switch {
	case v.origin != nil:
		v.field += step
	case v.isLocal():
		v.place.path += step
	}
	return v
}

func (p place) holds(inner place) (rest string, ok bool) {
	if p.root != inner.root {
		return "", false
	}
	rest, ok = strings.CutPrefix(inner.path, p.path)
	return rest, ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// memory holds what places contain. A cached value at a struct stands for a shallow copy:
// the pointers, maps and slices in it are the cache's, but for those with entries of their own.
type memory map[place]value

func (m memory) load(address value) value {
	if !address.isLocal() {
		address.closure = nil
		return address
	}
	for at := address.place; ; at.path = at.path[:strings.LastIndexAny(at.path, ".[")] {
		if held, ok := m[at]; ok && (at == address.place || !held.isLocal()) {
			return held.part(address.place.path[len(at.path):])
		}
		if at.path == "" {
			return value{}
		}
	}
}

// store overwrites a variable or a field, and adds to the elements of a collection.
func (m memory) store(to place, v value) {
	if strings.HasSuffix(to.path, elements) {
		v = m.join(m[to], v)
	}
	if v != (value{}) || m.load(value{place: to}) != v {
		m[to] = v
	}
}

// assign copies a struct, or the elements of a slice.
func (m memory) assign(to place, from value) {
	copied := map[string]value{"": m.load(from)}
	for at, held := range m {
		if rest, ok := from.place.holds(at); ok {
			copied[rest] = held
		}
	}
	if !strings.HasSuffix(to.path, elements) {
		m.clear(to)
	}
	m.store(to, copied[""])
	for rest, held := range copied {
		if rest != "" {
			m[place{to.root, to.path + rest}] = held
		}
	}
}

func (m memory) clear(outer place) {
	maps.DeleteFunc(m, func(at place, _ value) bool {
		_, ok := outer.holds(at)
		return ok
	})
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
		for at, held := range m {
			if at.root == v.place.root && m.reaches(held, depth+1) {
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
	case a == (value{}) || !m.reaches(a, 0) && m.reaches(b, 0):
		return b
	}
	return a
}

// merge returns the memory after either of two branches. Nil stands for a branch that is not taken.
func merge(a, b memory) memory {
	if a == nil {
		return maps.Clone(b)
	}
	merged := maps.Clone(a)
	for at, held := range b {
		if _, ok := a[at]; !ok {
			merged[at] = held
		}
	}
	both := maps.Clone(merged)
	for at := range both {
		if address := (value{place: at}); b != nil {
			merged[at] = both.join(a.load(address), b.load(address))
		}
	}
	return merged
}
