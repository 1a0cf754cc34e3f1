package driver

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// A package hands its importers the functions that it reaches in its own imports. The cache has
// each function once, in the entry of its own package; the others only name it.

// functionsEntry holds what a package hands on of its own code.
type functionsEntry struct{ Own *ir.Unit }

// excerptsEntry names all that a package hands on.
type excerptsEntry struct{ Excerpts []excerpt }

// excerpt is a part of one package's functionsEntry, as an importer of that package carries it.
type excerpt struct {
	Path         string
	Hops         int32
	Funcs, Decls []string
}

func funcID(fn *ir.Func) string { return fn.ID }

func declName(decl *ir.Decl) string { return decl.Type.Name }

func (r *run) storeFunctions(u *unit) {
	var entry excerptsEntry
	for _, carried := range u.functions {
		part := excerpt{Path: carried.Path, Hops: carried.Hops}
		if carried.Path == u.Path {
			store(r, r.functionsKey(u), &functionsEntry{carried})
		} else {
			part.Funcs, part.Decls = namesOf(carried.Funcs, funcID), namesOf(carried.Decls, declName)
		}
		entry.Excerpts = append(entry.Excerpts, part)
	}
	store(r, r.excerptsKey(u), &entry)
}

// findFunctions reports whether the cache has all that a package hands on, and sets that aside for loadFunctions.
func (r *run) findFunctions(u *unit) bool {
	entry, ok := fetch[excerptsEntry](r.Cache, r.excerptsKey(u))
	if !ok {
		return false
	}
	for _, part := range entry.Excerpts {
		owner := r.analysed[part.Path]
		if owner == nil {
			return false
		}
		if owner.storedFunctions != nil {
			continue
		}
		data, ok := r.Cache.Get(r.functionsKey(owner))
		if !ok {
			return false
		}
		owner.storedFunctions = sync.OnceValues(func() (*ir.Unit, error) {
			stored, err := decode[functionsEntry](data)
			return stored.Own, err
		})
	}
	u.excerpts = entry.Excerpts
	return true
}

func (r *run) loadFunctions(excerpts []excerpt) (units []*ir.Unit, err error) {
	for _, part := range excerpts {
		whole, err := r.analysed[part.Path].storedFunctions()
		if err != nil {
			return nil, err
		}
		// Only a package's own unit has come no hops.
		if part.Hops == 0 {
			units = append(units, whole)
			continue
		}
		carried := &ir.Unit{Path: part.Path, Hops: part.Hops, Funcs: pick(whole.Funcs, funcID, part.Funcs), Decls: pick(whole.Decls, declName, part.Decls)}
		if len(carried.Funcs) != len(part.Funcs) || len(carried.Decls) != len(part.Decls) {
			return nil, fmt.Errorf("some functions of %s are missing", part.Path)
		}
		units = append(units, carried)
	}
	return units, nil
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

// pick returns those of the sorted items that have one of the names.
func pick[T any](sorted []T, name func(T) string, names []string) []T {
	picked := make([]T, 0, len(names))
	for _, wanted := range names {
		if at, found := slices.BinarySearchFunc(sorted, wanted, func(item T, wanted string) int { return strings.Compare(name(item), wanted) }); found {
			picked = append(picked, sorted[at])
		}
	}
	return picked
}
