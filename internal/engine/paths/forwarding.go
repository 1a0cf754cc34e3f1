package paths

import "github.com/reconcilelint/reconcilelint/internal/engine/ir"

// withoutIdleReason forgets the API reason of the error among a call's results if nothing will ask for it,
// so that the failures of one call go on as one path.
func (b *builder) withoutIdleReason(call ir.Reg, results *val) *val {
	if err := results.held(); err == nil || err.err.reason == "" || err.err.transient || b.mayAskReason(call) {
		return results
	}
	erase := func(err *val) *val {
		plain := err.traits
		plain.err.reason = ""
		return b.of(plain, err.fields...)
	}
	if last := len(results.fields) - 1; last >= 0 && results.fields[last].value.err.is {
		return b.with(results, []string{results.fields[last].name}, erase(results.fields[last].value))
	}
	return erase(results)
}

// mayAskReason reports whether this frame or a caller may test what sort of error a call has returned.
func (b *builder) mayAskReason(call ir.Reg) bool {
	if call == ir.NoReg {
		return true
	}
	fate := b.fn.FateOf(call)
	return fate == ir.Inspected || fate == ir.Forwarded && b.callerAsksReason
}
