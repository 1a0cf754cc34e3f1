package framework

import "strings"

var observabilityPaths = []string{
	"log", "k8s.io/klog", "github.com/go-logr", "go.uber.org/zap", "github.com/sirupsen/logrus",
	"github.com/rs/zerolog", "github.com/golang/glog", "github.com/go-kit/log", "github.com/hashicorp/go-hclog",
	"github.com/prometheus/client_golang/prometheus", "k8s.io/component-base/metrics",
	"go.opentelemetry.io", "go.opencensus.io", "k8s.io/utils/trace",
	"k8s.io/client-go/tools/record", "k8s.io/client-go/tools/events",
	"sigs.k8s.io/controller-runtime/pkg/log", "sigs.k8s.io/cluster-api/util/record",
	"knative.dev/pkg/logging", "github.com/openshift/library-go/pkg/operator/events",
	"github.com/crossplane/crossplane-runtime/pkg/logging", "github.com/crossplane/crossplane-runtime/pkg/event",
}

var observability = library{
	calls: table{}.
		add("fmt", "Print Printf Println Fprint Fprintf Fprintln", does(Log)).
		add("k8s.io/apimachinery/pkg/util/runtime", "HandleError HandleErrorWithContext HandleErrorWithLogger HandleCrash HandleCrashWithContext", does(Log)),
	shape: func(callee Callee) (Meaning, bool) {
		name := callee.Name()
		if !hasPathPrefix(packagePath(callee.Func), observabilityPaths...) && !isLogMethod(callee) {
			return Meaning{}, false
		}
		for _, final := range []string{"Fatal", "Panic", "Exit", "FlushAndExit"} {
			if strings.HasPrefix(name, final) {
				return does(Exit), true
			}
		}
		return does(Log), true
	},
}

// isLogMethod recognises a project's own logger or recorder by its method set.
func isLogMethod(callee Callee) bool {
	if callee.Signature().Results().Len() > 0 {
		return false
	}
	switch callee.Name() {
	case "Info", "Infof", "Debug", "Debugf", "Trace", "Warn", "Warnf", "Warning", "Warningf", "Error", "Errorf":
		return hasMethods(callee.Receiver, "Info", "Error") || hasMethods(callee.Receiver, "Infof", "Errorf")
	case "Event", "Eventf", "AnnotatedEventf":
		return hasMethods(callee.Receiver, "Event", "Eventf") || RecorderOf(callee.Func) != NoLink
	}
	return false
}
