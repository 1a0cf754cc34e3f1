package framework

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"testing"
)

const clientSource = `package library

import (
	"context"
	"net/http"
)

type Machine struct{ id int }

func (Machine) Terminate() error                       { return nil }
func (Machine) TerminateContext(context.Context) error { return nil }
func (Machine) Delete() error                          { return nil }
func (Machine) Streams() <-chan string                 { return nil }
func (Machine) Done() <-chan struct{}                  { return nil }

type Server interface {
	DeleteInstance(name string) error
	Connection() (*http.Client, error)
}

type Index interface{ DeleteEntry(name string) error }

type JobsAPI struct{ host string }

func (JobsAPI) RunsDelete(id int) error      { return nil }
func (JobsAPI) GetRun(id int) (int, error)   { return 0, nil }
func (JobsAPI) SetHost(address string) error { return nil }

type BatchAPI interface{ Delete() ([]string, error) }

type State interface{ Destroy(context.Context, string) error }

func DeleteCluster(context.Context, State, string) error { return nil }
func DeleteFile(context.Context, string) error           { return nil }
`

const someLibrary, someSDK = "example.com/library", "github.com/nats-io/library"

func checkClient(t *testing.T, path string) *types.Package {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "library.go", clientSource, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: importer.Default()}).Check(path, fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

func TestPlainFunctionIsRemoteByTheClientThatItTakes(t *testing.T) {
	scope := checkClient(t, someLibrary).Scope()
	for name, want := range map[string]bool{"DeleteCluster": true, "DeleteFile": false} {
		if got := Classify(Callee{Func: scope.Lookup(name).(*types.Func)}); (got.Op == External && got.Has(Mutates)) != want {
			t.Errorf("%s means %+v", name, got)
		}
	}
}

func TestClientWithNoContextIsRemoteByItsOtherMethods(t *testing.T) {
	for _, test := range []struct {
		path, receiver, method string
		want                   Meaning
	}{
		{someLibrary, "Machine", "Terminate", mutates},
		{someLibrary, "Machine", "Delete", does(Fill)},
		{someLibrary, "Server", "DeleteInstance", mutates},
		{someLibrary, "Index", "DeleteEntry", does(Fill)},
		{someLibrary, "JobsAPI", "RunsDelete", mutates},
		{someLibrary, "JobsAPI", "GetRun", reads},
		{someLibrary, "JobsAPI", "SetHost", does(Fill)},
		{someLibrary, "BatchAPI", "Delete", does(Pure)},
		{someLibrary, "Machine", "Streams", does(Pure)},
		{someSDK, "Machine", "Streams", reads},
		{someSDK, "Machine", "Done", does(Pure)},
	} {
		pkg := checkClient(t, test.path)
		receiver := pkg.Scope().Lookup(test.receiver).Type()
		method, _, _ := types.LookupFieldOrMethod(receiver, true, pkg, test.method)
		test.want.Traits |= Guessed
		if got := Classify(Callee{Func: method.(*types.Func), Receiver: receiver}); got != test.want {
			t.Errorf("%s of a %s in %s means %+v, want %+v", test.method, test.receiver, test.path, got, test.want)
		}
	}
}
