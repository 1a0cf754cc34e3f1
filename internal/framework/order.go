package framework

import "strings"

// Order is what a library call does to the order of what it is given. One with NoOrder is taken to lose it.
type Order uint8

const (
	NoOrder Order = iota
	// Shuffles returns the keys or the values of a map or a set, as a range would meet them.
	Shuffles
	// Sorts sorts its first argument in place, and Sorted returns it sorted.
	Sorts
	Sorted
	// Resets empties its receiver.
	Resets
	// Keeps returns a collection with the members of its arguments, in their order.
	Keeps
	// Renders returns text or data that shows all that its arguments hold.
	Renders
	// Hashes is Renders for a digest.
	Hashes
	// WrapsWriter returns a writer that writes to its first argument.
	WrapsWriter
	// Emits adds its other arguments to the end of its first, and EmitsToSecond to that of its second.
	Emits
	EmitsToSecond
	// PutsInFirst and PutsInSecond store what their other arguments hold somewhere in that one.
	PutsInFirst
	PutsInSecond
	// Configures sets a field of an apply configuration, or adds to it if it is a list, and returns its receiver.
	Configures
	// Matches is true if its arguments have the same members, in whatever order, and Contains if the first has the others.
	Matches
	Contains
)

type orderTable map[string]Order

func (t orderTable) add(prefix, names string, order Order) orderTable {
	for name := range strings.FieldsSeq(names) {
		t[prefix+"."+name] = order
	}
	return t
}

const (
	setsPath = machinery + "/util/sets"
	loPath   = "github.com/samber/lo"
	spewPath = "github.com/davecgh/go-spew/spew"
)

var orders = func() orderTable {
	t := orderTable{}.
		add("reflect.Value", "MapKeys", Shuffles).
		add(loPath, "Keys UniqKeys Values UniqValues Entries ToPairs MapToSlice FilterMapToSlice", Shuffles).
		add(loPath, "Map FilterMap FlatMap Filter Reject Uniq UniqBy UniqMap Compact Flatten Without ToSlicePtr FromSlicePtr ToAnySlice", Keeps).
		add("sort", "Sort Stable Slice SliceStable Strings Ints Float64s", Sorts).
		add("sort.StringSlice", "Sort", Sorts).
		add("sort.IntSlice", "Sort", Sorts).
		add("sort", "Reverse", WrapsWriter).
		add("fmt", "Sprint Sprintf Sprintln Append Appendf Appendln", Renders).
		add("fmt", "Fprint Fprintf Fprintln", Emits).
		add("io", "WriteString", Emits).
		add("io.Writer", "Write", Emits).
		add("io.StringWriter", "WriteString", Emits).
		add("bufio", "NewWriter", WrapsWriter).
		add("compress/gzip", "NewWriter", WrapsWriter).
		add("text/template.Template", "Execute ExecuteTemplate", EmitsToSecond).
		add("html/template.Template", "Execute ExecuteTemplate", EmitsToSecond).
		add("strconv", "Itoa FormatInt FormatUint Quote", Renders).
		add("encoding/binary", "Write", Emits).
		add("google.golang.org/protobuf/types/known/structpb", "NewStruct NewValue NewList", Renders).
		add(machinery+"/util/intstr", "FromString", Renders).
		add("crypto/md5", "Sum", Hashes).
		add("crypto/sha1", "Sum", Hashes).
		add("crypto/sha256", "Sum224 Sum256", Hashes).
		add("crypto/sha512", "Sum384 Sum512", Hashes).
		add("hash/crc32", "Checksum ChecksumIEEE", Hashes).
		add("hash/adler32", "Checksum", Hashes).
		add("hash.Hash", "Sum", Hashes).
		add("hash.Hash", "Reset", Resets).
		add("hash.Hash32", "Sum32", Hashes).
		add("hash.Hash64", "Sum64", Hashes).
		add("github.com/cespare/xxhash", "Sum64 Sum64String", Hashes).
		add("github.com/cespare/xxhash.Digest", "Sum Sum64", Hashes).
		add("github.com/mitchellh/hashstructure", "Hash", Hashes).
		add("github.com/gohugoio/hashstructure", "Hash", Hashes).
		add("github.com/opencontainers/go-digest", "FromBytes FromString", Hashes).
		add("github.com/opencontainers/go-digest.Digest", "String Encoded Hex", Renders).
		add(spewPath, "Sdump Sprint Sprintf", Renders).
		add(spewPath+".ConfigState", "Sdump Sprint Sprintf", Renders).
		add(spewPath+".ConfigState", "Fdump Fprint Fprintf", EmitsToSecond).
		add("k8s.io/kubernetes/pkg/util/hash", "DeepHashObject", PutsInFirst).
		add("k8s.io/utils/dump", "ForHash", Renders).
		add(machinery+"/util/dump", "ForHash", Renders).
		add(machinery+"/util/rand", "SafeEncodeString", Renders).
		add("k8s.io/utils/pointer", "String StringPtr", Renders).
		add(metaV1, "SetMetaDataAnnotation SetMetaDataLabel", PutsInFirst).
		add(unstructuredPath, "SetNestedField SetNestedMap SetNestedSlice SetNestedStringMap SetNestedStringSlice", PutsInFirst).
		add(clientPath, "RawPatch", Renders)
	for _, path := range []string{"maps", "golang.org/x/exp/maps"} {
		t.add(path, "Keys Values All", Shuffles)
	}
	for _, path := range []string{"slices", "golang.org/x/exp/slices"} {
		t.add(path, "Sort SortFunc SortStableFunc", Sorts).
			add(path, "Sorted SortedFunc SortedStableFunc", Sorted).
			add(path, "Collect AppendSeq Values All Clone Clip Grow Concat Compact CompactFunc Delete DeleteFunc Insert", Keeps).
			add(path, "Contains ContainsFunc", Contains)
	}
	for _, set := range strings.Fields(setsPath + ".Set " + setsPath + ".String " + setsPath + ".Int " + setsPath + ".Int32 " + setsPath + ".Int64 k8s.io/utils/set.Set") {
		t.add(set, "UnsortedList", Shuffles).add(set, "Equal IsSuperset", Matches).add(set, "Has HasAll", Contains)
	}
	for _, set := range []string{"github.com/deckarep/golang-set.Set", "github.com/hashicorp/go-set.Set"} {
		t.add(set, "ToSlice Slice", Shuffles).add(set, "Equal", Matches)
	}
	t.add(loPath, "ElementsMatch Every", Matches).add(loPath, "Contains ContainsBy", Contains)
	for _, path := range []string{"strings", "bytes"} {
		t.add(path, `Join Split Fields Replace ReplaceAll ToLower ToUpper Trim TrimSpace TrimLeft TrimRight TrimPrefix TrimSuffix
			NewReader NewBuffer NewBufferString`, Renders)
	}
	for _, writer := range strings.Fields("strings.Builder bytes.Buffer bufio.Writer compress/gzip.Writer github.com/cespare/xxhash.Digest") {
		t.add(writer, "Write WriteString", Emits).add(writer, "String Bytes", Renders).add(writer, "Reset", Resets)
	}
	for _, path := range strings.Fields("encoding/json sigs.k8s.io/yaml gopkg.in/yaml.v2 gopkg.in/yaml.v3 go.yaml.in/yaml github.com/ghodss/yaml " + machinery + "/util/json") {
		t.add(path, "JSONToYAML YAMLToJSON", Renders).add(path, "NewEncoder", WrapsWriter).add(path+".Encoder", "Encode", Emits)
	}
	return t
}()

// OrderOf returns what a call does to the order of what it is given.
func OrderOf(callee Callee) Order {
	owner := packagePath(callee.Func)
	if recv := callee.Origin().Signature().Recv(); recv != nil {
		owner = unversioned(TypeName(recv.Type()))
	}
	if strings.HasSuffix(owner, "ApplyConfiguration") && strings.HasPrefix(callee.Name(), "With") {
		return Configures
	}
	if order, isListed := orders[owner+"."+callee.Name()]; isListed || callee.FirstParty {
		return order
	}
	return guessOrder(callee)
}

// guessOrder goes by the leading verb, for the many libraries that encode, decode or sort.
func guessOrder(callee Callee) Order {
	signature := callee.Signature()
	params, returnsData := signature.Params().Len(), signature.Results().Len() > 0 && !IsError(result(callee.Func, 0))
	switch verb := leadingVerb(callee.Name()); {
	case verb == "Sort" && !returnsData:
		return Sorts
	case verb == "Sort" || verb == "Sorted":
		return Sorted
	case (verb == "Marshal" || verb == "Encode") && returnsData:
		return Renders
	case verb != "Unmarshal" && verb != "Decode" || returnsData:
	case callee.Receiver != nil && params == 1 && verb == "Unmarshal":
		return PutsInFirst
	case callee.Receiver == nil && params > 1:
		return PutsInSecond
	}
	return NoOrder
}

// IsAPIType reports whether a type is declared in a version of an API group, as corev1.EnvVar is.
func IsAPIType(name string) bool {
	path := Kind(name).Package()
	return apiVersion.MatchString(path) && (strings.Contains(path, "/api/") || strings.Contains(path, "/apis/"))
}

// CreationField is empty in an object that has yet to be created.
const CreationField = "CreationTimestamp"

var savingVerbs = words("Update Patch Apply Reconcile Sync")

// SuggestsSaving reports whether another module's helper, which writes to the cluster, changes an object that exists.
func SuggestsSaving(name string) bool {
	return savingVerbs[leadingVerb(name)] || strings.HasPrefix(name, "CreateOr")
}
