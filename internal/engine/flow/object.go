package flow

import (
	"go/token"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Source says why an object that is no part of an API object counts as an origin.
type Source uint8

const (
	NoSource Source = iota
	// Unknown is the result of code that is out of view.
	Unknown
	// Request is the key that a pass was given.
	Request
	Clock
	// Reply is what an external call returned.
	Reply
	// Failure is the error of a remote call.
	Failure
	// Tries is a queue's count of failures.
	Tries
	// Delay is a duration that the function in Site.Frame returned.
	Delay
	// Admission is the process's own word on whether it is ready for more work.
	Admission
)

// Age tells the objects of an event apart.
type Age uint8

const (
	NoEvent Age = iota
	Old
	New
)

// Object is a place in memory: a variable, a field, a map, a function value, or something
// that a library made.
type Object struct {
	// The fields that a climb to the root reads come first, to share a cache line.
	ID     int32
	Source Source
	open   bool
	// adopted objects were made elsewhere and then stored in Parent.
	adopted bool
	// grown collections were made by adding members.
	grown bool
	// Parent is the object that it is a part of. Field is empty if Parent points to it.
	Parent *Object
	Field  string
	// API is set if it is an API object or a list of them.
	API  *APIObject
	Type *ir.Type
	// Site is where it was made. Its Frame is nil for a part, and for what came from outside.
	Site Site
	// Made is the library call that returned it.
	Made *Effect

	content *Value
	parts   []*Object
	// copies lists the structs that were assigned to it.
	copies []*Object
	from   []*Object
	// mark and joined hold the stamps of the latest search and the latest joiner that met it.
	mark, joined uint32
	alone        [1]*Object
	self         Value
	keys         *Value
	// label is the first field that it was stored in.
	label string

	// Global is the name of a package variable.
	Global string
	// Callable is set for a function value.
	Callable *Callable
	// Entries holds the entries of a map whose keys are objects.
	Entries []Entry
}

// Entry is one entry of a map.
type Entry struct {
	Key, Value *Value
	Site       Site
}

// APIObject is what is known of a Kubernetes object in memory.
type APIObject struct {
	Kind framework.Kind
	List bool
	// Read is the call that fetched it, or fetched what it was copied from.
	Read *Effect
	// Own marks the object that the pass reconciles, and its copies.
	Own bool
	// Shared marks an informer's own object. Shallow marks a struct copy, which shares its maps and slices.
	Shared, Shallow bool
	Age             Age
	// IsOpenByRead says that nothing but a read, which may have failed, has put unseen values in it.
	IsOpenByRead bool
	// CopyOf is the object that it was copied from.
	CopyOf *Object
	// Owners lists the library calls that gave it an owner.
	Owners []*Effect
}

// elements is the field that stands for the members of a slice, and for map entries with unknown keys.
const elements = "[]"

// Holder returns the API object or list that o is, or is a part of, or nil.
func (o *Object) Holder() *Object {
	for o != nil && o.API == nil {
		o = o.Parent
	}
	return o
}

// IsInAPIObject reports whether o has a holder.
func (o *Object) IsInAPIObject() bool { return o.Holder() != nil }

// Path names o within its holder, as in "Status.Conditions[Ready]" or "Labels[app]".
func (o *Object) Path() string {
	path := ""
	for ; o != nil && o.API == nil; o = o.Parent {
		if o.Field == "" || o.Field == framework.MetaField && o.Parent.API != nil {
			continue
		}
		if path != "" && path[0] != '[' {
			path = "." + path
		}
		path = o.Field + path
	}
	return path
}

// isUnexported reports whether o lies in an unexported field of its holder, which is never sent or stored.
func (o *Object) isUnexported() bool {
	for ; o != nil && o.API == nil; o = o.Parent {
		if token.IsIdentifier(o.Field) && !token.IsExported(o.Field) {
			return true
		}
	}
	return false
}

// Root returns the variable that o is a field of, or o.
func (o *Object) Root() *Object {
	for o.Field != "" {
		o = o.Parent
	}
	return o
}

// IsInCollection reports whether o is reached through a member of a map or a slice.
func (o *Object) IsInCollection() bool {
	for ; o != nil; o = o.Parent {
		if strings.HasPrefix(o.Field, "[") {
			return true
		}
	}
	return false
}

// Within reports whether o is ancestor or a part of it.
func (o *Object) Within(ancestor *Object) bool {
	for o != nil && o != ancestor {
		o = o.Parent
	}
	return o != nil
}

// Label returns the field that o was stored in or read from, or "".
func (o *Object) Label() string {
	if o.label == "" && o.Parent != nil {
		return o.Parent.Field
	}
	return o.label
}

// IsOpen reports whether o may hold values that were not seen to be stored.
func (o *Object) IsOpen() bool {
	for ; o != nil; o = o.Parent {
		if o.open {
			return true
		}
		if o.adopted {
			break
		}
	}
	return false
}

// Role is the part that o plays in wiring, by the call that made it, its variable or its type.
func (o *Object) Role() framework.Role {
	switch {
	case o.Made != nil && o.Made.Role != framework.NoRole:
		return o.Made.Role
	case o.Global != "" && framework.RoleOf(o.Global) != framework.NoRole:
		return framework.RoleOf(o.Global)
	case o.Type != nil && o.Type.Name != "":
		return framework.RoleOf(o.Type.Name)
	}
	return framework.NoRole
}

// Original follows copies back to the API object that was read or made.
func (o *Object) Original() *Object {
	for o.API != nil && o.API.CopyOf != nil {
		o = o.API.CopyOf
	}
	return o
}

// IsStored reports whether the object came from the API server or an informer.
func (a *APIObject) IsStored() bool { return a.Read != nil || a.Own || a.Age != NoEvent }

func (o *Object) origins() []*Object {
	var origins []*Object
	for at := o; at != nil; at = at.Parent {
		switch {
		case at.API != nil && at.API.IsStored():
			return unionOrigins(origins, o.itself())
		case at.Source != NoSource:
			origins = unionOrigins(origins, at.itself())
		}
		origins = unionOrigins(origins, at.from)
		if at.adopted {
			break
		}
	}
	return origins
}

func (o *Object) itself() []*Object {
	if o.alone[0] == nil {
		o.alone[0] = o
	}
	return o.alone[:]
}
