package proof

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/reconcilelint/reconcilelint/test/proof/api"
)

// All the tests share one server and one run of the linter.
var (
	scheme = runtime.NewScheme()
	server *rest.Config
	admin  client.WithWatch // reads live, and is subject to no injected fault
	linted lintResult
	// newUser adds a user who has no rights yet.
	newUser func(envtest.User) (*envtest.AuthenticatedUser, error)
)

func TestMain(m *testing.M) {
	if err := runWithServer(m); err != nil {
		fmt.Fprintln(os.Stderr, "proof:", err)
		os.Exit(2)
	}
}

func runWithServer(m *testing.M) (err error) {
	// The controllers are meant to fail, and their logs would bury a failing test.
	ctrl.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	// An old etcd cannot stream lists. Without them, informers list and then watch on every server.
	if err := os.Setenv("KUBE_FEATURE_WatchListClient", "false"); err != nil {
		return err
	}
	api.AddToScheme(scheme)
	if err := clientgoscheme.AddToScheme(scheme); err != nil {
		return err
	}
	environment, err := loopbackEnvironment()
	if err != nil {
		return err
	}

	var linting sync.WaitGroup
	var lintErr error
	linting.Go(func() { linted, lintErr = lintControllers() })
	server, err = environment.Start()
	defer func() { err = errors.Join(err, environment.Stop()) }()
	linting.Wait()
	if err := errors.Join(err, lintErr); err != nil {
		return err
	}
	if admin, err = client.NewWithWatch(server, client.Options{Scheme: scheme}); err != nil {
		return err
	}
	var adding sync.Mutex
	newUser = func(user envtest.User) (*envtest.AuthenticatedUser, error) {
		adding.Lock()
		defer adding.Unlock()
		return environment.AddUser(user, nil)
	}
	m.Run()
	return nil
}

func loopbackEnvironment() (*envtest.Environment, error) {
	assets := os.Getenv("KUBEBUILDER_ASSETS")
	if assets == "" {
		return nil, errors.New("KUBEBUILDER_ASSETS is not set: point it at a folder with kube-apiserver and etcd, or run make proof")
	}
	for _, program := range []string{"kube-apiserver", "etcd"} {
		if _, err := exec.LookPath(filepath.Join(assets, program)); err != nil {
			return nil, fmt.Errorf("KUBEBUILDER_ASSETS has no usable %s: %w", program, err)
		}
	}
	environment := &envtest.Environment{
		UseExistingCluster:       new(false), // whatever USE_EXISTING_CLUSTER says: these controllers do harm
		Scheme:                   scheme,
		CRDInstallOptions:        envtest.CRDInstallOptions{Paths: []string{"api/crds.yaml"}, MaxTime: patience},
		ErrorIfCRDPathMissing:    true,
		ControlPlaneStartTimeout: 2 * time.Minute,
		ControlPlaneStopTimeout:  time.Minute,
	}
	// Without these the server needs a default route to start.
	environment.ControlPlane.GetAPIServer().Configure().
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none")
	return environment, nil
}
