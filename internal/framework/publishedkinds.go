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
