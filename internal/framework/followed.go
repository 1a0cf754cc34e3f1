package framework

import (
	"path"
	"slices"
	"strings"
)

// followedByDefault lists the packages that hold a worker loop, a reconciler wrapper, predicates or results, and whose
// code says more than a table could. Paths have no major version.
var followedByDefault = slices.Concat(
	[]string{"kmodules.xyz/client-go/tools/queue", "github.com/opdev/subreconciler", capiUtil + "/predicates"},
	below(gardenerRoot+"/pkg/controllerutils", ". reconciler"),
	below(gardenerRoot+"/extensions/pkg/controller", `. backupbucket backupentry bastion containerruntime controlplane dnsrecord
		extension infrastructure network operatingsystemconfig worker`),
)

const gardenerRoot = "github.com/gardener/gardener"

func below(parent, folders string) (paths []string) {
	for folder := range strings.FieldsSeq(folders) {
		paths = append(paths, path.Join(parent, folder))
	}
	return paths
}

// controllerImports mark a package that calls the API server for a controller, makes its results or runs its queue.
var controllerImports = []string{clientPath, runtimePkg + "/controller/controllerutil", runtimePkg + "/reconcile", workqueue}

// tabledRoots are the frameworks whose tables stand in for their code.
var tabledRoots = []string{
	"k8s.io", "knative.dev/pkg", libraryGoRoot, crossplaneRoot, fluxRuntime, capiRoot, ackRoot, multiclusterRoot, operatorPkgRoot,
	wranglerPkg, path.Dir(lassoController), path.Dir(policyController), path.Dir(stepsPath), path.Dir(operatorLibHandler),
}

// IsFollowedByDefault reports whether the function bodies of a package with these imports are read without being asked for.
func IsFollowedByDefault(path string, imports []string) bool {
	isControllerCode := slices.ContainsFunc(imports, func(imported string) bool { return slices.Contains(controllerImports, imported) })
	return slices.Contains(followedByDefault, unversioned(path)) ||
		isControllerCode && !IsNeverFollowed(path) && !hasPathPrefix(unversioned(path), tabledRoots...)
}

// IsNeverFollowed reports whether a package is of the standard library, or of those Kubernetes
// libraries whose tables the model is built on.
func IsNeverFollowed(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	return !strings.Contains(host, ".") || hasPathPrefix(path, "k8s.io/api", "k8s.io/apimachinery", "k8s.io/client-go", runtimeRoot)
}
