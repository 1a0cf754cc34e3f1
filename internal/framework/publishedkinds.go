package framework

// statusApart lists the published APIs in which every kind that has a status has the subresource. Their markers lie in another module.
var statusApart = []string{
	"sigs.k8s.io/gateway-api",
	"sigs.k8s.io/cluster-api",
	"github.com/cert-manager/cert-manager",
	"knative.dev/serving",
	"knative.dev/eventing",
}

func keepsStatusApart(kind Kind) bool { return hasPathPrefix(kind.Package(), statusApart...) }

// aggregatedAPIs are served by an API server of their own, which treats them as Kubernetes does its built-in kinds.
var aggregatedAPIs = below("github.com/openshift/api", "apps build image project route template")

// StatusTakesMetadata reports whether a write of a kind's status may save its metadata too, as it never does for a custom resource.
func StatusTakesMetadata(kind Kind) bool {
	return IsBuiltIn(kind) && !kind.Facts().Has(StatusDropsMetadata) || hasPathPrefix(kind.Package(), aggregatedAPIs...)
}
