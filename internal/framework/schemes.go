package framework

import (
	"go/types"
	"strings"
)

// SchemeType maps Go types to kinds. SchemeField holds one in the options of a manager, a client or a cache.
const (
	SchemeType  = runtimePath + ".Scheme"
	SchemeField = "Scheme"
)

// DefaultScheme is the variable that serves where the options name no scheme. It starts with the kinds of k8s.io/api.
const DefaultScheme = clientGoScheme + ".Scheme"

const (
	clientGoScheme = "k8s.io/client-go/kubernetes/scheme"
	builtInAPI     = "k8s.io/api"
)

// IsAPIPackage reports whether a package is one version of an API group, by the convention for its path.
func IsAPIPackage(path string) bool { return apiVersion.MatchString(path) }

// RegisteredBy returns the path at or below which lie the kinds that a package's AddToScheme registers, if that is known.
func RegisteredBy(path string) (string, bool) {
	if path == clientGoScheme {
		return builtInAPI, true
	}
	return path, IsAPIPackage(path)
}

// RegisteredWith lists the other packages whose kinds a library's AddToScheme may register. Most groups of OpenShift bring the core one.
func RegisteredWith(path string) []string {
	if hasPathPrefix(path, "github.com/openshift/api") {
		return []string{builtInAPI + "/core/v1"}
	}
	return nil
}

// LiesUnder reports whether a kind is declared at or below a path.
func (k Kind) LiesUnder(path string) bool { return hasPathPrefix(k.Package(), path) }

// Publisher returns the first two elements of an import path, which the packages of one project or owner share.
func Publisher(path string) string {
	elements := strings.SplitN(path, "/", 3)
	return strings.Join(elements[:min(len(elements), 2)], "/")
}

// IsRegistrar reports whether a function or a variable fills a scheme: it takes nothing else, or it is a builder.
func IsRegistrar(object types.Object) bool {
	if signature, ok := object.Type().Underlying().(*types.Signature); ok {
		return signature.Recv() == nil && signature.Params().Len() == 1 && TypeName(signature.Params().At(0).Type()) == SchemeType
	}
	name := TypeName(object.Type())
	return name == runtimePath+".SchemeBuilder" || name == runtimePkg+"/scheme.Builder"
}

// IsInDefaultScheme reports whether DefaultScheme starts with a kind.
func (k Kind) IsInDefaultScheme() bool { return k.LiesUnder(builtInAPI) }
