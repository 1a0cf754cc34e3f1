package ir

import "github.com/reconcilelint/reconcilelint/internal/framework"

// Shape is how a value is laid out.
type Shape uint8

const (
	// Scalar values have no parts that the model follows.
	Scalar Shape = iota
	Struct
	Pointer
	// Collection is a slice, a map or a channel.
	Collection
	Interface
	Function
	// Variable is a type parameter, named by Type.Name.
	Variable
)

// Class is what a value can say about how a pass ends.
type Class uint8

const (
	// Plain values matter only by being zero or not.
	Plain Class = iota
	Error
	// Errors is a slice of errors.
	Errors
	Bool
	Duration
	// Enum is a named string or integer type.
	Enum
	// Result is a framework's request for another pass, or a pointer to one.
	Result
	// Record is another struct that holds errors, delays or flags, or a pointer to one.
	Record
)

// Type is what the model needs to know of a Go type. A pointer has the name and the kind
// of what it points to.
type Type struct {
	// Name is qualified and has no type arguments. It is empty for a type with no name.
	Name  string
	Args  []*Type
	Shape Shape
	Class Class
	// Kind is set for an API object, and for a list of them if List is set too.
	Kind framework.Kind
	List bool
	// Serves is the kind of a library's controller whose type tells it.
	Serves framework.Kind
	// Queue says that the type has the methods of a work queue.
	Queue bool
	// Methods lists an interface's methods as MethodKey spells them.
	Methods []string
}

// IsReference reports whether values of the type point to something.
func (t *Type) IsReference() bool { return t != nil && t.Shape != Scalar }

// Is reports whether the type has the given class.
func (t *Type) Is(class Class) bool { return t != nil && t.Class == class }

// QualifiedName is Name, and empty for a type that is not known.
func (t *Type) QualifiedName() string {
	if t == nil {
		return ""
	}
	return t.Name
}

// Decl is a named first-party type.
type Decl struct {
	Type *Type
	// Methods holds the declared methods, sorted by name.
	Methods []Method
	// Keys lists the whole method set, promoted methods too, sorted.
	Keys     []string
	Embedded []Embedded
	// Mentions names the types of the fields, through which an importer can reach methods.
	Mentions []string
	// Informers lists the fields in which the type's package stores informers of one kind only.
	Informers []InformerField
	// Defaults lists the fields that the API server fills in, as their markers say.
	Defaults []FieldDefault
	// HoldsDelay says that one of its fields is a duration.
	HoldsDelay bool
	// Markers holds the code generators' markers in the doc comment, without their "+".
	Markers []string
}

// InformerField is a field with the kind of the informer in it.
type InformerField struct {
	Name string
	Kind framework.Kind
}

// FieldDefault is a field with the text of its default, unquoted.
type FieldDefault struct{ Name, Text string }

// Method is a declared method.
type Method struct{ Name, Func string }

// Embedded is an embedded field.
type Embedded struct {
	Field string
	Type  *Type
}

// Method returns the ID of a declared method, or "".
func (d *Decl) Method(name string) string {
	for _, method := range d.Methods {
		if method.Name == name {
			return method.Func
		}
	}
	return ""
}

func errorIndex(results []*Type) int {
	if last := len(results) - 1; last >= 0 && results[last].Is(Error) {
		return last
	}
	return -1
}

// IsOutcome reports whether a value of the type is, or may hold, an error or a Result.
func (t *Type) IsOutcome() bool { return t.Is(Error) || t.Is(Result) || t.Is(Record) }
