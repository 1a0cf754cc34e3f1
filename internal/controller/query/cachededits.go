package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/sharing"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// CachedEdit is the first change to an object that a lister, a store or an event gave, with no copy made.
type CachedEdit struct {
	// At is the change, or the call that leads to it, in the function that got hold of the object at Obtained.
	At, Obtained Position
	// Callee is what At calls, if anything. Reader is what Obtained calls, or "" for a handler's parameter.
	Callee, Reader string
	Kind           framework.Kind
	// Field is the path of what changes. It is empty for the whole object.
	Field string
	// ChangesCache says whether an informer's own object changes.
	ChangesCache Answer
	// Copying is the safety of changing a copy instead.
	Copying Safety
}

// CachedEdits lists the changes that the package makes to objects which it does not own.
func (p *Package) CachedEdits() []CachedEdit {
	search := &cachedEditSearch{pkg: p, finder: sharing.NewFinder(p.model.Program)}
	// All walks come first, since one may show what fills the store that another reads.
	var walks [][]sharing.Write
	for _, fn := range p.model.Unit.Funcs {
		if !fn.Synthetic {
			p.guard(fn, func() { walks = append(walks, search.finder.InFunction(fn)) })
		}
	}
	for _, code := range p.model.Handlers.Code {
		p.guard(code.Func, func() {
			walks = append(walks, search.finder.InHandler(code.Func, code.Frame, code.Kind, code.IsGivenObject))
		})
	}
	for _, writes := range walks {
		if len(writes) > 0 {
			p.guard(writes[0].Origin.Frame.Func, func() { search.add(writes) })
		}
	}
	return search.found
}

type cachedEditSearch struct {
	pkg    *Package
	finder *sharing.Finder
	found  []CachedEdit
}

// add keeps the first write to each object. A certain one comes before a call that was not followed.
func (s *cachedEditSearch) add(writes []sharing.Write) {
	certain := slices.DeleteFunc(slices.Clone(writes), func(write sharing.Write) bool { return write.Unfollowed })
	added := map[Position]bool{}
	for _, write := range append(certain, writes...) {
		change, obtained, ok := write.Meeting(s.pkg.Path())
		if !ok || added[obtained.Position()] {
			continue
		}
		added[obtained.Position()] = true
		if edit := s.describe(write, change, obtained); !s.repeats(edit, write.Site) {
			s.found = append(s.found, edit)
		}
	}
}

// repeats reports whether an edit is known already. A handler that calls another shares its edit.
func (s *cachedEditSearch) repeats(edit CachedEdit, write flow.Site) bool {
	isKnown := func(at Position) bool {
		return slices.ContainsFunc(s.found, func(other CachedEdit) bool {
			return other.At == at && other.ChangesCache.Truth >= edit.ChangesCache.Truth
		})
	}
	for site := range write.Stack() {
		if edit.Reader == "" && isKnown(site.Position()) {
			return true
		}
	}
	return isKnown(edit.At)
}

func (s *cachedEditSearch) describe(write sharing.Write, change, obtained flow.Site) CachedEdit {
	edit := CachedEdit{At: change.Position(), Obtained: obtained.Position(), Kind: write.Origin.Kind, Field: write.Field, Copying: SafeIf(isChangedOnlyToSave(change, obtained))}
	if change.Instr().Call != nil {
		edit.Callee = model.CallName(change)
	}
	if obtained.Instr().Call != nil {
		edit.Reader = model.CallName(obtained)
	}
	switch isInformers := s.finder.IsInformers(write.Origin); {
	case isInformers == No:
		edit.ChangesCache = answer(No, write.Origin, "the program makes this store, and is not seen to put an informer's objects in it")
	case isInformers == Unknown:
		edit.ChangesCache = answer(Unknown, write.Origin, "no informer is seen to fill this store")
	case write.Unfollowed:
		edit.ChangesCache = answer(Unknown, write, "this call is given the object, and lies too deep to follow")
	default:
		edit.ChangesCache.Truth = Yes
		if write.Origin.Instr().Op != ir.Param {
			edit.ChangesCache = answer(Yes, write.Origin, "this returns the cache's own object")
		}
		edit.ChangesCache.Why = slices.Concat(edit.ChangesCache.Why, []Step{stepAt(obtained, "the object comes from here, with no copy made")},
			callsBetween(change, write.Site), []Step{stepAt(write, "it is changed here")})
	}
	return edit
}

// callsBetween lists the calls that hand an object on, from the one that is reported to the write.
func callsBetween(change, write flow.Site) (steps []Step) {
	for call := range write.Frame.Caller.Stack() {
		if call.Frame.Depth > change.Frame.Depth && !call.Frame.Func.Synthetic {
			steps = append(steps, stepAt(call, "this call passes it on"))
		}
	}
	slices.Reverse(steps)
	return steps
}

// isChangedOnlyToSave reports whether a function changes an object so as to send it to the server, and reads no cache
// after that. Otherwise it may count on seeing the change there.
func isChangedOnlyToSave(change, obtained flow.Site) bool {
	fn := obtained.Frame.Func
	if change.Frame != obtained.Frame || fn.Blocks[fn.BlockOf(change.Reg)].InLoop {
		return false
	}
	object := map[ir.Reg]bool{obtained.Reg: true}
	isSaved, rest := false, restAfter(change)
	for reg := obtained.Reg + 1; int(reg) < len(fn.Instrs); reg++ {
		instr := &fn.Instrs[reg]
		isGiven := slices.ContainsFunc(instr.Args, func(arg ir.Reg) bool { return object[arg] })
		switch {
		case instr.Op == ir.Extract && instr.Index == 0, instr.Op == ir.Assert, instr.Op == ir.Convert:
			object[reg] = isGiven
		case instr.Call == nil || !rest.has(reg):
		case instr.Call.Meaning.Has(framework.Shared):
			return false
		case instr.Call.Meaning.Op.IsWrite():
			isSaved = isSaved || isGiven
		}
	}
	return isSaved
}
