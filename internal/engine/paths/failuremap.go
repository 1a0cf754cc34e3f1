package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// gathersFailure follows a failure, or its text, into a map that the function has made and not yet shared. It reports false for any other store.
func (b *builder) gathersFailure(c *cursor, store *ir.Instr, value *val) bool {
	failures := store.Args[0]
	if store.Op != ir.MapStore || !value.isAbout() || failures == ir.NoReg || b.fn.Instrs[failures].Op != ir.Alloc {
		return false
	}
	isSharedEarlier := func(user ir.Reg) bool {
		op := b.fn.Instrs[user].Op
		return user < c.reg && op != ir.MapStore && op != ir.Len && op != ir.Lookup
	}
	if slices.ContainsFunc(b.fn.Users(failures), isSharedEarlier) {
		return false
	}
	c.set(failures, b.of(traits{shape: nonzeroShape, text: gathered, about: true}))
	b.emit(c, Mentioned)
	return true
}

// gathered marks a map that holds a failure or its text.
const gathered = "gathered"

// rangeOver gives up a gathered failure where a loop may make a verdict of it, since the walk cannot count the rounds.
func (b *builder) rangeOver(c *cursor, next *ir.Instr) {
	givesVerdict := slices.ContainsFunc(b.fn.Results, func(t *ir.Type) bool { return !t.Is(ir.Plain) })
	if b.value(c, next.Args[0]).text == gathered && (givesVerdict || len(b.fn.Results) == 0) {
		b.emit(c, Kept)
	}
}
