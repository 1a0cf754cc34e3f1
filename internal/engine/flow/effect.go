package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Action is a class of things that a frame does, itself or through its callees.
type Action uint16

const (
	Reads Action = 1 << iota
	// Writes is any write but a delete.
	Writes
	Deletes
	ReadsOutside
	MutatesOutside
	// Enqueues is any call that arranges another pass.
	Enqueues
	UsesQueue
	// Edits changes, in memory, an object that was read.
	Edits
	// CallsOutOfView calls something that could not be followed.
	CallsOutOfView
	// SeesDeletion reads the deletion timestamp of the reconciled object.
	SeesDeletion
	ReadsClock

	// Changes is every action that changes something in the cluster or outside it.
	Changes = Writes | Deletes | MutatesOutside
	// Remote is every action that leaves the process.
	Remote = Changes | Reads | ReadsOutside
)

// Effect is a library call, or an edit of an API object, with its arguments known.
type Effect struct {
	Site
	framework.Meaning
	Action Action
	Args   []*Value
	// Objects holds the API objects that it reads, writes or edits.
	Objects []*Object
	// KeyOrigins holds what the key of a Get was computed from.
	KeyOrigins []*Object
	// Own says that it acts on the reconciled object.
	Own    bool
	Source ReadSource
	// Path is the field that an edit changes, and Stored what it puts there.
	Path   string
	Stored *Value
	// Like is set for a call of a summarised helper. It is the read inside whose failure that returns.
	Like *Effect
	// Result is the object that a library call returned first, if it is a reference.
	Result *Object

	// onlyKind spares Kinds a list of its own.
	onlyKind [1]framework.Kind
}

// Argument returns argument i, or nil if the call has none such.
func (e *Effect) Argument(i int8) *Value {
	if i < 0 || int(i) >= len(e.Args) {
		return nil
	}
	return e.Args[i]
}

// Name is the name by which the source makes the call.
func (e *Effect) Name() string {
	if call := e.Instr().Call; call != nil {
		return call.Name
	}
	return ""
}

// Creates reports whether a write brings its object into being, if that is not there.
func (e *Effect) Creates() bool {
	return e.Op == framework.Create || e.Op == framework.Upsert || e.Has(framework.Upserts)
}

// Kinds lists the kinds that the effect may act on. Unknown ones are left out.
func (e *Effect) Kinds() []framework.Kind {
	if e.onlyKind[0] = e.Kind; !framework.IsKnown(e.Kind) && len(e.Objects) == 1 {
		e.onlyKind[0] = e.Objects[0].API.Kind
	}
	if framework.IsKnown(e.onlyKind[0]) {
		return e.onlyKind[:]
	}
	var kinds []framework.Kind
	for _, object := range e.Objects {
		if kind := object.API.Kind; framework.IsKnown(kind) && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}
