package driver

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"github.com/reconcilelint/reconcilelint/internal/command/typecheck"
)

// work carries out the plan.
func (r *run) work(ctx context.Context) error {
	total := 0
	for _, u := range r.units {
		if u.hasWork() {
			total++
		}
	}
	var done atomic.Int64
	return inImportOrder(ctx, r.units, func(u *unit) {
		hasWork := u.hasWork()
		r.process(u)
		if hasWork && r.Progress != nil {
			r.Progress(int(done.Add(1)), total)
		}
	})
}

func (r *run) process(u *unit) {
	defer func() {
		if cause := recover(); cause != nil {
			u.failure = fmt.Errorf("internal error while loading: %v", cause)
		}
		if u.failure != nil || u.Error != "" && u.types == nil {
			u.flaw = u
		}
		if u.stale {
			u.releaseFunctions()
		}
	}()
	for _, imported := range u.imports {
		if u.flaw == nil {
			u.flaw = imported.flaw
		}
	}
	if u.excerpts != nil {
		functions, err := r.loadFunctions(u.excerpts)
		u.functions, u.excerpts, u.failure = functions, nil, cmp.Or(u.failure, cacheError(err))
	}
	switch {
	case u.exported != nil:
		r.decodeTypes(u)
	case u.stale || u.outline != nil:
		r.checkSource(u)
	}
}

func (r *run) decodeTypes(u *unit) {
	r.universe.Lock()
	defer r.universe.Unlock()
	var err error
	u.types, err = typecheck.Import(r.checker.Fset, r.known, u.Path, u.exported)
	u.exported, u.failure = nil, cacheError(err)
}

// cacheError is for an entry that has the right checksum and yet does not decode, which is our bug.
func cacheError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("internal error in the cache (RECONCILELINT_CACHE=off avoids it): %w", err)
}

func (r *run) checkSource(u *unit) {
	r.universe.RLock()
	defer r.universe.RUnlock()
	if u.stale {
		r.checkWhole(u)
	} else {
		r.checkOutline(u)
	}
	if u.types == nil {
		return
	}
	r.knownGuard.Lock()
	r.known[u.Path] = u.types
	r.knownGuard.Unlock()

	if u.flaw != nil || u.failure != nil || !r.mayStore() {
		return
	}
	if u.stale && u.isImported {
		r.storeFunctions(u)
	}
	if u.stale {
		store(r, r.resultKey(u), &packageEntry{Result: u.result, Fact: u.fact})
	}
	if u.storesTypes {
		if data, err := typecheck.Export(r.checker.Fset, u.types); err == nil {
			r.Cache.Put(u.typesKey(), data)
		}
	}
}

func (r *run) checkOutline(u *unit) {
	declared, err := r.checker.Declarations(u.Package, u.outline)
	u.types, u.outline = declared, nil
	// Published code does not parse only when it uses syntax newer than this tool, and
	// the rest of it still serves.
	if err != nil && u.Release == "" {
		u.failure = err
	}
}

func (r *run) checkWhole(u *unit) {
	files := u.cgoOutput
	if files == nil {
		for _, name := range u.Files {
			var buffer bytes.Buffer
			if u.failure = r.read(u, name, &buffer); u.failure != nil {
				return
			}
			files = append(files, typecheck.File{Name: name, Content: buffer.Bytes()})
		}
	}
	checked := r.checker.Whole(u.Package, files)
	u.types = checked.Types
	switch {
	case checked.SyntaxErr != nil:
		u.failure = checked.SyntaxErr
	case u.flaw != nil && checked.SuffersFromImports():
		u.blocked = true
	case checked.TypeErr != nil:
		u.failure = checked.TypeErr
	default:
		r.analyse(u, checked, files)
	}
}
