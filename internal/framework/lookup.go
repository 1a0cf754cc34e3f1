package framework

import (
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// table maps "path.Func" or "path.Type.Method" to a meaning. Paths have no major version,
// "path.Type.*" stands for all the methods of a type and "path.*" for a whole package.
type table map[string]Meaning

// library is what one file of this package knows.
type library struct {
	calls table
	// shape recognises calls by their signature, where names differ from project to project.
	shape func(Callee) (Meaning, bool)
	// roles maps the names of types and of package variables.
	roles map[string]Role
}

var libraries = []*library{
	&standard, &errorLibraries, &observability, &apimachinery, &controllerRuntime,
	// The shapes of client-go would take a namespace for the name in the methods of wrangler.
	&wrangler, &clientGo,
	&policyMachinery, &knative, &libraryGo, &crossplane, &clusterAPI, &flux, &operatorLib,
	&kindNames, &operatorPkg, &multicluster, &reconcilerIO, &ack,
}

// Callee is a function or method at one call.
type Callee struct {
	*types.Func
	// Receiver is the static type that the method is selected from, or nil.
	Receiver types.Type
	// Caller is the package that makes the call, or nil.
	Caller *types.Package
	// FirstParty says that the module under analysis declares the callee.
	FirstParty bool
	// HasImplementer says that it is the method of an interface which some type in view implements.
	HasImplementer bool
}

// Classify returns the meaning of a call.
func Classify(callee Callee) Meaning {
	path := packagePath(callee.Func)
	owner := path
	if recv := callee.Origin().Signature().Recv(); recv != nil {
		owner = unversioned(TypeName(recv.Type()))
	}
	for _, lib := range libraries {
		if meaning, ok := lib.calls[owner+"."+callee.Name()]; ok {
			return meaning
		}
	}
	for _, lib := range libraries {
		if lib.shape != nil {
			if meaning, ok := lib.shape(callee); ok {
				return meaning
			}
		}
	}
	for _, lib := range libraries {
		for _, wildcard := range []string{owner + ".*", path + ".*"} {
			if meaning, ok := lib.calls[wildcard]; ok {
				return meaning
			}
		}
	}
	meaning := guess(callee)
	meaning.Traits |= Guessed
	return meaning
}

// RoleOf returns the role of the type or package variable with the given qualified name.
func RoleOf(name string) Role { return roles()[unversioned(name)] }

var roles = sync.OnceValue(func() map[string]Role {
	all := map[string]Role{}
	for _, lib := range slices.Backward(libraries) {
		maps.Copy(all, lib.roles)
	}
	return all
})

// Major versions start at 2, so API groups such as core/v1 keep their names.
var majorVersion = regexp.MustCompile(`/v([2-9]|[1-9][0-9])([/.]|$)`)

func unversioned(name string) string {
	if hasOnlyV1 := strings.Count(name, "/v") == strings.Count(name, "/v1."); hasOnlyV1 {
		return name
	}
	return majorVersion.ReplaceAllString(name, "$2")
}

func packagePath(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	return unversioned(object.Pkg().Path())
}

// add gives the same meaning to each space-separated name under prefix.
func (t table) add(prefix, names string, meaning Meaning) table {
	for name := range strings.FieldsSeq(names) {
		t[prefix+"."+name] = meaning
	}
	return t
}

func does(op Op) Meaning                 { return Meaning{Op: op} }
func on(op Op, arg int8) Meaning         { return Meaning{Op: op, Arg: arg} }
func term(role Role) Meaning             { return Meaning{Op: Term, Role: role} }
func wire(role Role) Meaning             { return Meaning{Op: Wire, Role: role} }
func chain(role Role) Meaning            { return Meaning{Op: Chain, Role: role} }
func about(op Op, detail string) Meaning { return Meaning{Op: op, Detail: detail} }

func hasPathPrefix(path string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(path, prefix); ok && (rest == "" || rest[0] == '/') {
			return true
		}
	}
	return false
}
