package framework

import "strings"

// FilterField is the function by which a filtering handler picks its events.
const FilterField = "FilterFunc"

// The package and the names that a fix needs to unwrap a tombstone.
const (
	TombstonePackage = toolsCache
	TombstoneType    = "DeletedFinalStateUnknown"
	TombstoneField   = "Obj"
	// TombstoneKeyPrefix turns the name of a key function into that of its twin for tombstones.
	TombstoneKeyPrefix = "DeletionHandling"
)

// The fields of a TypedDeletion. The object is nil only if the tombstone is not.
const (
	OptionalObjectField = "OptionalObj"
	FinalStateField     = "FinalStateUnknown"
)

// RejectsTombstone reports whether a library function returns an error for anything but an API object.
func RejectsTombstone(id string) bool {
	return id == machinery+"/api/meta.Accessor" || id == machinery+"/api/meta.TypeAccessor"
}

// CountsNoFailures reports whether a type is a rate limiter for which Forget does nothing.
func CountsNoFailures(name string) bool {
	return name == workqueue+".BucketRateLimiter" || name == workqueue+".TypedBucketRateLimiter"
}

// ServerFields are empty in an object that the API server has not stored yet.
var ServerFields = []string{VersionField, "UID", "CreationTimestamp"}

const typedIndexerMethod = "GetTypedIndexer"

const unstructuredPath = metaV1 + "/unstructured"

// inPlace lists the general-purpose functions that write through the argument Arg.
var inPlace = table{}.
	add("sort", "Sort Stable Slice SliceStable Strings Ints", on(Fill, 0)).
	add("slices", "Sort SortFunc SortStableFunc Reverse Delete DeleteFunc Compact CompactFunc", on(Fill, 0)).
	add("maps", "Copy DeleteFunc", on(Fill, 0)).
	add("encoding/json", "Unmarshal", on(Fill, 1)).
	add(metaV1, "SetMetaDataAnnotation SetMetaDataLabel", on(Fill, 0)).
	add(unstructuredPath, "SetNestedField SetNestedMap SetNestedSlice SetNestedStringMap SetNestedStringSlice RemoveNestedField", on(Fill, 0))

// WrittenArgument returns the argument that a library call certainly writes through, or None.
// id is the callee's qualified name.
func WrittenArgument(id string, meaning Meaning) int8 {
	if listed, ok := inPlace[id]; ok {
		return listed.Arg
	}
	switch meaning.Op {
	case SetField, AddFinalizer, RemoveFinalizer, SetCondition, SetOwner:
		return meaning.Arg
	case DeepCopyInto:
		return 1
	case Get, Update, Patch, Upsert:
		// A clientset returns the server's reply; controller-runtime decodes it into the argument.
		if !meaning.Has(Uncached | Guessed) {
			return meaning.Arg
		}
	case Fill:
		if receiver, name, _ := strings.Cut(id, ")."); leadingVerb(name) == "Set" && (strings.HasPrefix(receiver, "(*") || strings.HasPrefix(receiver, "("+machinery)) {
			return 0
		}
	}
	return None
}

// ReturnsPart reports whether a library method returns a part of its receiver that is no field of the metadata.
func ReturnsPart(name string) bool { return name == "GetObjectKind" || name == "UnstructuredContent" }

// The functions below take a callee's qualified name.

// IsUnstructuredMethod reports whether a function is a method of an unstructured object.
func IsUnstructuredMethod(callee string) bool {
	return strings.HasPrefix(callee, "(*"+metaV1+"/unstructured.")
}

// MakesStore reports whether a function returns an empty store, which holds only what is then put in it.
func MakesStore(callee string) bool {
	name, ok := strings.CutPrefix(callee, toolsCache+".")
	return ok && storeConstructors[name]
}

var storeConstructors = words("NewStore NewIndexer NewTTLStore NewExpirationStore NewFakeExpirationStore NewUndeltaStore NewFIFO")

// ReturnsInformersStore reports whether a call returns an informer's store, or a lister that reads it.
func ReturnsInformersStore(callee string, meaning Meaning) bool {
	isAccessor := meaning.Op == Identity && (strings.HasPrefix(callee, "("+toolsCache+".") || strings.HasSuffix(callee, ")."+typedIndexerMethod))
	return isAccessor || meaning.Role == Informer || meaning.Role == NewInformer || callee == toolsCache+".NewNamespaceKeyedIndexerAndReflector"
}

// IsStore reports whether a type is one of client-go's interfaces for stores.
func IsStore(name string) bool {
	return name == toolsCache+".Store" || name == toolsCache+".Indexer" || name == toolsCache+".TypedIndexer"
}

// IsStoreMethod tells a read of a bare store, which anyone may fill, from that of a lister.
func IsStoreMethod(callee string) bool {
	receiver, _, _ := strings.Cut(strings.TrimPrefix(callee, "("), ")")
	receiver, _, _ = strings.Cut(receiver, "[")
	return IsStore(receiver)
}

// AddsToStore reports whether a method keeps its argument, as it is, in a bare store.
func AddsToStore(callee string) bool {
	_, name, _ := strings.Cut(callee, ").")
	return IsStoreMethod(callee) && (name == "Add" || name == "Update")
}
