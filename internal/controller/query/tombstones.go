package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/tombstones"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// DeleteHandler is the code that one informer calls for a deletion, with the filter before it.
type DeleteHandler struct {
	pkg   *Package
	model model.DeleteHandler
}

// EachDeleteHandler asks about each handler of deletions that the package adds to an informer.
func (p *Package) EachDeleteHandler(ask func(DeleteHandler)) {
	for _, handler := range p.model.Handlers.Deletions {
		p.guard(handler.Added.Frame.Func, func() { ask(DeleteHandler{p, handler}) })
	}
}

// TombstoneHarm is what follows when code rejects a tombstone.
type TombstoneHarm uint8

const (
	// SkipsWork is any loss that is none of the others.
	SkipsWork TombstoneHarm = iota
	Panics
	// KeepsEntries skips nothing but the removal of entries from maps in memory.
	KeepsEntries
)

// TombstoneTest is the sort of test that a tombstone fails.
type TombstoneTest uint8

const (
	AssertsType TombstoneTest = iota
	// AssertsTombstonePointer is meant to match a tombstone, which informers send as a value.
	AssertsTombstonePointer
	CallsKeyFunc
	CallsAccessor
	// UsesOptionalObject takes for granted the object of a typed deletion.
	UsesOptionalObject
)

// TombstoneRejection is a test that a tombstone fails where the deleted object would pass.
type TombstoneRejection struct {
	// At is the test or the handover, or the call in this package that leads to it.
	At   Position
	Test TombstoneTest
	// Name is the function that is called, or the type that is asserted, with a star if it is a pointer.
	Name     string
	InFilter bool
	// Worker names the function with the test, if the handler queued the tombstone for it.
	Worker string
	Harm   TombstoneHarm
	// Harms says whether the harm follows.
	Harms Answer

	// IsDecisive says that the test is at At, and that the handler would cope if this one test did.
	IsDecisive bool
	// Parameter has the tombstone in the function around At. It is empty if the code tries to unwrap it already.
	Parameter string
}

// Rejections lists the ways in which the handler and its filter fail a tombstone.
func (h DeleteHandler) Rejections() (found []TombstoneRejection) {
	faults, filter := h.filterFaults()
	for _, run := range h.model.Runs {
		if fault, ok := h.faultIn(tombstones.Follow(run.Root)); ok && filter != No {
			fault.doubt(filter == Unknown, h.model.Added)
			faults = append(faults, fault)
		}
	}
	for _, fault := range faults {
		if rejection, ok := h.describe(fault); ok {
			found = append(found, rejection)
		}
	}
	return found
}

// tombstoneFault is a rejection as the engine sees it.
type tombstoneFault struct {
	// handler is the course through the handler or the filter, and course that in which the test lies.
	handler, course *tombstones.Course
	test, handover  flow.Site
	inFilter        bool
	// unseen is where the tombstone goes to code out of view.
	unseen flow.Site
}

func (f *tombstoneFault) doubt(isDoubtful bool, at flow.Site) {
	if isDoubtful && !f.unseen.IsValid() {
		f.unseen = at
	}
}

// filterFaults also says whether a tombstone gets as far as the handler.
func (h DeleteHandler) filterFaults() (faults []tombstoneFault, passes Truth) {
	passes = Yes
	for _, run := range h.model.Filters {
		course := tombstones.Follow(run.Root)
		fault := tombstoneFault{handler: course, course: course, test: course.Panic, inFilter: true}
		switch {
		case course.Panic.IsValid():
			faults = append(faults, fault)
		case course.ReturnsFalse && len(course.Rejections) > 0 && !course.Recognised:
			fault.test = course.Rejections[0]
			faults = append(faults, fault)
		case course.ReturnsFalse:
			// It keeps tombstones from the handler on purpose.
			return nil, No
		case course.Escape.IsValid():
			passes = Unknown
		}
	}
	return faults, passes
}

// faultIn looks in the handler, and then in the workers to which it hands the tombstone.
func (h DeleteHandler) faultIn(handler *tombstones.Course) (fault tombstoneFault, found bool) {
	if test, ok := handler.Blame(); ok {
		fault = tombstoneFault{handler: handler, course: handler, test: test}
		fault.doubt(!handler.Panic.IsValid(), handler.Escape)
		return fault, true
	}
	if handler.Recognised {
		return fault, false
	}
	fault = tombstoneFault{handler: handler, unseen: handler.Escape}
	for _, handover := range handler.Handovers {
		for _, worker := range h.pkg.model.Reconciles {
			for _, course := range handover.InWorker(worker.Run.Root) {
				if course.Recognised {
					return fault, false
				}
				fault.doubt(true, course.Escape)
				// What else the worker adds to queues is no stand-in for the deletion.
				course.Enqueues = false
				if test, ok := course.Blame(); ok && !found {
					fault.course, fault.test, fault.handover, found = course, test, handover.Site, true
				}
			}
		}
	}
	return fault, found
}

func (h DeleteHandler) describe(f tombstoneFault) (TombstoneRejection, bool) {
	r := TombstoneRejection{InFilter: f.inFilter, Harms: answer(Yes, h.model.Added, "the handler is added here")}
	cause := f.test
	if f.handover.IsValid() {
		cause, r.Worker = f.handover, f.test.Frame.Func.Name
		r.Harms.Why = append(r.Harms.Why, stepAt(f.handover, "the tombstone is passed on as it is"))
	}
	r.Harms.Why = append(r.Harms.Why, stepAt(f.test, "this fails for a tombstone"))
	if f.course.Panic.IsValid() {
		r.Harm = Panics
	} else if len(f.course.Skipped) > 0 && !f.inFilter {
		r.Harms.Why = append(r.Harms.Why, stepAt(f.course.Skipped[0], "an ordinary deletion gets here, and a tombstone does not"))
		if f.course.OnlyForgets() {
			r.Harm = KeepsEntries
		}
	}
	if f.unseen.IsValid() {
		r.Harms = answer(Unknown, f.unseen, "the tombstone goes to code out of view, which may deal with it")
	}
	if r.Test = UsesOptionalObject; !f.course.LacksObject {
		r.Test, r.Name = tombstoneTestAt(f.test)
	}

	own, ok := h.pkg.model.Place(cause)
	if !ok {
		own, ok = h.model.Added, h.model.Added.Frame.Func.Package == h.pkg.Path()
	}
	r.At = own.Position()
	r.IsDecisive = own == f.test && (len(f.handler.Rejections) == 1 || f.handler.Recognised)
	if !f.handler.Recognised && !f.handler.KeepsWrapper && !slices.ContainsFunc(f.handler.Rejections, tombstones.AssertsPointer) {
		r.Parameter = f.handler.Parameters[own.Frame]
	}
	return r, ok
}

// keyFuncName is the library's name for the function, also where a variable holds it.
func keyFuncName(call flow.Site) string {
	if held := call.Frame.Value(call.Instr().Call.Value).Only(); held != nil {
		return framework.Unqualified(held.Site.Instr().Name)
	}
	return model.CallName(call)
}

func tombstoneTestAt(test flow.Site) (TombstoneTest, string) {
	switch {
	case tombstones.MakesKey(test):
		return CallsKeyFunc, keyFuncName(test)
	case test.Instr().Op != ir.Assert:
		return CallsAccessor, model.CallName(test)
	}
	asserted := test.Instr().Type
	name := framework.Unqualified(asserted.Name)
	if name != "" && asserted.Shape == ir.Pointer {
		name = "*" + name
	}
	if tombstones.AssertsPointer(test) {
		return AssertsTombstonePointer, name
	}
	return AssertsType, name
}
