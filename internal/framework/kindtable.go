package framework

import (
	"slices"
	"strings"
)

// KindFacts is how the API server treats a kind, in all its versions.
type KindFacts struct {
	// Group is the API group of a built-in kind, and Resource its name in a URL or a role.
	Group, Resource string

	Namespaced, HasGeneration, HasStatusSubresource Truth

	traits KindTrait
}

// KindTrait is something that holds for a few kinds.
type KindTrait uint32

// A Pod with this policy, or with none, never ends by itself.
const (
	RestartPolicyField = "RestartPolicy"
	RestartAlways      = "Always"
)

const (
	// LabelsRaiseGeneration and AnnotationsRaiseGeneration kinds count that change as one of the spec.
	LabelsRaiseGeneration KindTrait = 1 << iota
	AnnotationsRaiseGeneration
	// Numerous kinds grow in number with the workloads of a cluster.
	Numerous
	// Slight kinds are small and seldom change, so that even many of them cost a cache little.
	Slight
	// RunsOnce kinds are a piece of work that is started and then ends.
	RunsOnce
	// RunsPods kinds have a status that follows their pods.
	RunsPods
	// EquipsPods kinds are what a pod needs in order to start.
	EquipsPods
	// HoldsCredentials kinds are where controllers keep their access to other systems.
	HoldsCredentials
	// StatusDropsLabels and StatusDropsMetadata kinds keep the old ones when their status is written.
	StatusDropsLabels
	StatusDropsMetadata
	// CreatedWithStatus kinds keep the status that they are created with, though it is a subresource.
	CreatedWithStatus
	// DefinedByMarkers custom kinds have a marker that speaks of their definition, and not only of their Go code.
	DefinedByMarkers

	clusterScoped
	generation
	// gatedGeneration depends on the server's version or on a feature gate.
	gatedGeneration
	status
)

// Has reports whether the kind has any of the traits.
func (f KindFacts) Has(traits KindTrait) bool { return f.traits&traits != 0 }

// builtInKinds has the traits of each kind, by its API group.
var builtInKinds = map[string]map[string]KindTrait{
	"": {
		"Pod":                   gatedGeneration | status | Numerous | RunsOnce,
		"ConfigMap":             Numerous | EquipsPods | HoldsCredentials,
		"Secret":                Numerous | EquipsPods | HoldsCredentials,
		"ServiceAccount":        Numerous | Slight | EquipsPods | HoldsCredentials,
		"Service":               status | Numerous,
		"Endpoints":             Numerous,
		"Event":                 Numerous,
		"PersistentVolumeClaim": status | Numerous | Slight | EquipsPods,
		"PersistentVolume":      clusterScoped | status,
		"Namespace":             clusterScoped | status,
		"Node":                  clusterScoped | status | CreatedWithStatus,
		"LimitRange":            0,
		"ResourceQuota":         status,
		"ReplicationController": generation | status | RunsPods,
		"PodTemplate":           generation,
	},
	"apps": {
		"Deployment":         generation | status | AnnotationsRaiseGeneration | StatusDropsLabels | Numerous | RunsPods,
		"StatefulSet":        generation | status | Numerous | RunsPods,
		"DaemonSet":          generation | status | RunsPods,
		"ReplicaSet":         generation | status | Numerous | RunsPods,
		"ControllerRevision": Numerous,
	},
	"batch": {
		"Job":     generation | status | Numerous | RunsOnce | RunsPods,
		"CronJob": generation | status | Numerous | Slight,
	},
	"networking.k8s.io": {
		"Ingress":       generation | status | Numerous,
		"IngressClass":  clusterScoped | generation,
		"NetworkPolicy": generation | Numerous | Slight,
	},
	"rbac.authorization.k8s.io": {
		"Role":               Numerous | Slight | EquipsPods,
		"RoleBinding":        Numerous | Slight | EquipsPods,
		"ClusterRole":        clusterScoped,
		"ClusterRoleBinding": clusterScoped,
	},
	"storage.k8s.io": {
		"StorageClass":     clusterScoped,
		"CSINode":          clusterScoped,
		"CSIDriver":        clusterScoped | generation,
		"VolumeAttachment": clusterScoped | status | StatusDropsMetadata,
	},
	"admissionregistration.k8s.io": {
		"MutatingWebhookConfiguration":   clusterScoped | generation,
		"ValidatingWebhookConfiguration": clusterScoped | generation,
	},
	"resource.k8s.io": {
		"ResourceClaim": status | StatusDropsMetadata,
		"DeviceClass":   clusterScoped | generation,
	},
	"policy":                 {"PodDisruptionBudget": generation | status},
	"autoscaling":            {"HorizontalPodAutoscaler": gatedGeneration | status},
	"discovery.k8s.io":       {"EndpointSlice": generation | LabelsRaiseGeneration | Numerous},
	"coordination.k8s.io":    {"Lease": Numerous},
	"certificates.k8s.io":    {"CertificateSigningRequest": clusterScoped | gatedGeneration | status},
	"node.k8s.io":            {"RuntimeClass": clusterScoped},
	"scheduling.k8s.io":      {"PriorityClass": clusterScoped | generation},
	"apiextensions.k8s.io":   {"CustomResourceDefinition": clusterScoped | generation | status},
	"apiregistration.k8s.io": {"APIService": clusterScoped | status},
}

var builtInFacts = func() map[string]KindFacts {
	facts := map[string]KindFacts{}
	for group, kinds := range builtInKinds {
		for name, traits := range kinds {
			f := KindFacts{
				Group: group, Resource: strings.ToLower(Kind(name).Plural()), traits: traits,
				Namespaced: TruthOf(traits&clusterScoped == 0), HasStatusSubresource: TruthOf(traits&status != 0),
			}
			if traits&gatedGeneration == 0 {
				f.HasGeneration = TruthOf(traits&generation != 0)
			}
			facts[name] = f
		}
	}
	return facts
}()

// Facts describes a kind. markers are those of the code generators on its declaration, if that is in view.
func (k Kind) Facts(markers ...string) KindFacts {
	if listed, isListed := builtInFacts[k.Name()]; isListed && IsBuiltIn(k) {
		return listed
	}
	facts := KindFacts{Resource: strings.ToLower(k.Plural())}
	switch {
	case IsBuiltIn(k):
		// Every built-in kind that stores a status keeps it apart.
		// Whether it takes one at creation is not known, and a review's is the reply.
		facts.HasStatusSubresource, facts.traits = Yes, CreatedWithStatus
	case IsKnown(k) && k.Package() != Dynamic.Package():
		facts.HasGeneration = Yes
		if facts.readMarkers(markers); len(markers) == 0 && keepsStatusApart(k) {
			facts.HasStatusSubresource = Yes
		}
	}
	return facts
}

// readMarkers takes the lack of a marker for an answer only where controller-gen writes the definition.
func (f *KindFacts) readMarkers(markers []string) {
	has := func(prefix string) bool {
		return slices.ContainsFunc(markers, func(marker string) bool { return strings.HasPrefix(marker, prefix) })
	}
	isGenerated := has("kubebuilder:")
	switch {
	case has("kubebuilder:subresource:status"):
		f.HasStatusSubresource = Yes
	case isGenerated || has("genclient:noStatus"):
		f.HasStatusSubresource = No
	}
	if has("kubebuilder:resource") || has("kubebuilder:printcolumn") || has("kubebuilder:subresource") || has("genclient:noStatus") {
		f.traits |= DefinedByMarkers
	}
	isClusterScoped := slices.ContainsFunc(markers, func(marker string) bool {
		return strings.HasPrefix(marker, "kubebuilder:resource") && strings.Contains(strings.ReplaceAll(marker, `"`, ""), "scope=Cluster")
	})
	switch {
	case isClusterScoped || has("genclient:nonNamespaced"):
		f.Namespaced = No
	case isGenerated:
		f.Namespaced = Yes
	}
}

// IsPod, IsNamespace and IsEvent name the built-in kinds that have a part of their own in the model.
func (k Kind) IsPod() bool       { return k.isBuiltIn("Pod") }
func (k Kind) IsNamespace() bool { return k.isBuiltIn("Namespace") }
func (k Kind) IsEvent() bool     { return k.isBuiltIn("Event") }

// IsRequest reports whether creating an object of the kind only asks the API server something, and stores nothing.
func (k Kind) IsRequest() bool {
	return IsBuiltIn(k) && strings.HasSuffix(k.Name(), "Review") || k.isBuiltIn("TokenRequest") || k.isBuiltIn("Eviction")
}

func (k Kind) isBuiltIn(name string) bool { return IsBuiltIn(k) && k.Name() == name }

// PassesOwnersTo reports whether one kind holds templates of another, whose owner references are copied as they are.
func PassesOwnersTo(kind, made Kind) bool {
	return kind.Name() == "StatefulSet" && made.Name() == "PersistentVolumeClaim"
}
