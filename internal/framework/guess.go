package framework

import (
	"go/types"
	"strings"
	"unicode"
)

// gophercloud's calls return a result, whose methods hand out the reply and the error.
const gophercloud = "github.com/gophercloud"

// sdkPaths are clients of other systems whose calls need not take a context.
var sdkPaths = []string{
	"github.com/aws", "github.com/Azure", "cloud.google.com/go", "google.golang.org/api", gophercloud,
	"github.com/digitalocean", "github.com/hetznercloud", "github.com/linode", "github.com/oracle/oci-go-sdk",
	"github.com/aliyun", "github.com/IBM/sarama", "github.com/Shopify/sarama", "github.com/vmware/govmomi",
	"github.com/cloudflare/cloudflare-go", "github.com/google/go-github", "github.com/xanzy/go-gitlab",
	"gitlab.com/gitlab-org/api", "github.com/hashicorp/vault/api", "github.com/hashicorp/consul/api",
	"github.com/redis", "github.com/go-redis", "github.com/nats-io", "go.mongodb.org", "github.com/jackc",
	"go.etcd.io/etcd/client", "github.com/minio", "github.com/opensearch-project",
	"github.com/elastic/go-elasticsearch", "github.com/elastic/elastic-transport-go", "github.com/elastic/cloud-sdk-go",
	"github.com/go-resty", "github.com/grafana/grafana-api-golang-client", "github.com/grafana/grafana-openapi-client-go",
	"github.com/google/go-containerregistry/pkg/v1/remote", "helm.sh/helm/pkg/action", "github.com/michaelklishin/rabbit-hole",
	"github.com/scaleway/scaleway-sdk-go", "github.com/tencentcloud", "github.com/huaweicloud", "github.com/IBM/vpc-go-sdk",
	"github.com/IBM/platform-services-go-sdk", "github.com/packethost/packngo", "github.com/ovh/go-ovh", "github.com/civo/civogo",
	"github.com/apache/cloudstack-go", "github.com/go-ldap/ldap", "github.com/go-zookeeper/zk",
}

// localPaths are libraries whose calls stay in the process or the cluster, whatever they are named.
var localPaths = []string{
	"k8s.io", runtimeRoot, "sigs.k8s.io/yaml", "sigs.k8s.io/kustomize", "golang.org/x", "github.com/google/cel-go",
	"github.com/open-policy-agent/opa", "github.com/looplab/fsm", "knative.dev/pkg", libraryGoRoot, crossplaneRoot,
	fluxRuntime, capiUtil, "github.com/kuadrant/policy-machinery",
	// These are servers that a program embeds, whose methods look like a client's.
	"github.com/osrg/gobgp/pkg/server", "github.com/envoyproxy/go-control-plane/pkg/cache",
}

var (
	readVerbs     = words(`Get List Describe Find Fetch Read Lookup Query Search Head Exists Check Has Is Ping Observe Poll Status Count Download Inspect Health Login Authenticate Connect`)
	mutationVerbs = words(`Create Delete Update Put Post Patch Remove Add Set Insert Upsert Apply Ensure Terminate Destroy Deprovision
		Provision Deregister Register Unregister Attach Detach Associate Disassociate Allocate Release Revoke Grant Bind Unbind
		Modify Start Stop Restart Reboot Install Uninstall Upgrade Publish Push Send Submit Upload Write Drop Cancel Purge
		Cleanup Clean Teardown Decommission Enable Disable Rotate Sign Issue Exec Execute Run Sync Reconcile Assign Unassign Charge Refund Notify
		Deploy Undeploy Launch Retire Resize Migrate Invite Activate Deactivate Renew Promote
		Mutate Change Edit Rename Tag Untag Subscribe Unsubscribe Suspend Resume Erase Unlink Unpublish Dissociate`)
	storeVerbs = words(`Create Add Insert Register Put Update Set Patch Modify Upsert Apply`)
	// requestNames are the plain functions of an SDK that make a request and need take no context.
	requestNames = words(`Get Head List Create Update Put Push Write Delete`)
	fillVerbs    = words(`Set Mark Add Remove Delete Unmarshal Decode Convert Default Apply Merge Copy Inject Ensure Update Fill From Scan
		Read Parse Load Store Sort Append Insert Bind Init Initialize Reset Put Push Write String Bool Duration Int Var Mutate`)
)

func words(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// leadingVerb returns the first word of a name, capitalised. "Begin" marks Azure's long calls.
func leadingVerb(name string) string {
	name = strings.TrimPrefix(name, "Begin")
	if name == "" {
		return ""
	}
	end := strings.IndexFunc(name[1:], unicode.IsUpper)
	if end < 0 {
		end = len(name) - 1
	}
	return strings.ToUpper(name[:1]) + name[1:end+1]
}

// SuggestsMutation reports whether a call, known only by its name, changes something.
func SuggestsMutation(name string) bool { return mutationVerbs[leadingVerb(name)] }

// StoreAlike reports whether two external calls are ways to store one thing, as UpdateRoute and AddRoute are.
func StoreAlike(a, b string) bool {
	first, second := leadingVerb(a), leadingVerb(b)
	return storeVerbs[first] && storeVerbs[second] && strings.TrimPrefix(a, first) == strings.TrimPrefix(b, second)
}

// guess goes by import path, signature and leading verb, for a call whose body may be out of view.
func guess(callee Callee) Meaning {
	verb := leadingVerb(callee.Name())
	if returnsError(callee.Func) && verb != "New" {
		if meaning, ok := guessKubeHelper(callee, verb); ok {
			return meaning
		}
		if operation := OperationOf(callee); operation != "" {
			return meaningOfOperation(operation)
		}
		if cause := wrappedBy(callee, verb); cause != None {
			return on(WrapError, cause)
		}
		if verb == "Extract" && callee.Receiver != nil && hasPathPrefix(packagePath(callee.Func), gophercloud) && strings.HasSuffix(TypeName(callee.Receiver), "Result") {
			return Meaning{Op: External, Role: LateOutcome, Arg: None}
		}
		if isExternal(callee, verb) || looksRemote(callee, verb) {
			meaning := reads
			if mutationVerbs[requestVerb(callee.Name())] {
				meaning = mutates
			}
			return meaning
		}
	}
	results := callee.Signature().Results().Len()
	switch {
	case streamsReply(callee) && !mutationVerbs[verb]:
		return reads
	case callee.FirstParty:
		return does(OutOfView)
	case strings.HasSuffix(callee.Name(), "Into") && results == 1 && returnsError(callee.Func):
		return does(Fill)
	case fillVerbs[verb] && (results == 0 || results == 1 && verb != "String"), results == 0 && callee.Receiver == nil:
		return does(Fill)
	}
	return does(Pure)
}

func guessKubeHelper(callee Callee, verb string) (Meaning, bool) {
	hasContext := findParam(callee.Func, isContext) != None
	isClient := isNamed(clientPath+".Client", clientPath+".Reader", "k8s.io/client-go/kubernetes.Interface", "k8s.io/client-go/dynamic.Interface")
	hasClient := findParam(callee.Func, isClient) != None
	if !callee.FirstParty {
		// A library's helper that was given its client beforehand is told by the object that it takes, or by a struct around that client.
		holdsClient := func(t types.Type) bool { return holds(t, isClient, 1) }
		isNamedForCall := readVerbs[verb] || mutationVerbs[verb]
		hasClient = hasClient || callee.Receiver != nil && takes(callee.Func, clientPath+".Object") || isNamedForCall && findParam(callee.Func, holdsClient) != None
	}
	if !hasContext || !hasClient {
		return Meaning{}, false
	}
	// A helper that is named for where it gets a value from only reads.
	if !readVerbs[verb] && verb != "From" {
		return Meaning{Op: KubeHelper, Traits: Mutates, Detail: finalizerDetail(callee.Name())}, true
	}
	if kind, isList := KindOf(result(callee.Func, 0)); IsKnown(kind) && !isList {
		return Meaning{Op: Get, Arg: None, Key: None, Kind: kind, Detail: ownerDetail(callee.Name())}, true
	}
	return does(KubeHelper), true
}

func isExternal(callee Callee, verb string) bool {
	path := packagePath(callee.Func)
	if takes(callee.Func, "google.golang.org/grpc.CallOption") {
		return true
	}
	host, _, _ := strings.Cut(path, "/")
	if !callee.FirstParty && (!strings.Contains(host, ".") || hasPathPrefix(path, localPaths...)) {
		return false
	}
	hasContext := findParam(callee.Func, isContext) != None
	hasVerb := readVerbs[verb] || mutationVerbs[verb]
	if !callee.FirstParty && hasPathPrefix(path, sdkPaths...) {
		if callee.Receiver == nil {
			return hasContext && hasVerb || requestNames[callee.Name()]
		}
		return hasContext || (hasVerb || verb == "Do") && !isSetter(callee)
	}
	if callee.FirstParty && callee.Receiver != nil && types.IsInterface(callee.Receiver) && mentionsSDK(callee.Signature()) {
		return true
	}
	if callee.Receiver == nil {
		return hasContext && hasVerb && !callee.FirstParty && takesClient(callee)
	}
	return hasContext && hasVerb
}

// mentionsSDK recognises a project's own interface for the client of another system.
func mentionsSDK(signature *types.Signature) bool {
	for _, variables := range []*types.Tuple{signature.Params(), signature.Results()} {
		for variable := range variables.Variables() {
			if named, ok := Deref(variable.Type()).(*types.Named); ok && hasPathPrefix(packagePath(named.Obj()), sdkPaths...) {
				return true
			}
		}
	}
	return false
}

// isSetter tells the accessors of an SDK's data types from its calls.
func isSetter(callee Callee) bool {
	verb := leadingVerb(callee.Name())
	return verb == "Set" || verb == "Read" || verb == "Write" || verb == "Add" && callee.Signature().Results().Len() == 1
}

// IsLibraryInterface reports whether an interface's implementations are never worth looking for
// in first-party code, because libraries supply nearly all of them.
func IsLibraryInterface(name string) bool {
	path := name[:max(strings.LastIndexByte(name, '.'), 0)]
	host, _, _ := strings.Cut(path, "/")
	return name == "error" || path != "" && !strings.Contains(host, ".") && standardRoots[host] ||
		hasPathPrefix(path, machinery, "k8s.io/client-go", runtimeRoot)
}

var standardRoots = words("io fmt context sort sync net encoding hash reflect crypto os container flag go database time log")

// SuggestsOverwriting reports whether a call is named for giving something a state, which a repeat leaves as it is.
func SuggestsOverwriting(name string) bool { return overwritingVerbs[leadingVerb(name)] }

var overwritingVerbs = words("Put Set Update Modify Ensure Apply Upsert Replace Enable Disable")
