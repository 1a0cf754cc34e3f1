package driver

import (
	"bytes"
	"context"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/typecheck"
)

// plan marks as stale the analysed packages that have no stored result, then finds the
// cheapest source for the types of each package that those need, and of no other.
func (r *run) plan(ctx context.Context) error {
	if err := inParallel(ctx, r.units, r.recall); err != nil {
		return err
	}
	var wanted []*unit
	// Importers come first, since one that finds an import's functions gone makes it stale too.
	for _, u := range slices.Backward(r.units) {
		if u.stale {
			for _, imported := range u.imports {
				r.wantFunctions(imported)
			}
			wanted = append(wanted, u.imports...)
		}
	}
	seen := map[*unit]bool{}
	for len(wanted) > 0 {
		var wave []*unit
		for _, u := range wanted {
			if !seen[u] && !u.stale {
				seen[u], wave = true, append(wave, u)
			}
		}
		if err := inParallel(ctx, wave, r.findTypes); err != nil {
			return err
		}
		wanted = nil
		for _, u := range wave {
			for _, imported := range u.imports {
				if u.outline != nil && u.outline.Needs[imported.Package] {
					wanted = append(wanted, imported)
				}
			}
		}
	}
	return nil
}

func (r *run) recall(u *unit) {
	if !u.isAnalysed || u.failure != nil {
		return
	}
	if stored, ok := fetch[packageEntry](r.Cache, r.resultKey(u)); ok && (stored.Result.Linted || !u.Root || !u.FirstParty) {
		u.result, u.fact = stored.Result, stored.Fact
	} else {
		u.stale = true
	}
}

func (r *run) wantFunctions(u *unit) {
	if u.readers.Add(1) > 1 || u.fact == nil {
		return
	}
	if !r.findFunctions(u) {
		u.stale, u.result, u.fact = true, packageResult{}, nil
	}
}

func (r *run) findTypes(u *unit) {
	if len(u.Files) == 0 || u.Path == "unsafe" {
		return
	}
	if data, ok := r.Cache.Get(u.typesKey()); ok {
		u.exported = data
		return
	}
	var files []typecheck.File
	for _, file := range u.cgoOutput {
		files = append(files, typecheck.File{Name: file.Name, Content: typecheck.Hollow(file.Content)})
	}
	if u.cgoOutput == nil {
		buffer := readBuffers.Get().(*bytes.Buffer)
		defer readBuffers.Put(buffer)
		for _, name := range u.Files {
			if err := r.read(u, name, buffer); err != nil {
				u.failure = err
				return
			}
			files = append(files, typecheck.File{Name: name, Content: typecheck.Hollow(buffer.Bytes())})
		}
	}
	u.outline = r.checker.Outline(u.Package, files)
}
