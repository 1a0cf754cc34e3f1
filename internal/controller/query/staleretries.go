package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/retries"
)

// RetriedWrite is a write that is repeated after a conflict, of an object from before the first try.
type RetriedWrite struct {
	// At is the write, or the call in this package that leads to it at Cause.
	At, Cause Position
	// Retry names the call that repeats it, and Write the write, as a message would.
	Retry, Write string
	// ReadsAnother says that each try reads that kind, but into another object.
	ReadsAnother bool
	// KeepsVersion says whether every try sends the resourceVersion of the first.
	KeepsVersion Answer
}

// RetriedWrites lists the retried writes whose object is not seen to be refreshed.
func (p *Package) RetriedWrites() (writes []RetriedWrite) {
	for _, fn := range p.model.Unit.Funcs {
		p.guard(fn, func() {
			for _, stale := range retries.InFunction(p.model.Program, fn) {
				// A helper that needs nothing of its caller to go wrong is judged by itself.
				if stale.Retry.Frame.Func == fn || runsCodeOf(stale, fn) {
					writes = append(writes, p.retriedWrite(stale))
				}
			}
		})
	}
	return writes
}

func runsCodeOf(stale retries.StaleWrite, caller *ir.Func) bool {
	helper := stale.Retry.Frame.Func
	return slices.ContainsFunc(stale.Ran, func(fn *ir.Func) bool {
		return fn.Package == caller.Package && (fn.Package != helper.Package || fn.Name != helper.Name)
	})
}

func (p *Package) retriedWrite(stale retries.StaleWrite) RetriedWrite {
	write := RetriedWrite{Cause: stale.Write.Position(), Retry: model.CallName(stale.Retry), Write: model.Describe(stale.Write), ReadsAnother: stale.OtherRead != nil}
	write.At, _ = p.place(stale.Write.Site)
	if stale.Unseen.IsValid() {
		write.KeepsVersion = answer(Unknown, stale.Unseen, "this call is not followed, and may read the object again")
		return write
	}
	write.KeepsVersion = answer(Yes, stale.Retry, "this tries again after a conflict")
	if stale.OtherRead != nil {
		write.KeepsVersion.Why = append(write.KeepsVersion.Why, stepAt(stale.OtherRead, "this reads into another object"))
	}
	write.KeepsVersion.Why = append(write.KeepsVersion.Why, stepAt(stale.Write, "this sends the resourceVersion from before the first try"))
	return write
}
