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
`

func TestClientWithNoContextIsRemoteByItsOtherMethods(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "library.go", clientSource, 0)
	if err != nil {
		t.Fatal(err)
	}
	const library, sdk = "example.com/library", "github.com/nats-io/library"
	config := types.Config{Importer: importer.Default()}
	for _, test := range []struct {
		path, receiver, method string
		want                   Meaning
	}{
		{library, "Machine", "Terminate", mutates},
		{library, "Machine", "Delete", does(Fill)},
		{library, "Server", "DeleteInstance", mutates},
		{library, "Index", "DeleteEntry", does(Fill)},
		{library, "Machine", "Streams", does(Pure)},
		{sdk, "Machine", "Streams", reads},
		{sdk, "Machine", "Done", does(Pure)},
	} {
		pkg, err := config.Check(test.path, fset, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		receiver := pkg.Scope().Lookup(test.receiver).Type()
		method, _, _ := types.LookupFieldOrMethod(receiver, true, pkg, test.method)
		test.want.Traits |= Guessed
		if got := Classify(Callee{Func: method.(*types.Func), Receiver: receiver}); got != test.want {
			t.Errorf("%s of a %s in %s means %+v, want %+v", test.method, test.receiver, test.path, got, test.want)
		}
	}
}
